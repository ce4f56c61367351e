/* The example backend under the name "faulty", with the mistake that PLUGIN_FAULT names. */
#include <ferry/plugin.h>

/* The example's own description is left aside, for one that can be spoiled. */
#define ferry_this_plugin_ sound_plugin
#include "../../examples/backend/threads.c" // NOLINT(bugprone-suspicious-include)
#undef ferry_this_plugin_

static ferry_backend table;
FERRY_API ferry_plugin_ ferry_this_plugin_;

static bool fault_is(const char *name)
{
    const char *fault = getenv("PLUGIN_FAULT");
    return fault && strcmp(fault, name) == 0;
}

static ferry_status faulty_probe(void)
{
    static ferry_backend_device host = {.traits.driver = "faults", .state = &host.traits};
    FERRY_TRY(ferry_describe_host(&host.traits));
    if (fault_is("no-card")) {
        ferry_fail(FERRY_ERROR_DEVICE, "slot %d is empty", 3);
        return ferry_fail(FERRY_ERROR_NO_DEVICE, "no card: %s", ferry_error());
    }
    if (fault_is("silent-probe"))
        return FERRY_OK;
    if (fault_is("no-units"))
        host.traits.compute_units = 0;
    if (fault_is("no-model"))
        host.traits.model = NULL;
    if (fault_is("two-devices"))
        FERRY_TRY(ferry_add_device(&table, &host));
    return ferry_add_device(fault_is("wrong-table") ? &ferry_threads_backend : &table, &host);
}

__attribute__((constructor)) static void plant_fault(void)
{
    static const ferry_compiler lowering_only = {.lowering = ""};
    const char *name = getenv("PLUGIN_NAME");
    table = ferry_threads_backend;
    table.name = name ? name : "faulty";
    table.probe = faulty_probe;
    ferry_this_plugin_ = sound_plugin;
    ferry_this_plugin_.table = &table;

    if (fault_is("newer-table") || fault_is("older-table")) {
        ferry_this_plugin_.version += fault_is("newer-table") ? 1 : -1;
        ferry_this_plugin_.table = NULL; /* it must not be read */
    }
    if (fault_is("other-release") || fault_is("compiler-of-other-release"))
        ferry_this_plugin_.minor++;
    if (fault_is("half-a-compiler") || fault_is("compiler-of-other-release"))
        table.compiler = &lowering_only;
    if (fault_is("no-name"))
        table.name = NULL;
    if (fault_is("no-copy"))
        table.copy = NULL;
    if (fault_is("half-the-events"))
        table.destroy_event = free;
    if (fault_is("preferred"))
        table.preference = 9;
}
