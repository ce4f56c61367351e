#include "json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *allocate_or_exit(size_t bytes)
{
    void *block = malloc(bytes);
    if (block)
        return block;
    ferry_status status = out_of_host_memory();
    print_error_message("%s", ferry_error());
    exit(exit_status_of(status));
}

void start_json(void)
{
    json_set_alloc_funcs(allocate_or_exit, free);
}

json_t *describe_text(const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;
    char *copy = strdup(text);
    if (copy)
        make_printable(copy, true);
    string = json_string(copy);
    free(copy);
    return string;
}

void append_or_lose(json_t **list, json_t *element)
{
    if (json_array_append_new(*list, element)) {
        json_decref(*list);
        *list = NULL;
    }
}

json_t *describe_device(const ferry_device *device)
{
    return json_pack(
        "{s:s, s:s, s:s, s:o, s:o, s:o, s:i, s:i, s:i, s:I, s:I, s:s*}", "name", device->name,
        "backend", device->backend, "class", device->device_class == FERRY_GPU ? "gpu" : "cpu",
        "model", describe_text(device->model), "driver", describe_text(device->driver), "target",
        describe_text(device->target), "compute_units", device->compute_units, "group_width",
        device->group_width, "max_team_size", device->max_team_size, "memory_bytes",
        (json_int_t)device->memory_bytes, "cache_bytes", (json_int_t)device->cache_bytes, "uuid",
        ferry_device_uuid(device));
}

char *json_text(const json_t *document)
{
    return json_dumps(document, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9));
}

ferry_status print_json(json_t *document)
{
    char *text = json_text(document);
    json_decref(document);
    if (!text)
        return out_of_host_memory();
    clear_progress();
    puts(text);
    free(text);
    return flush_output();
}
