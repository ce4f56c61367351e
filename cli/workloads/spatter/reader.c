#include "reader.h"

#include "harness/machine.h"
#include "modifiers.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_DELTA = 8, DEFAULT_COUNT = 1024, DEFAULT_RUNS = 10 };

/* Spatter's automatic boundary shares this many elements among two buffers for each config. */
static const int64_t boundary_elements = 8124999999;

static ferry_status read_name(const spatter_settings *from, spatter_config *config)
{
    const char *name = "";
    FERRY_TRY(spatter_read_text(from, SPATTER_KEY_NAME, &name));
    if (!*name)
        return FERRY_OK;
    config->name = strdup(name);
    return config->name ? FERRY_OK : out_of_host_memory();
}

static ferry_status read_kernel(const spatter_settings *from, spatter_kernel *kernel)
{
    const char *name = "gather";
    FERRY_TRY(spatter_read_text(from, SPATTER_KEY_KERNEL, &name));
    for (spatter_kernel each = 0; each < SPATTER_KERNELS; each++) {
        if (!strcasecmp(strcasecmp(name, "sg") ? name : "gs", spatter_kernel_forms[each].name)) {
            *kernel = each;
            return FERRY_OK;
        }
    }
    return spatter_refuse(from, SPATTER_KEY_KERNEL,
                          "'%.40s' is not gather, scatter, gs, multigather or multiscatter", name);
}

ferry_status spatter_check_flags(const spatter_settings *from)
{
    int64_t number;
    for (spatter_key key = SPATTER_KEY_DELTA; key < SPATTER_KEYS; key++)
        FERRY_TRY(spatter_read_number(from, key, &number));
    spatter_kernel kernel;
    return read_kernel(from, &kernel);
}

static ferry_status make_pattern(spatter_setting setting, size_t memory_limit,
                                 spatter_pattern *pattern)
{
    const json_t *value = setting.value;
    if (setting.text || json_is_string(value))
        return spatter_parse_pattern(setting.text ? setting.text : json_string_value(value),
                                     memory_limit, pattern);
    if (!json_array_size(value))
        return ferry_fail(FERRY_ERROR_FILE, "must be an array of one or more indices, or a string "
                                            "such as \"UNIFORM:8:1\"");
    FERRY_TRY(spatter_new_pattern((ferry_index)json_array_size(value), memory_limit, pattern));
    for (size_t j = 0; j < json_array_size(value); j++)
        if (!spatter_get_whole_number(json_array_get(value, j), &pattern->entries[j]) ||
            pattern->entries[j] < 0)
            return ferry_fail(FERRY_ERROR_FILE, "entry %zu is not a whole number of 0 or more", j);
    return FERRY_OK;
}

static ferry_status modify_pattern(const spatter_settings *from, size_t suite_size, spatter_key key,
                                   spatter_pattern *pattern)
{
    int64_t kept = pattern->length, boundary = 0, compress = 0;
    FERRY_TRY(spatter_read_number(from, SPATTER_KEY_PATTERN_SIZE, &kept));
    FERRY_TRY(spatter_read_number(from, SPATTER_KEY_BOUNDARY, &boundary));
    FERRY_TRY(spatter_read_number(from, SPATTER_KEY_COMPRESS, &compress));
    if (kept > pattern->length)
        return spatter_refuse(from, SPATTER_KEY_PATTERN_SIZE,
                              "%" PRId64 " is more than the %" PRId64 " entries of \"%s\"", kept,
                              pattern->length, spatter_key_name(key));
    if (!boundary)
        boundary = boundary_elements / (2 * (int64_t)suite_size);
    return spatter_apply_modifiers(pattern, kept, boundary, compress);
}

static bool addresses_sparse(const spatter_config *config, spatter_role role)
{
    return role == spatter_form_of(config)->read || role == spatter_form_of(config)->write;
}

static void warn_if_unused(spatter_settings *from, const spatter_config *config, spatter_key key,
                           bool is_used)
{
    if (!is_used)
        spatter_warn(from, key, "has no effect on the kernel %s", spatter_form_of(config)->name);
}

static ferry_status read_pattern(spatter_settings *from, size_t suite_size, size_t *memory_left,
                                 spatter_config *config, spatter_role role)
{
    spatter_key key = SPATTER_KEY_PATTERN + role;
    spatter_setting setting = spatter_find_setting(from, key);
    spatter_pattern *pattern = &config->patterns[role];
    bool is_used = addresses_sparse(config, role) || role == spatter_form_of(config)->inner;
    if (!spatter_is_set(setting))
        return is_used ? spatter_refuse(from, key, "is missing, and the kernel %s needs it",
                                        spatter_form_of(config)->name)
                       : FERRY_OK;
    if (make_pattern(setting, *memory_left, pattern) != FERRY_OK)
        return spatter_refuse(from, key, "%s", ferry_error());
    *memory_left -= (size_t)pattern->length * sizeof *pattern->entries;
    warn_if_unused(from, config, key, is_used);
    return modify_pattern(from, suite_size, key, pattern);
}

