#include "members.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double least_number = 1e-15, most_seconds = 1e9, most_count = 1e15, most_amount = 1e24;

static double most_of(saved_kind kind)
{
    return kind == SAVED_SECONDS ? most_seconds : kind == SAVED_COUNT ? most_count : most_amount;
}

bool saved_is_plausible(double number, saved_kind kind)
{
    return number == 0 || (number >= least_number && number <= most_of(kind));
}

static ferry_status require_type(const char *key, bool has_it, const char *type)
{
    return has_it ? FERRY_OK : ferry_fail(FERRY_ERROR_FILE, ".%s must be %s", key, type);
}

static ferry_status read_number(const json_t *value, const saved_member *member, double *number)
{
    FERRY_TRY(require_type(member->key, json_is_number(value), "a number"));
    *number = json_number_value(value);
    if (!saved_is_plausible(*number, member->kind))
        return ferry_fail(FERRY_ERROR_FILE, ".%s is %g, and must be 0 or from %g to %g",
                          member->key, *number, least_number, most_of(member->kind));
    *number = fabs(*number); /* of -0 */
    return require_type(member->key, member->kind != SAVED_COUNT || *number == floor(*number),
                        "a whole number");
}

static ferry_status read_value(json_t *value, const saved_member *member, void *place)
{
    switch (member->kind) {
    case SAVED_TEXT:
        *(const char **)place = json_string_value(value);
        return require_type(member->key, json_is_string(value), "a string");
    case SAVED_SWITCH:
        *(bool *)place = json_is_true(value);
        return require_type(member->key, json_is_boolean(value), "true or false");
    case SAVED_ANSWER:
        *(saved_answer *)place = json_is_true(value) ? SAVED_YES : SAVED_NO;
        return require_type(member->key, json_is_boolean(value), "true or false");
    case SAVED_OBJECT:
        *(json_t **)place = value;
        return require_type(member->key, json_is_object(value), "an object");
    case SAVED_LIST:
        *(json_t **)place = value;
        return require_type(member->key, json_is_array(value), "a list");
    default:
        return read_number(value, member, place);
    }
}

static ferry_status find_value(const json_t *object, const char *key, json_t **value)
{
    for (const char *rest = key;; object = *value) {
        size_t length = strcspn(rest, ".");
        *value = json_object_getn(object, rest, length);
        rest += length;
        if (!*rest++ || !*value || json_is_null(*value))
            return FERRY_OK;
        if (!json_is_object(*value))
            return ferry_fail(FERRY_ERROR_FILE, ".%.*s must be an object", (int)(rest - 1 - key),
                              key);
    }
}

ferry_status saved_read_members(const json_t *object, const saved_member *members, void *into)
{
    for (const saved_member *each = members; each->key; each++) {
        void *place = (char *)into + each->offset;
        json_t *value;
        FERRY_TRY(find_value(object, each->key, &value));
        if (value && !json_is_null(value))
            FERRY_TRY(read_value(value, each, place));
        else if (each->is_required)
            return ferry_fail(FERRY_ERROR_FILE, ".%s is missing", each->key);
        else if (each->kind == SAVED_TEXT)
            *(const char **)place = "";
    }
    return FERRY_OK;
}

ferry_status saved_read_list(const json_t *list, const char *key, saved_item_reader *read,
                             size_t bytes, void **items, size_t *count)
{
    *items = calloc(json_array_size(list) + 1, bytes);
    if (!*items)
        return ferry_fail(FERRY_ERROR_MEMORY, ".%s: the host is out of memory", key);
    for (size_t k = 0; k < json_array_size(list); k++) {
        const json_t *object = json_array_get(list, k);
        if (!json_is_object(object))
            return ferry_fail(FERRY_ERROR_FILE, ".%s[%zu] must be an object", key, k);
        *count = k + 1;
        ferry_status status = read(object, (char *)*items + k * bytes);
        if (status != FERRY_OK)
            return ferry_fail(status, ".%s[%zu]%s", key, k, ferry_error());
    }
    return FERRY_OK;
}
