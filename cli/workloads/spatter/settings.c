#include "settings.h"

#include "harness/harness.h"
#include "legacy.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* In Spatter 1.x every long flag was also a key. */
static const struct {
    const char *name, *flag, *legacy_name;
    int64_t lowest, highest;
} keys[SPATTER_KEYS] = {
    {"name", "name", NULL, 0, 0},
    {"kernel", "kernel", "kernel-name", 0, 0},
    {"pattern", "pattern", NULL, 0, 0},
    {"pattern-gather", "pattern-gather", NULL, 0, 0},
    {"pattern-scatter", "pattern-scatter", NULL, 0, 0},
    {"delta", "delta", NULL, INT64_MIN, INT64_MAX},
    {"delta-gather", "delta-gather", NULL, INT64_MIN, INT64_MAX},
    {"delta-scatter", "delta-scatter", NULL, INT64_MIN, INT64_MAX},
    {"count", "count", NULL, 1, INT64_MAX},
    {"wrap", "wrap", NULL, 1, INT64_MAX},
    {"nruns", "runs", "runs", 1, MAX_RUNS},
    {"pattern-size", "pattern-size", NULL, 1, INT64_MAX},
    {"boundary", "boundary", NULL, 0, INT64_MAX},
    {"seed", "random", "random", 0, INT64_MAX},
    {"local-work-size", "local-work-size", NULL, 0, INT64_MAX},
    {"shared-memory", "shared-memory", NULL, 0, INT64_MAX},
    {"omp-threads", "omp-threads", NULL, 1, INT64_MAX},
    {"atomic-writes", "atomic-writes", NULL, 0, 1},
    {"compress", "compress", NULL, 0, 1},
    {"strong-scale", "strong-scale", NULL, 0, 1},
};

const char *spatter_key_name(spatter_key key)
{
    return keys[key].name;
}

spatter_setting spatter_find_setting(const spatter_settings *from, spatter_key key)
{
    const char *flag_name = keys[key].flag, *name = keys[key].name;
    const char *text = from->given ? flag_text(from->given, flag_name) : NULL;
    if (key == SPATTER_KEY_PATTERN && spatter_file_in_pattern(text))
        text = NULL;
    if (text || !from->object)
        return (spatter_setting){.text = text,
                                 .position = text ? flag_position(from->given, flag_name) : 0,
                                 .label = format_text("--%s", flag_name)};
    if (keys[key].legacy_name && !json_object_get(from->object, name) &&
        json_object_get(from->object, keys[key].legacy_name))
        name = keys[key].legacy_name;
    return (spatter_setting){.value = json_object_get(from->object, name),
                             .label = format_text("key \"%s\"", name)};
}

ferry_status spatter_refuse(const spatter_settings *from, spatter_key key, const char *format, ...)
{
    char message[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    spatter_setting setting = spatter_find_setting(from, key);
    return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: %s", setting.label.text, message);
}

void spatter_warn(spatter_settings *from, spatter_key key, const char *format, ...)
{
    char message[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    spatter_setting setting = spatter_find_setting(from, key);
    if (setting.value)
        print_warning("%s: %s: %s", from->origin, setting.label.text, message);
    if (setting.text && !(from->warned_flags >> key & 1)) {
        print_warning("%s: %s", setting.label.text, message);
        from->warned_flags |= 1U << key;
    }
}

bool spatter_get_whole_number(const json_t *value, int64_t *number)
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

static ferry_status number_from_key(const spatter_settings *from, spatter_key key,
                                    const json_t *value, int64_t *number)
{
    if (json_is_string(value))
        return spatter_refuse(from, key, "must be a whole number without quotes, not \"%.40s\"",
                              json_string_value(value));
    if (json_is_boolean(value) && keys[key].highest == 1)
        *number = json_is_true(value);
    else if (!spatter_get_whole_number(value, number))
        return spatter_refuse(from, key, "must be a whole number below 2^63");
    if (*number < keys[key].lowest)
        return spatter_refuse(from, key, "must be at least %" PRId64 ", not %" PRId64,
                              keys[key].lowest, *number);
    if (*number > keys[key].highest)
        return spatter_refuse(from, key, "must be at most %" PRId64 ", not %" PRId64,
                              keys[key].highest, *number);
    return FERRY_OK;
}

ferry_status spatter_read_number(const spatter_settings *from, spatter_key key, int64_t *number)
{
    spatter_setting setting = spatter_find_setting(from, key);
    if (!spatter_is_set(setting))
        return FERRY_OK;
    bool is_list = setting.text ? strchr(setting.text, ',') != NULL : json_is_array(setting.value);
    if (is_list && key >= SPATTER_KEY_DELTA && key <= SPATTER_KEY_DELTA_SCATTER)
        return spatter_refuse(from, key, "Spatter 1.x's delta lists are not supported; give one");
    if (setting.value)
        return number_from_key(from, key, setting.value, number);
    if (!*setting.text && key == SPATTER_KEY_SEED)
        *number = from->clock_seed;
    else if (!*setting.text && keys[key].highest == 1)
        *number = 1;
    else
        return (key == SPATTER_KEY_COUNT ? flag_size : flag_integer)(
            from->given, keys[key].flag, keys[key].lowest, keys[key].highest, number);
    return FERRY_OK;
}

ferry_status spatter_read_text(const spatter_settings *from, spatter_key key, const char **text)
{
    spatter_setting setting = spatter_find_setting(from, key);
    if (setting.value && !json_is_string(setting.value))
        return spatter_refuse(from, key, "must be a string");
    if (spatter_is_set(setting))
        *text = setting.text ? setting.text : json_string_value(setting.value);
    return FERRY_OK;
}

static ferry_status check_unused_key(const spatter_settings *from, const char *name,
                                     const json_t *value)
{
    for (spatter_key key = 0; key < SPATTER_KEYS; key++) {
        bool is_legacy = keys[key].legacy_name && !strcmp(name, keys[key].legacy_name);
        if (is_legacy && json_object_get(from->object, keys[key].name))
            print_warning("%s: key \"%s\": ignored, since \"%s\" is there too", from->origin, name,
                          keys[key].name);
        if (is_legacy || !strcmp(name, keys[key].name))
            return FERRY_OK;
    }
    int64_t number;
    bool is_0_or_1 = spatter_get_whole_number(value, &number) && (number == 0 || number == 1);
    const char *reason = "a config has no such key";
    if (!spatter_can_ignore(name, is_0_or_1, &reason))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "key \"%s\": %s", name, reason);
    print_warning("%s: key \"%.40s\": ignored, since %s", from->origin, name, reason);
    return FERRY_OK;
}

ferry_status spatter_check_unused_keys(const spatter_settings *from)
{
    json_t *object = from->object;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        FERRY_TRY(check_unused_key(from, json_object_iter_key(at), json_object_iter_value(at)));
    return FERRY_OK;
}
