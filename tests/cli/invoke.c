#include "invoke.h"

#include <ferry/device.h>

#include <stdlib.h>
#include <string.h>

outcome run_expecting(int status, const char *const *words, const char *const *environment)
{
    static program_result latest;
    static json_t *document;
    free_program_result(&latest);
    json_decref(document);
    document = NULL;
    latest = run_program(words, environment);
    if (latest.status != status)
        fail_msg("exit %d instead of %d: %s", latest.status, status, latest.err);
    for (; *words; words++) {
        if (!strcmp(*words, "--json") && !document && (status != 2 || *latest.out)) {
            document = json_loads(latest.out, 0, NULL);
            assert_int_equal(integer_at(document, "format"), 1);
        }
    }
    return (outcome){latest.out, latest.err, document, json_object_get(document, "results")};
}

outcome run_verified(const char *const *words)
{
    outcome run = run_expecting(0, words, NULL);
    for (size_t k = 0; k < json_array_size(run.results); k++) {
        json_t *result = json_array_get(run.results, k);
        assert_true(json_is_true(member(result, "verified")));
        assert_true(*text_at(result, "workload") && *text_at(result, "case"));
        assert_true(*text_at(result, "device") && *text_at(result, "variant"));
        assert_true(real_at(result, "seconds.min") >= 0);
        for (const char *const *key =
                 WORDS("min", "lower_quartile", "median", "upper_quartile", "max");
             key[1]; key++)
            assert_true(real_at(member(result, "seconds"), key[0]) <=
                        real_at(member(result, "seconds"), key[1]));
        assert_true(integer_at(result, "runs") > 0 && integer_at(result, "bytes") > 0);
        assert_true(integer_at(result, "flops") >= 0);
        assert_true(json_is_object(member(result, "details")));
    }
    return run;
}

void assert_usage_error(const char *const *words, const char *const *phrases)
{
    outcome run = run_expecting(2, words, NULL);
    assert_string_equal(run.out, "");
    for (; *phrases; phrases++)
        assert_contains(run.err, *phrases);
}

json_t *member(json_t *object, const char *path)
{
    size_t length = strcspn(path, ".");
    json_t *value = json_object_getn(object, path, length);
    if (!value)
        fail_msg("the JSON lacks \"%s\"", path);
    return path[length] ? member(value, path + length + 1) : value;
}

const char *text_at(json_t *object, const char *path)
{
    assert_true(json_is_string(member(object, path)));
    return json_string_value(member(object, path));
}

int64_t integer_at(json_t *object, const char *path)
{
    assert_true(json_is_integer(member(object, path)));
    return json_integer_value(member(object, path));
}

double real_at(json_t *object, const char *path)
{
    assert_true(json_is_number(member(object, path)));
    return json_number_value(member(object, path));
}

void pretend_small_caches(void)
{
    setenv("HWLOC_SYNTHETIC", "l2:1(size=1048576) l1d:1(size=32768) core:1 pu:1", 1);
}

size_t device_count(void)
{
    size_t count = 0;
    for (int index = 0; ferry_device_at(index); index++)
        count += strcmp(ferry_device_at(index)->backend, "check") != 0;
    return count;
}
