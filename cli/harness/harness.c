#include "harness.h"

#include "ceilings/caches.h"
#include "circumstances.h"
#include "ranks/ranks.h"
#include "terminal/terminal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const flag measuring_flags[] = {
    {"device", 'b', "NAME", "A name from 'ferry devices', several with commas, or all"},
    {"runs", 'r', "N", "Timed runs of each case"},
    {"no-ceiling", 0, NULL, "Skip measuring the ceiling and the peak, and show no share"},
    {"json", 0, NULL, "Print one JSON document instead of a table"},
    {"results", 0, "FILE", "Also write that document to FILE"},
    {0},
};

static ferry_status add_target(harness *h, const ferry_device *device)
{
    for (int t = 0; t < h->target_count; t++)
        if (h->targets[t].device == device)
            return FERRY_OK;
    target *grown = reallocarray(h->targets, (size_t)h->target_count + 1, sizeof *grown);
    if (!grown)
        return out_of_host_memory();
    h->targets = grown;
    FERRY_TRY(open_target(&h->host, device, &grown[h->target_count]));
    target *added = &grown[h->target_count++];
    FERRY_TRY(agree_on_target(added));
    added->levels = list_caches(&h->host, added, added->units);
    return FERRY_OK;
}

static ferry_status add_own_target(harness *h, const char *name)
{
    const ferry_device *device;
    FERRY_TRY(find_own_device(name, &device));
    return add_target(h, device);
}

/* One device of each backend that any rank has, so that a node which lacks it is named. */
static ferry_status add_targets_of_all_ranks(harness *h)
{
    const char *backend;
    for (int index = 0; (backend = ferry_backend_at(index)); index++) {
        FERRY_TRY(meet_ranks(backend));
        const ferry_device *first;
        bool lacks = ferry_find_device(backend, &first) != FERRY_OK || is_check_device(first);
        if (!on_all_ranks(lacks))
            FERRY_TRY(add_own_target(h, backend));
    }
    return FERRY_OK;
}

static ferry_status add_opencl_target(harness *h, const char *name, ferry_device_class wanted)
{
    FERRY_TRY(ferry_probe_backend("opencl"));
    const ferry_device *device;
    for (int index = 0; (device = ferry_device_at(index)); index++)
        if (!strcmp(device->backend, "opencl") && device->device_class == wanted)
            return add_own_target(h, device->name);
    return ferry_fail(FERRY_ERROR_NO_DEVICE, "%s: no OpenCL device is of that type", name);
}

static ferry_status add_targets_named(harness *h, char *name)
{
    if (!*name)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--device has an empty name");
    for (char *letter = name; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);

    if (!strcmp(name, "opencl:gpu"))
        return add_opencl_target(h, name, FERRY_GPU);
    if (!strcmp(name, "opencl:cpu"))
        return add_opencl_target(h, name, FERRY_CPU);

    if (strcmp(name, "all") != 0)
        return add_own_target(h, name);
    if (has_other_ranks())
        return add_targets_of_all_ranks(h);
    const ferry_device *device;
    /* One broken device should not hide the others. */
    for (int index = 0; (device = ferry_device_at(index)); index++)
        if (!is_check_device(device))
            note_failure(h, device->name, add_target(h, device));
    return FERRY_OK;
}

static ferry_status add_targets(harness *h, const char *list)
{
    char *names = strdup(list);
    if (!names)
        return out_of_host_memory();
    ferry_status status = FERRY_OK;
    for (char *rest = names; rest && status == FERRY_OK;)
        status = add_targets_named(h, strsep(&rest, ","));
    free(names);
    return status;
}

/* Otherwise a built-in device could pass for a plug-in of its name, or "all" lack one unnoticed. */
static void warn_of_refused_plugins(void)
{
    const char *backend;
    for (int index = 0; (backend = ferry_backend_at(index)); index++)
        if (strchr(backend, '/') && ferry_probe_backend(backend) != FERRY_OK)
            print_warning("the plug-in %s was refused because %s", backend, ferry_error());
}

/* All ranks plan with the caches of the first. */
static ferry_status inspect_own_host(machine *host)
{
    FERRY_TRY(inspect_machine(host));
    if (!has_other_ranks())
        return FERRY_OK;
    share_machine(host, ranks_sharing("the host"));
    FERRY_TRY(copy_from_first_rank(&host->cache_levels, sizeof host->cache_levels));
    return copy_from_first_rank(host->caches, sizeof host->caches);
}

ferry_status open_harness(harness *h, const arguments *given, const char *default_devices)
{
    int64_t runs = 0;
    FERRY_TRY(flag_integer(given, "runs", 1, MAX_RUNS, &runs));
    h->runs = (int)runs;
    h->wants_ceilings = !flag_text(given, "no-ceiling");
    h->prints_json = flag_text(given, "json");
    h->file.path = flag_text(given, "results");
    if (h->file.path && (!*h->file.path || !strcmp(h->file.path, "-")))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "--results needs a file's name; --json prints to standard output");
    bool surveys = given->syntax->flags == survey_flags;
    /* A launcher may give its ranks a terminal, wherever its own output goes. */
    h->prints_summary = surveys && !h->prints_json && h->wants_ceilings &&
                        !flag_text(given, "verbose") && !ranks_transport() && isatty(STDOUT_FILENO);
    if (h->prints_json || h->file.path || h->has_findings) {
        h->results = json_array();
        h->circumstances = describe_circumstances();
        if (!h->results || !h->circumstances)
            return out_of_host_memory();
    }
    if (own_rank() != 0)
        h->file.path = NULL;
    FERRY_TRY(inspect_own_host(&h->host));
    show_progress("opening devices");
    const char *devices = flag_text(given, "device");
    FERRY_TRY(add_targets(h, devices ? devices : default_devices));
    warn_of_refused_plugins();
    return surveys ? plan_survey(given, h->target_count, &h->survey) : FERRY_OK;
}

int close_harness(harness *h)
{
    clear_progress();
    for (int t = 0; t < h->target_count; t++)
        note_failure(h, h->targets[t].device->name, close_target(&h->targets[t]));
    free(h->targets);
    free(h->file.partial_path);
    free_claims(&h->claims);
    json_decref(h->results);
    json_decref(h->circumstances);
    json_decref(h->skipped);
    json_decref(h->tuning.candidate_lists);
    return h->exit_status;
}

void expect_case(harness *h, const char *name, const char *variant)
{
    h->case_count++;
    if (text_width(name) > h->table.case_width)
        h->table.case_width = text_width(name);
    if (text_width(variant) > h->table.variant_width)
        h->table.variant_width = text_width(variant);
}

void note_failure(harness *h, const char *subject, ferry_status status)
{
    if (status == FERRY_OK)
        return;
    if (has_other_ranks())
        status = stop_ranks(subject, status);
    else
        print_error_message("%s%s%s", subject ? subject : "", subject ? ": " : "", ferry_error());
    if (h->exit_status != EXIT_WRONG)
        h->exit_status = exit_status_of(status);
}
