#include "suite.h"

#include "machine.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static ferry_status label_config(const char *path, size_t index, spatter_config *config)
{
    short_text stem = file_stem(path, (const char *const[]){".json", NULL});
    short_text name = format_text("%.200s:%zu", stem.text, index);
    config->name = strdup(name.text);
    if (asprintf(&config->origin, "%s: config %zu", path, index) < 0)
        config->origin = NULL;
    return config->name && config->origin ? FERRY_OK : out_of_host_memory();
}

static ferry_status add_configs(const char *path, const json_t *suite, bool skip_unsupported,
                                size_t *memory_left, spatter_list *list)
{
    if (!json_is_array(suite))
        return ferry_fail(FERRY_ERROR_FILE, "%s: a suite is an array of configs, in [ and ]", path);
    size_t size = json_array_size(suite);
    if (size >= (size_t)(INT_MAX - list->count))
        return ferry_fail(FERRY_ERROR_FILE, "%s: too many configs", path);
    spatter_config *grown =
        reallocarray(list->configs, (size_t)list->count + size + 1, sizeof *grown);
    if (!grown)
        return out_of_host_memory();
    list->configs = grown;

    for (size_t index = 0; index < size; index++) {
        spatter_config *config = &list->configs[list->count++];
        *config = (spatter_config){.suite_size = (int)size};
        FERRY_TRY(label_config(path, index, config));
        ferry_status status =
            spatter_read_config(json_array_get(suite, index), *memory_left, config);
        if (status == FERRY_OK) {
            *memory_left -= (size_t)config->pattern.length * sizeof *config->pattern.entries;
        } else if (status == FERRY_ERROR_UNSUPPORTED && skip_unsupported) {
            print_warning("%s is skipped: %s", config->origin, ferry_error());
            spatter_free_config(config);
            list->count--;
        } else {
            return ferry_fail(status, "%s: %s", config->origin, ferry_error());
        }
    }
    return FERRY_OK;
}

/* Windows editors write a byte-order mark, which Jansson refuses. No JSON starts with its first
 * byte, so there is never more than one to put back. */
static void skip_byte_order_mark(FILE *file)
{
    for (const char *mark = "\xef\xbb\xbf"; *mark; mark++) {
        int byte = getc(file);
        if (byte != (unsigned char)*mark) {
            ungetc(byte, file);
            return;
        }
    }
}

ferry_status spatter_read_suite(const char *path, bool skip_unsupported, size_t *memory_left,
                                spatter_list *list)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return ferry_fail(FERRY_ERROR_FILE, "cannot read %s: %s", path, strerror(errno));
    show_progress("reading %s", path);
    skip_byte_order_mark(file);
    json_error_t error;
    json_t *suite = json_loadf(file, JSON_DECODE_ANY, &error);
    ferry_status status;
    if (ferror(file))
        status = ferry_fail(FERRY_ERROR_FILE, "cannot read %s: %s", path, strerror(errno));
    else if (!suite)
        status = ferry_fail(FERRY_ERROR_FILE, "%s:%d:%d: not valid JSON in UTF-8: %s", path,
                            error.line, error.column, error.text);
    else
        status = add_configs(path, suite, skip_unsupported, memory_left, list);
    json_decref(suite);
    fclose(file);
    return status;
}

ferry_status spatter_add_built_in_suite(size_t *memory_left, spatter_list *list)
{
    static const char text[] =
        "[{\"name\": \"gather-stride-1\", \"pattern\": \"UNIFORM:8:1:NR\"},"
        " {\"name\": \"gather-stride-8\", \"pattern\": \"UNIFORM:8:8:NR\"},"
        " {\"name\": \"gather-stencil\", \"pattern\": \"LAPLACIAN:3:1:256\"},"
        " {\"name\": \"scatter-stride-1\", \"pattern\": \"UNIFORM:8:1:NR\", \"kernel\": "
        "\"scatter\"},"
        " {\"name\": \"scatter-stride-8\", \"pattern\": \"UNIFORM:8:8:NR\", \"kernel\": "
        "\"scatter\"}]";
    json_t *suite = json_loads(text, 0, NULL);
    if (!suite)
        return out_of_host_memory();
    int first = list->count;
    ferry_status status = add_configs("built-in suite", suite, false, memory_left, list);
    json_decref(suite);
    for (int k = first; k < list->count; k++)
        list->configs[k].count = INT64_MAX;
    return status;
}

void spatter_free_list(spatter_list *list)
{
    for (int k = 0; k < list->count; k++)
        spatter_free_config(&list->configs[k]);
    free(list->configs);
}
