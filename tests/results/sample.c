#include "sample.h"

#include <string.h>

json_t *load_sample(void)
{
    json_t *document = json_load_file(SAMPLE, 0, NULL);
    assert_int_equal(json_array_size(member(document, "results")), SAMPLE_RESULTS);
    return document;
}

json_t *result_at(json_t *document, size_t place)
{
    return json_array_get(member(document, "results"), place);
}

json_t *device_at(json_t *document, size_t place)
{
    return json_array_get(member(document, "machine.devices"), place);
}

void set_member(json_t *object, const char *key, const char *json)
{
    assert_int_equal(json_object_set_new(object, key, json_loads(json, JSON_DECODE_ANY, NULL)), 0);
}

void scale_times(json_t *result, double factor)
{
    json_t *seconds = member(result, "seconds");
    for (const char *const *key = WORDS("min", "lower_quartile", "median", "upper_quartile", "max");
         *key; key++)
        json_object_set_new(seconds, *key, json_real(real_at(seconds, *key) * factor));
}

void extend_names(json_t *document, const char *ending)
{
    for (const char *const *key =
             WORDS("host", "system", "compiler", "version", "date", "name", "model", "driver",
                   "target", "device", "case", "note", "error", "reason", "text", "slowest_host",
                   "type", "kernel", "access");
         *key; key++) {
        const char *text = json_string_value(json_object_get(document, *key));
        if (text)
            json_object_set_new(document, *key, json_sprintf("%s%s", text, ending));
    }
    for (size_t k = 0; k < json_array_size(document); k++)
        extend_names(json_array_get(document, k), ending);
    for (void *at = json_object_iter(document); at; at = json_object_iter_next(document, at))
        extend_names(json_object_iter_value(at), ending);
}

const char *save(json_t *document, const char *name)
{
    const char *path = temporary_path(name);
    assert_int_equal(json_dump_file(document, path, 0), 0);
    json_decref(document);
    return path;
}

size_t count_in(const char *text, const char *words)
{
    size_t count = 0;
    for (; (text = strstr(text, words)); text++)
        count++;
    return count;
}
