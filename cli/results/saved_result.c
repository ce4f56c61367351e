#include "saved_result.h"

#include "members.h"

const char *saved_check_name(saved_check check)
{
    static const char *const names[] = {"verified", "unchecked", "failed", "skipped"};
    return names[check];
}

double saved_detail(const saved_result *result, const char *key)
{
    double number = json_number_value(json_object_get(result->details, key));
    return saved_is_plausible(number, SAVED_AMOUNT) ? number : 0;
}

const char *saved_detail_text(const saved_result *result, const char *key)
{
    const char *text = json_string_value(json_object_get(result->details, key));
    return text ? text : "";
}
