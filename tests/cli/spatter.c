/* ferry spatter */
#include "invoke.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Writes a suite, with single quotes standing for double ones. */
static const char *suite_of(const char *text)
{
    char json[1024];
    assert_true(snprintf(json, sizeof json, "%s", text) < (int)sizeof json);
    for (char *quote; (quote = strchr(json, '\''));)
        *quote = '"';
    return write_temporary_text("suite.json", json);
}

static outcome run_suite(const char *text)
{
    return run_verified(
        FERRY("spatter", "-f", suite_of(text), "-bserial", "--no-ceiling", "--json"));
}

static void assert_pattern(json_t *result, const char *expected)
{
    char *text = json_dumps(member(result, "details.pattern"), JSON_COMPACT);
    assert_string_equal(text, expected);
    free(text);
}

static void keys_have_their_defaults_and_meanings(void **state)
{
    (void)state;
    outcome run = run_suite("[{'pattern': [3, 1]},"
                            " {'name': 'mine', 'kernel': 'ScAtTeR', 'pattern': 'UNIFORM:8:4:NR',"
                            "  'pattern-size': 5, 'boundary': 10, 'count': 1e2, 'nruns': 3},"
                            " {'pattern': [1354166666, 1354166667], 'delta': 0}]");
    assert_string_equal(run.err, "");
    json_t *plain = json_array_get(run.results, 0), *full = json_array_get(run.results, 1);
    assert_string_equal(text_at(plain, "case"), "suite:0");
    assert_string_equal(text_at(plain, "details.kernel"), "gather");
    assert_int_equal(integer_at(plain, "details.count"), 1024);
    assert_int_equal(integer_at(plain, "details.delta"), 8);
    assert_int_equal(integer_at(plain, "runs"), 10);
    assert_pattern(plain, "[3,1]");

    assert_string_equal(text_at(full, "case"), "mine");
    assert_string_equal(text_at(full, "details.kernel"), "scatter");
    assert_int_equal(integer_at(full, "details.delta"), 32);
    assert_int_equal(integer_at(full, "bytes"), 8 * 5 * 100);
    assert_int_equal(integer_at(full, "runs"), 3);
    assert_pattern(full, "[0,4,8,2,6]");

    /* Three configs have the automatic boundary 1354166666. */
    assert_pattern(json_array_get(run.results, 2), "[0,1]");
}

static void flags_override_the_suite(void **state)
{
    (void)state;
    const char *suite = suite_of("[{'pattern': 'UNIFORM:1025:1', 'count': 1e18, 'nruns': 9}]");
    outcome run =
        run_verified(FERRY("spatter", "-f", suite, "-l5", "-r3", "--no-ceiling", "--json"));
    json_t *result = json_array_get(run.results, 0);
    assert_int_equal(integer_at(result, "details.count"), 5);
    assert_int_equal(integer_at(result, "runs"), 3);
    assert_null(json_object_get(member(result, "details"), "pattern"));
}

static void whatever_is_changed_or_ignored_gets_a_warning(void **state)
{
    (void)state;
    outcome run = run_suite("[{'pattern': [0], 'delta': -4}, {'pattern': [0], 'cuont': 5},"
                            " {'pattern': 'LAPLACIAN:1:1:9', 'delta': 5}]");
    assert_contains(run.err, "config 0: key \"delta\": running with 8, not -4");
    assert_contains(run.err, "config 1: key \"cuont\"");
    assert_contains(run.err, "config 2: key \"delta\": running with 1, not 5");
    assert_int_equal(integer_at(json_array_get(run.results, 0), "details.delta"), 8);
    assert_int_equal(integer_at(json_array_get(run.results, 2), "details.delta"), 1);
    assert_contains(run_suite("[]").err, "no configs");
}

static void a_suite_saved_on_windows_reads_the_same(void **state)
{
    (void)state;
    outcome run = run_suite("\xef\xbb\xbf[\r\n\t{'pattern': [4, 2]}\r\n]\r\n\r\n");
    assert_pattern(json_array_get(run.results, 0), "[4,2]");
}

static json_int_t pick(uint64_t *seed, const int *choices, size_t count)
{
    return choices[random_below(seed, (int64_t)count)];
}

#define PICK(seed, ...) \
    pick(seed, (const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}) / sizeof(int))