/* A generator's delta beats a key's, and a flag's that comes before it. */
static ferry_status read_delta(spatter_settings *from, spatter_config *config, spatter_role role)
{
    spatter_key key = SPATTER_KEY_DELTA + role;
    int64_t written = DEFAULT_DELTA, generated = config->patterns[role].delta;
    FERRY_TRY(spatter_read_number(from, key, &written));
    bool generator_wins =
        generated && spatter_find_setting(from, SPATTER_KEY_PATTERN + role).position >=
                         spatter_find_setting(from, key).position;
    int64_t delta = generator_wins ? generated : written < 0 ? DEFAULT_DELTA : written;
    warn_if_unused(from, config, key, addresses_sparse(config, role));
    if (delta != written)
        spatter_warn(from, key, "running with %" PRId64 ", not %" PRId64 ", %s", delta, written,
                     generator_wins ? "since the pattern sets it" : "which is negative");
    config->deltas[role] = delta;
    return FERRY_OK;
}

static ferry_status check_patterns_agree(const spatter_settings *from, const spatter_config *config)
{
    const spatter_pattern *patterns = config->patterns;
    ferry_index gathered = patterns[SPATTER_GATHER_SIDE].length;
    ferry_index scattered = patterns[SPATTER_SCATTER_SIDE].length;
    if (config->kernel == SPATTER_GS && gathered != scattered)
        return spatter_refuse(from, SPATTER_KEY_PATTERN_SCATTER,
                              "has %" PRId64 " entries, but \"pattern-gather\" has %" PRId64,
                              scattered, gathered);
    spatter_role inner = spatter_form_of(config)->inner;
    if (inner != SPATTER_NO_ROLE && patterns[inner].largest >= patterns[SPATTER_MAIN].length)
        return spatter_refuse(from, SPATTER_KEY_PATTERN + inner,
                              "the index %" PRId64 " is past the %" PRId64
                              " entries of \"pattern\"",
                              patterns[inner].largest, patterns[SPATTER_MAIN].length);
    return FERRY_OK;
}

static ferry_status read_numbers(spatter_settings *from, spatter_config *config)
{
    int64_t atomic = 0;
    config->count = DEFAULT_COUNT;
    config->wrap = 1;
    config->runs = DEFAULT_RUNS;
    FERRY_TRY(spatter_read_number(from, SPATTER_KEY_COUNT, &config->count));
    FERRY_TRY(spatter_read_number(from, SPATTER_KEY_WRAP, &config->wrap));
    FERRY_TRY(spatter_read_number(from, SPATTER_KEY_RUNS, &config->runs));
    FERRY_TRY(spatter_read_number(from, SPATTER_KEY_SEED, &config->seed));
    FERRY_TRY(spatter_read_number(from, SPATTER_KEY_TEAM_SIZE, &config->team_size));
    FERRY_TRY(spatter_read_number(from, SPATTER_KEY_SHARED_MEMORY, &config->scratch_bytes));
    FERRY_TRY(spatter_read_number(from, SPATTER_KEY_THREADS, &config->threads));
    FERRY_TRY(spatter_read_number(from, SPATTER_KEY_ATOMIC, &atomic));
    config->atomic = atomic && spatter_form_of(config)->write != SPATTER_NO_ROLE;

    bool has_dense = config->kernel != SPATTER_GS;
    warn_if_unused(from, config, SPATTER_KEY_WRAP, has_dense || config->wrap == 1);
    warn_if_unused(from, config, SPATTER_KEY_SEED, has_dense || !config->seed);
    warn_if_unused(from, config, SPATTER_KEY_ATOMIC, config->atomic || !atomic);
    return FERRY_OK;
}

/* Every config gets its own copy of a flag's pattern. */
static ferry_status check_flag_patterns_fit(spatter_settings *from, size_t suite_size,
                                            size_t memory_left)
{
    for (spatter_role role = 0; role < SPATTER_ROLES && !from->has_room_for_flags; role++) {
        const char *text = spatter_find_setting(from, SPATTER_KEY_PATTERN + role).text;
        ferry_index length = 0;
        if (suite_size > 1 &&
            spatter_check_generator_size(text, memory_left / suite_size, &length) != FERRY_OK)
            return spatter_refuse(from, SPATTER_KEY_PATTERN + role, "for each of %zu configs, %s",
                                  suite_size, ferry_error());
        memory_left -= suite_size * (size_t)length * sizeof(int64_t);
    }
    from->has_room_for_flags = true;
    return FERRY_OK;
}

ferry_status spatter_read_config(spatter_settings *from, size_t suite_size, size_t *memory_left,
                                 spatter_config *config)
{
    FERRY_TRY(check_flag_patterns_fit(from, suite_size, *memory_left));
    FERRY_TRY(spatter_check_unused_keys(from));
    FERRY_TRY(read_name(from, config));
    FERRY_TRY(read_kernel(from, &config->kernel));
    for (spatter_role role = 0; role < SPATTER_ROLES; role++) {
        FERRY_TRY(read_pattern(from, suite_size, memory_left, config, role));
        FERRY_TRY(read_delta(from, config, role));
    }
    FERRY_TRY(check_patterns_agree(from, config));
    return read_numbers(from, config);
}
