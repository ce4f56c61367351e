#include "suite.h"

#include "built_in.h"
#include "harness/machine.h"
#include "results/parse.h"
#include "strong_scale.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *const spatter_file_endings[] = {".gz", ".xz", ".zst", ".bz2", ".json", NULL};

static ferry_status make_room(spatter_list *list, size_t more)
{
    if (more >= (size_t)(INT_MAX - list->count))
        return ferry_fail(FERRY_ERROR_FILE, "too many configs");
    spatter_config *grown =
        reallocarray(list->configs, (size_t)list->count + more + 1, sizeof *grown);
    if (!grown)
        return out_of_host_memory();
    list->configs = grown;
    memset(grown + list->count, 0, more * sizeof *grown);
    return FERRY_OK;
}

static ferry_status label_config(const char *path, size_t index, spatter_config *config)
{
    short_text stem = file_stem(path, spatter_file_endings);
    short_text label = format_text("%.200s:%zu", stem.text, index);
    config->label = strdup(label.text);
    if (asprintf(&config->origin, "%s: config %zu", path, index) < 0)
        config->origin = NULL;
    return config->label && config->origin ? FERRY_OK : out_of_host_memory();
}

static ferry_status read_own_config(spatter_settings *from, size_t suite_size, size_t *memory_left,
                                    spatter_config *config)
{
    FERRY_TRY(spatter_read_config(from, suite_size, memory_left, config));
    return spatter_apply_strong_scale(from, config);
}

static ferry_status add_configs(const char *path, const json_t *suite, spatter_settings *from,
                                size_t *memory_left, spatter_list *list)
{
    if (!json_is_array(suite))
        return ferry_fail(FERRY_ERROR_FILE, "%s: a suite is an array of configs, in [ and ]", path);
    size_t size = json_array_size(suite);
    if (!size)
        print_warning("%s holds no configs", path);
    FERRY_TRY(make_room(list, size));
    for (size_t index = 0; index < size; index++) {
        spatter_config *config = &list->configs[list->count++];
        FERRY_TRY(label_config(path, index, config));
        from->object = json_array_get(suite, index);
        from->origin = config->origin;
        ferry_status status = json_is_object(from->object)
                                  ? read_own_config(from, size, memory_left, config)
                                  : ferry_fail(FERRY_ERROR_FILE, "must be an object, in { and }");
        from->object = NULL;
        if (status != FERRY_OK)
            return ferry_fail(status, "%s: %s", config->origin, ferry_error());
    }
    return FERRY_OK;
}

/* Generators take far more room than their text, so their sum is checked before any is made. */
static ferry_status check_generators_fit(const char *path, const json_t *suite, size_t memory_left)
{
    for (size_t index = 0; index < json_array_size(suite); index++) {
        for (spatter_role role = 0; role < SPATTER_ROLES; role++) {
            const char *key = spatter_key_name(SPATTER_KEY_PATTERN + role);
            const char *text =
                json_string_value(json_object_get(json_array_get(suite, index), key));
            ferry_index length;
            ferry_status status = spatter_check_generator_size(text, memory_left, &length);
            if (status != FERRY_OK)
                return ferry_fail(status, "%s: config %zu: key \"%s\": %s", path, index, key,
                                  ferry_error());
            memory_left -= (size_t)length * sizeof(int64_t);
        }
    }
    return FERRY_OK;
}

ferry_status spatter_add_suite_file(const char *path, spatter_settings *from, size_t *memory_left,
                                    spatter_list *list)
{
    const parse_limits limits = {.kind = "a suite",
                                 .text_bytes = (size_t)4 << 30,
                                 .values = SIZE_MAX,
                                 .objects = 100000,
                                 .memory_bytes = *memory_left,
                                 .allows_duplicate_keys = true};
    show_progress("reading %s", path);
    json_t *suite;
    FERRY_TRY(parse_json_file(path, &limits, &suite));
    ferry_status status = check_generators_fit(path, suite, *memory_left);
    if (status == FERRY_OK)
        status = add_configs(path, suite, from, memory_left, list);
    json_decref(suite);
    return status;
}

ferry_status spatter_add_flag_config(spatter_settings *from, size_t *memory_left,
                                     spatter_list *list)
{
    FERRY_TRY(make_room(list, 1));
    spatter_config *config = &list->configs[list->count++];
    FERRY_TRY(read_own_config(from, 1, memory_left, config));
    config->label = strdup(spatter_form_of(config)->name);
    config->origin = strdup("the command line");
    return config->label && config->origin ? FERRY_OK : out_of_host_memory();
}

ferry_status spatter_add_built_in_suite(const char *name, survey_breadth breadth,
                                        spatter_settings *from, size_t *memory_left,
                                        spatter_list *list)
{
    json_t *suite;
    FERRY_TRY(spatter_make_built_in_suite(name, breadth, &suite));
    ferry_status status = add_configs(name, suite, from, memory_left, list);
    json_decref(suite);
    return status;
}

void spatter_free_list(spatter_list *list)
{
    for (int k = 0; k < list->count; k++)
        spatter_free_config(&list->configs[k]);
    free(list->configs);
}