static void both_variants_verify_at_awkward_shapes_on_every_device(void **state)
{
    (void)state;
    size_t configs = full_tests() ? 400 : 60;
    uint64_t seed = 1;
    json_t *suite = json_array();
    for (size_t k = 0; k < configs; k++) {
        json_t *pattern = json_array();
        /* Some OpenCL drivers compile a kernel again for each team size. */
        json_int_t length =
            full_tests() ? PICK(&seed, 1, 3, 8, 129, 257, 1500) : PICK(&seed, 3, 255);
        json_int_t team_size = full_tests() ? PICK(&seed, 0, 1, 3, 127, 5000) : PICK(&seed, 0, 127);
        for (json_int_t j = 0; j < length; j++)
            json_array_append_new(pattern, json_integer(random_below(&seed, 2 * length)));
        json_int_t count = PICK(&seed, 1, 100, 1001, 6007), delta = PICK(&seed, 0, 1, 7, 600);
        json_array_append_new(suite, json_pack("{s:s, s:o, s:I, s:I, s:I, s:I}", "kernel",
                                               k % 2 ? "gather" : "scatter", "pattern", pattern,
                                               "count", count, "delta", delta, "wrap",
                                               PICK(&seed, 1, 2, 7, 1000000), "local-work-size",
                                               team_size));
    }
    const char *path = temporary_path("shapes.json");
    assert_int_equal(json_dump_file(suite, path, 0), 0);
    json_decref(suite);
    for (const char *const *variant = WORDS("blocks", "lanes"); *variant; variant++) {
        outcome run = run_verified(FERRY("spatter", "-f", path, "--variant", *variant, "-ball",
                                         "-r1", "--no-ceiling", "--json"));
        assert_int_equal(json_array_size(run.results), configs * device_count());
        assert_string_equal(text_at(json_array_get(run.results, 0), "variant"), *variant);
    }
}

static void a_public_trace_runs(void **state)
{
    (void)state;
    const char *suite = public_data("spatter/spatter-patterns/GT/app-traces/lulesh.json");
    outcome run = run_verified(FERRY("spatter", "-f", suite, "-l", "1000", QUICK, "--json"));
    assert_int_equal(json_array_size(run.results), 12);
    assert_contains(run.err, "negative");
}

static void a_bad_config_stops_the_suite_before_it_starts(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"7", "must be an object"},
        {"{}", "\"pattern\": is missing"},
        {"{'pattern': []}", "\"pattern\": must be"},
        {"{'pattern': [0, -1]}", "\"pattern\": entry 1"},
        {"{'pattern': [2.7]}", "\"pattern\": entry 0"},
        {"{'pattern': 'UNIFORM:4x:2'}", "\"pattern\": '4x'"},
        {"{'pattern': 'UNIFORM:1000000000000000:1'}", "memory"},
        {"{'pattern': [0], 'name': 5}", "\"name\""},
        {"{'pattern': [0], 'kernel': 'smear'}", "\"kernel\": 'smear'"},
        {"{'kernel': 'GS'}", "gs is not supported"},
        {"{'kernel': 'MultiGather'}", "multigather is not supported"},
        {"{'kernel': 'multiscatter'}", "multiscatter is not supported"},
        {"{'pattern': [0], 'count': '5'}", "\"count\": must be a whole number without quotes"},
        {"{'pattern': [0], 'count': 0}", "\"count\": must be at least 1"},
        {"{'pattern': [0], 'wrap': 0}", "\"wrap\""},
        {"{'pattern': [0], 'nruns': 1e9}", "\"nruns\": must be at most"},
        {"{'pattern': [0], 'delta': [1, 2]}", "\"delta\""},
        {"{'pattern': [0], 'pattern-size': 2}", "\"pattern-size\""},
        {"{'pattern': [0], 'delta': 4611686018427387904, 'count': 5}", "overflows"},
        {"{'pattern': [0], 'delta': 1152921504606846976, 'count': 17}", "overflows"},
        {"{'pattern': [0, 1], 'delta': 0, 'count': 1e18}", "\"count\""},
        {"{'pattern': [9e18], 'boundary': 9.1e18}", "overflows"},
        {"{'pattern': [0], 'count': 1e14}", "of memory"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        char text[256];
        snprintf(text, sizeof text, "[{'pattern': [0]}, %s]", cases[k][0]);
        assert_usage_error(FERRY("spatter", "-bserial", "-f", suite_of(text)),
                           WORDS("suite.json: config 1: ", cases[k][1]));
    }
}

static void a_bad_file_or_flag_is_named(void **state)
{
    (void)state;
    assert_usage_error(FERRY("spatter"), WORDS("-f"));
    assert_usage_error(FERRY("spatter", "-f", temporary_path("absent.json")), WORDS("absent.json"));
    assert_usage_error(FERRY("spatter", "-f", temporary_path(".")), WORDS("directory"));
    assert_usage_error(FERRY("spatter", "-f", suite_of("")), WORDS("suite.json:1"));
    assert_usage_error(FERRY("spatter", "-f", suite_of("[\n{'pattern': [0],}]")),
                       WORDS("suite.json:2"));
    assert_usage_error(FERRY("spatter", "-f", suite_of("{'pattern': [0]}")), WORDS("array"));
    assert_usage_error(FERRY("spatter", "-f", suite_of("[]"), "-l1e6"), WORDS("--count", "1e6"));
    assert_usage_error(FERRY("spatter", "-f", suite_of("[]"), "--variant=x"), WORDS("--variant"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_have_their_defaults_and_meanings),
        cmocka_unit_test(flags_override_the_suite),
        cmocka_unit_test(whatever_is_changed_or_ignored_gets_a_warning),
        cmocka_unit_test(a_suite_saved_on_windows_reads_the_same),
        cmocka_unit_test(both_variants_verify_at_awkward_shapes_on_every_device),
        cmocka_unit_test(a_public_trace_runs),
        cmocka_unit_test(a_bad_config_stops_the_suite_before_it_starts),
        cmocka_unit_test(a_bad_file_or_flag_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
