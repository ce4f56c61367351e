#include "saved_result.h"

#include <string.h>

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

const char *saved_type(const saved_result *result)
{
    return *saved_detail_text(result, "type") ? saved_detail_text(result, "type") : "f64";
}

bool saved_is_of(const saved_result *result, const char *workload)
{
    return !strcmp(result->workload, workload);
}

short_text saved_count_units(const saved_device *device)
{
    return format_text("%s %s%s", format_count((int64_t)device->compute_units).text,
                       strcmp(device->device_class, "cpu") ? "compute unit" : "thread",
                       device->compute_units == 1 ? "" : "s");
}

const char *saved_driver(const saved_device *device)
{
    return *device->card.driver ? device->card.driver : device->driver;
}
