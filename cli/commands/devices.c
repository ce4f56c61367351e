#include "devices.h"

#include "results/json.h"
#include "terminal/help.h"
#include "terminal/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_WIDTH = 8 };

static const flag flags[] = {
    {"json", 0, NULL, "Print one JSON document instead of a table"},
    {0},
};

const command_syntax devices_syntax = {
    .name = "devices",
    .summary = "List the devices, and say why a backend has none",
    .description = "The names are those that --device and FERRY_DEVICE take. Units are a CPU's\n"
                   "threads or a GPU's multiprocessors. FERRY_PLUGINS names the files of further\n"
                   "backends, with colons between them.\n",
    .examples = "  ferry devices\n"
                "  ferry devices --json\n",
    .flags = flags,
};

static ferry_status print_as_json(void)
{
    json_t *devices = json_array(), *unavailable = json_array();
    int lost = 0;
    for (int index = 0; ferry_device_at(index); index++)
        lost |= json_array_append_new(devices, describe_device(ferry_device_at(index)));
    const char *backend;
    for (int index = 0; (backend = ferry_backend_at(index)); index++)
        if (ferry_probe_backend(backend) != FERRY_OK)
            lost |= json_array_append_new(unavailable,
                                          json_pack("{s:o, s:o}", "backend", describe_text(backend),
                                                    "reason", describe_text(ferry_error())));
    json_t *document = json_pack("{s:i, s:o, s:o}", "format", JSON_FORMAT, "devices", devices,
                                 "unavailable", unavailable);
    if (!lost)
        return print_json(document);
    json_decref(document);
    return out_of_host_memory();
}

static void print_device_rows(void)
{
    enum { NAME, MODEL = 4, TARGET };
    table form = {.columns = {{"device", NAME_WIDTH, ALIGN_LEFT},
                              {.title = "class"},
                              {"units", 0, ALIGN_RIGHT},
                              {"memory", 8, ALIGN_RIGHT},
                              {.title = "model"},
                              {.title = "target"},
                              {.title = "driver"}}};
    const ferry_device *device;
    for (int index = 0; (device = ferry_device_at(index)); index++) {
        fit_column(&form.columns[NAME], device->name);
        fit_column(&form.columns[MODEL], device->model);
        fit_column(&form.columns[TARGET], device->target);
    }
    print_titles(&form);
    for (int index = 0; (device = ferry_device_at(index)); index++)
        PRINT_ROW(&form, device->name, device->device_class == FERRY_GPU ? "GPU" : "CPU",
                  format_text("%d", device->compute_units).text,
                  format_bytes((double)device->memory_bytes).text, device->model, device->target,
                  device->driver);
}

static ferry_status print_as_table(void)
{
    print_device_rows();
    const char *heading = "\nUnavailable:\n", *backend;
    for (int index = 0; (backend = ferry_backend_at(index)); index++) {
        if (ferry_probe_backend(backend) == FERRY_OK)
            continue;
        char *reason = strdup(ferry_error());
        if (!reason)
            return out_of_host_memory();
        make_printable(reason, true);
        fputs(heading, stdout);
        print_cell(backend, NAME_WIDTH);
        printf("  %s\n", reason);
        free(reason);
        heading = "";
    }
    return flush_output();
}

/* Otherwise a card that fails would just be missing, and the next might have its name. */
static void warn_of_missing_devices(void)
{
    const char *backend, *reason;
    for (int index = 0; (backend = ferry_backend_at(index)); index++)
        if ((reason = ferry_probe_warning(backend)))
            print_warning("%s may have more devices than are listed: %s", backend, reason);
}

ferry_status devices_command(int argc, char **argv)
{
    arguments given;
    FERRY_TRY(parse_arguments(&devices_syntax, NULL, argc, argv, &given));
    FERRY_TRY(refuse_unlisted_operands(&given));
    if (flag_text(&given, "help"))
        return print_command_help(&given);
    warn_of_missing_devices();
    return flag_text(&given, "json") ? print_as_json() : print_as_table();
}
