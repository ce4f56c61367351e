#include "config.h"

#include "harness.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BAD_KEY(key, format, ...) \
    ferry_fail(FERRY_ERROR_FILE, "key \"%s\": " format, key, __VA_ARGS__)

enum { DEFAULT_DELTA = 8, DEFAULT_COUNT = 1024, DEFAULT_RUNS = 10 };

/* Spatter's automatic boundary shares this many elements among two buffers for each config. */
static const int64_t boundary_elements = 8124999999;

static const char *const kernel_names[SPATTER_KERNELS] = {"gather", "scatter", "gs", "multigather",
                                                          "multiscatter"};

const char *spatter_kernel_name(spatter_kernel kernel)
{
    return kernel_names[kernel];
}

/* Scripts write whole numbers as 1e6 or 8.0 too. */
static bool get_whole_number(const json_t *value, int64_t *number)
{
    if (json_is_integer(value)) {
        *number = json_integer_value(value);
        return true;
    }
    double real = json_real_value(value);
    if (!json_is_real(value) || real != floor(real) || fabs(real) >= 0x1p63)
        return false;
    *number = (int64_t)real;
    return true;
}

/* Leaves `*number` alone if the key is absent. */
static ferry_status read_number(const json_t *object, const char *key, int64_t lowest,
                                int64_t highest, int64_t *number)
{
    const json_t *value = json_object_get(object, key);
    if (!value)
        return FERRY_OK;
    if (json_is_string(value))
        return BAD_KEY(key, "must be a whole number without quotes, not \"%.40s\"",
                       json_string_value(value));
    if (!get_whole_number(value, number))
        return BAD_KEY(key, "must be %s", "a whole number");
    if (*number < lowest)
        return BAD_KEY(key, "must be at least %" PRId64 ", not %" PRId64, lowest, *number);
    if (*number > highest)
        return BAD_KEY(key, "must be at most %" PRId64 ", not %" PRId64, highest, *number);
    return FERRY_OK;
}

static ferry_status read_text(const json_t *object, const char *key, const char **text)
{
    const json_t *value = json_object_get(object, key);
    if (json_is_string(value))
        *text = json_string_value(value);
    else if (value)
        return BAD_KEY(key, "must be %s", "a string");
    return FERRY_OK;
}

static ferry_status read_name(const json_t *object, spatter_config *config)
{
    const char *name = "";
    FERRY_TRY(read_text(object, "name", &name));
    if (!*name)
        return FERRY_OK;
    free(config->name);
    config->name = strdup(name);
    return config->name ? FERRY_OK : out_of_host_memory();
}

static ferry_status read_kernel(const json_t *object, spatter_kernel *kernel)
{
    const char *name = kernel_names[SPATTER_GATHER];
    FERRY_TRY(read_text(object, "kernel", &name));
    for (*kernel = 0; *kernel < SPATTER_KERNELS; ++*kernel)
        if (!strcasecmp(name, kernel_names[*kernel]))
            break;
    if (*kernel == SPATTER_KERNELS)
        return BAD_KEY("kernel", "'%.40s' is not gather or scatter", name);
    if (*kernel > SPATTER_SCATTER)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED,
                          "key \"kernel\": %s is not supported, only gather and scatter",
                          kernel_names[*kernel]);
    return FERRY_OK;
}

static ferry_status pattern_from_value(const json_t *value, size_t memory_limit,
                                       spatter_pattern *pattern)
{
    if (json_is_string(value))
        return spatter_parse_pattern(json_string_value(value), memory_limit, pattern);
    if (!json_array_size(value))
        return ferry_fail(FERRY_ERROR_FILE,
                          "%s an array of one or more indices, or a string such "
                          "as \"UNIFORM:8:1\"",
                          value ? "must be" : "is missing; give");
    FERRY_TRY(spatter_new_pattern((ferry_index)json_array_size(value), memory_limit, pattern));
    for (size_t j = 0; j < json_array_size(value); j++)
        if (!get_whole_number(json_array_get(value, j), &pattern->entries[j]) ||
            pattern->entries[j] < 0)
            return ferry_fail(FERRY_ERROR_FILE, "entry %zu is not a whole number of 0 or more", j);
    return FERRY_OK;
}

