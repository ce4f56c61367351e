#include "opencl_target.h"

#include "results/json.h"
#include "workers.h"

#include <string.h>

static const char backend[] = "opencl";

bool is_opencl_target(const char *target)
{
    return strcspn(target, ":") == strlen(backend) && !strncmp(target, backend, strlen(backend));
}

/* The target's devices by index from 0, then NULL. */
static const ferry_device *device_of(const char *target, int index)
{
    const ferry_device *device = NULL;
    if (strcmp(target, backend) != 0)
        return index == 0 && ferry_find_device(target, &device) == FERRY_OK ? device : NULL;
    short_text name = format_text("%s:%d", backend, index);
    return ferry_find_device(name.text, &device) == FERRY_OK ? device : NULL;
}

static ferry_status look_for_device(int index, void *target)
{
    (void)index;
    const ferry_device *device;
    return ferry_find_device(target, &device);
}

/* A driver does not survive a fork, so this process loads none until its workers have ended. */
ferry_status find_opencl_target(const char *target)
{
    worker_outcome *outcome;
    FERRY_TRY(run_workers(1, 1, look_for_device, (void *)target, &outcome));
    ferry_status status =
        outcome->status ? ferry_fail(FERRY_ERROR_ARGUMENT,
                                     "--target %s needs a device, whose driver is the compiler: %s",
                                     target, outcome->message)
                        : FERRY_OK;
    free_outcomes(outcome, 1);
    return status;
}

static ferry_status compile_on_devices(int index, void *context)
{
    const compile_request *asked = context;
    const ferry_device *device;
    for (int k = 0; (device = device_of(asked->target, k)); k++) {
        ferry_status status =
            ferry_compile(device->name, asked->files.items[index].source, NULL, NULL);
        if (status != FERRY_OK)
            return ferry_fail(status, "on %s (%s): %s", device->name, device->model, ferry_error());
    }
    return FERRY_OK;
}

static ferry_status list_for_people(const compile_request *asked, const worker_outcome *outcomes)
{
    int total = 0;
    for (int k = 0; k < asked->files.count; k++) {
        if (outcomes[k].status != FERRY_OK)
            continue;
        print_printable(asked->files.items[k].name);
        putchar('\n');
        total++;
    }
    const ferry_device *device;
    for (int k = 0; total > 0 && (device = device_of(asked->target, k)); k++)
        printf("%s%d file%s compiled for %s (%s), by %s.\n", k == 0 ? "\n" : "", total,
               total == 1 ? "" : "s", device->name, device->model, device->driver);
    return flush_output();
}

static ferry_status list_for_scripts(const compile_request *asked, const worker_outcome *outcomes)
{
    json_t *devices = json_array(), *files = json_array();
    int lost = 0;
    const ferry_device *device;
    for (int k = 0; (device = device_of(asked->target, k)); k++)
        lost |= json_array_append_new(devices, describe_device(device));
    for (int k = 0; k < asked->files.count; k++)
        if (outcomes[k].status == FERRY_OK)
            lost |= json_array_append_new(files, describe_text(asked->files.items[k].name));
    json_t *document = json_pack("{s:i, s:s, s:o, s:o}", "format", JSON_FORMAT, "target",
                                 asked->target, "devices", devices, "files", files);
    if (!lost)
        return print_json(document);
    json_decref(document);
    return out_of_host_memory();
}

ferry_status compile_for_opencl(const compile_request *asked, int *exit_status)
{
    worker_outcome *outcomes;
    FERRY_TRY(
        run_workers(asked->files.count, asked->jobs, compile_on_devices, (void *)asked, &outcomes));
    for (int k = 0; k < asked->files.count; k++)
        if (outcomes[k].status != FERRY_OK)
            report_failed_file(asked, &asked->files.items[k],
                               ferry_fail(outcomes[k].status, "%s", outcomes[k].message),
                               exit_status);
    ferry_status status =
        asked->wants_json ? list_for_scripts(asked, outcomes) : list_for_people(asked, outcomes);
    free_outcomes(outcomes, asked->files.count);
    return status;
}