static ferry_status read_pattern(const json_t *object, const char *key, int suite_size,
                                 size_t memory_limit, spatter_pattern *pattern)
{
    if (pattern_from_value(json_object_get(object, key), memory_limit, pattern) != FERRY_OK)
        return BAD_KEY(key, "%s", ferry_error());

    int64_t kept = pattern->length, boundary = 0;
    FERRY_TRY(read_number(object, "pattern-size", 1, pattern->length, &kept));
    pattern->length = kept;
    FERRY_TRY(read_number(object, "boundary", 0, INT64_MAX, &boundary));
    if (!boundary)
        boundary = boundary_elements / (2 * (int64_t)suite_size);
    for (ferry_index j = 0; j < pattern->length; j++)
        pattern->entries[j] %= boundary;
    return FERRY_OK;
}

static ferry_status read_delta(const json_t *object, const char *key,
                               const spatter_pattern *pattern, const char *origin, int64_t *delta)
{
    int64_t written = DEFAULT_DELTA;
    FERRY_TRY(read_number(object, key, INT64_MIN, INT64_MAX, &written));
    *delta = pattern->delta ? pattern->delta : written < 0 ? DEFAULT_DELTA : written;
    if (json_object_get(object, key) && *delta != written)
        print_warning("%s: key \"%s\": running with %" PRId64 ", not %" PRId64 ", %s", origin, key,
                      *delta, written,
                      pattern->delta ? "since the pattern sets it" : "which is negative");
    return FERRY_OK;
}

static void warn_of_other_keys(json_t *object, const char *origin)
{
    static const char *const known[] = {
        "name",     "kernel", "pattern", "pattern-size",    "delta",
        "boundary", "count",  "wrap",    "local-work-size", "nruns"};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        bool is_known = false;
        for (size_t k = 0; k < sizeof known / sizeof *known; k++)
            is_known |= !strcmp(key, known[k]);
        if (!is_known)
            print_warning("%s: key \"%.40s\" is unknown, and is ignored", origin, key);
    }
}

ferry_status spatter_read_config(json_t *object, size_t memory_limit, spatter_config *config)
{
    if (!json_is_object(object))
        return ferry_fail(FERRY_ERROR_FILE, "must be an object, in { and }");
    FERRY_TRY(read_name(object, config));
    FERRY_TRY(read_kernel(object, &config->kernel));
    warn_of_other_keys(object, config->origin);
    FERRY_TRY(read_pattern(object, "pattern", config->suite_size, memory_limit, &config->pattern));
    config->largest_entry = spatter_largest_entry(&config->pattern);
    FERRY_TRY(read_delta(object, "delta", &config->pattern, config->origin, &config->delta));
    config->count = DEFAULT_COUNT;
    config->wrap = 1;
    config->runs = DEFAULT_RUNS;
    FERRY_TRY(read_number(object, "count", 1, INT64_MAX, &config->count));
    FERRY_TRY(read_number(object, "wrap", 1, INT64_MAX, &config->wrap));
    FERRY_TRY(read_number(object, "nruns", 1, MAX_RUNS, &config->runs));
    return read_number(object, "local-work-size", 0, INT64_MAX, &config->team_size);
}

void spatter_free_config(spatter_config *config)
{
    free(config->name);
    free(config->origin);
    spatter_free_pattern(&config->pattern);
}

ferry_status spatter_check_sizes(const spatter_config *config)
{
    const int64_t most = INT64_MAX / (int64_t)sizeof(double);
    if (config->count > most / config->pattern.length)
        return BAD_KEY("count", "the bytes moved by %" PRId64 " iterations overflow 64 bits",
                       config->count);
    if (config->largest_entry >= most)
        return BAD_KEY("pattern", "the index %" PRId64 " overflows the buffer's size",
                       config->largest_entry);
    if (config->delta && config->count - 1 > (most - 1 - config->largest_entry) / config->delta)
        return BAD_KEY("delta",
                       "%" PRId64 " with a count of %" PRId64 " overflows the buffer's size",
                       config->delta, config->count);
    return FERRY_OK;
}

ferry_index spatter_sparse_length(const spatter_config *config)
{
    return config->largest_entry + config->delta * (config->count - 1) + 1;
}

int64_t spatter_bytes_moved(const spatter_config *config)
{
    return config->pattern.length * config->count * (int64_t)sizeof(double);
}
