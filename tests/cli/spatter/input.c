/* Spatter 2.1's flags and suites, good and bad. */
#include "running.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TEST(keys_have_their_defaults_and_meanings)
{
    outcome run = run_suite("[{'pattern': [3, 1]},"
                            " {'name': 'mine', 'kernel': 'ScAtTeR', 'pattern': 'UNIFORM:8:4:NR',"
                            "  'pattern-size': 5, 'boundary': 10, 'count': 1e2, 'nruns': 3},"
                            " {'pattern': [1354166666, 1354166667], 'delta': 0}]");
    assert_string_equal(run.err, "");
    json_t *plain = result_at(run, 0), *full = result_at(run, 1);
    assert_string_equal(text_at(plain, "case"), "suite:0");
    assert_string_equal(text_at(plain, "details.kernel"), "gather");
    assert_int_equal(integer_at(plain, "details.count"), 1024);
    assert_int_equal(integer_at(plain, "details.delta"), 8);
    assert_int_equal(integer_at(plain, "runs"), 10);
    assert_list(plain, "details.pattern", "[3,1]");

    assert_string_equal(text_at(full, "case"), "mine");
    assert_string_equal(text_at(full, "details.kernel"), "scatter");
    assert_int_equal(integer_at(full, "details.delta"), 32);
    assert_int_equal(integer_at(full, "bytes"), 8 * 5 * 100);
    assert_int_equal(integer_at(full, "runs"), 3);
    assert_list(full, "details.pattern", "[0,4,8,2,6]");

    /* Three configs have the automatic boundary 1354166666. */
    assert_list(result_at(run, 2), "details.pattern", "[0,1]");
}

TEST(flags_override_the_suite)
{
    const char *suite = suite_of("[{'pattern': 'UNIFORM:1025:1:NR', 'count': 1e18, 'nruns': 9},"
                                 " {'pattern': [7], 'delta': 2}]");
    json_t *result = result_at(run_verified(SPATTER_JSON("-f", suite, "-l5", "-r3", "-d4")), 0);
    assert_int_equal(integer_at(result, "details.count"), 5);
    assert_int_equal(integer_at(result, "details.delta"), 4);
    assert_int_equal(integer_at(result, "runs"), 3);
    assert_null(json_object_get(member(result, "details"), "pattern"));

    result = result_at(
        run_verified(SPATTER_JSON("-f", suite, "-l5", "-pUNIFORM:2:3:NR", "-kscatter")), 1);
    assert_string_equal(text_at(result, "details.kernel"), "scatter");
    assert_list(result, "details.pattern", "[0,3]");
    assert_int_equal(integer_at(result, "details.delta"), 6);
}

TEST(flags_take_every_spelling_and_the_last_value)
{
    outcome run = run_verified(SPATTER_JSON("-pUNIFORM:4:2:NR", "-p", "1,2", "-l9", "--cou=5",
                                            "--ker", "Scatter", "--v=0", "--n=x", "-s", "7"));
    assert_string_equal(run.err, "");
    json_t *result = result_at(run, 0);
    assert_list(result, "details.pattern", "[1,2]");
    assert_string_equal(text_at(result, "case"), "x");
    assert_string_equal(text_at(result, "details.kernel"), "scatter");
    assert_int_equal(integer_at(result, "details.count"), 5);
    assert_int_equal(integer_at(result, "details.delta"), 8);
    assert_int_equal(integer_at(result, "details.seed"), 7);
    assert_true(integer_at(result_at(run_verified(SPATTER_JSON("-p0", "-s")), 0), "details.seed") >
                1000000000);
}

TEST(the_dense_buffer_follows_the_inner_pattern)
{
    outcome run = run_verified(
        SPATTER("-kmultiscatter", "-p5", "-u0,0,0,0,0,0,0,0", "-w100000", "-l100000", "-v3"));
    assert_contains(run.out, "Dense Array Size: 800000\t");
}

TEST(the_launch_shape_is_honoured)
{
    outcome run = run_verified(SPATTER_JSON("-pUNIFORM:8:1", "--variant=lanes", "-z96", "-m4096"));
    assert_string_equal(run.err, "");
    assert_int_equal(integer_at(result_at(run, 0), "details.team_size"), 96);
    assert_int_equal(integer_at(result_at(run, 0), "details.scratch_bytes"), 4096);
    assert_contains(run_verified(SPATTER("-p0", "--variant=lanes", "-z5000")).err, "with 1024");
    assert_usage_error(SPATTER("-p0", "--variant=lanes", "-m999999999"), WORDS("shared-memory"));

    const char *const *three = WORDS("OMP_NUM_THREADS=3");
    run = run_expecting(0, SPATTER_JSON("-p0", "-bopenmp", "-t2", "--dense-buffers"), three);
    assert_string_equal(run.err, "");
    assert_int_equal(integer_at(result_at(run, 0), "details.teams"), 2);
    run =
        run_expecting(0, SPATTER("-p0", "-bopenmp", "-t9", "-v2", "--atomic-thread-fence"), three);
    assert_contains(run.err, "running with 3 on openmp, not 9");
    assert_contains(run.out, "'threads': 3}");
}

TEST(every_variant_keeps_the_rules_of_the_check_device)
{
    for (const char *const *variant = WORDS("loop", "streams", "lanes"); *variant; variant++)
        run_verified(
            SPATTER("-bcheck", "--suite=stream", "-d3", "-l9", "-r1", "--variant", *variant));
}

static bool is_atomic(const char *const *words)
{
    return json_is_true(member(result_at(run_verified(words), 0), "details.atomic_writes"));
}

TEST(atomic_writes_apply_on_a_cpu)
{
    assert_true(
        is_atomic(SPATTER_JSON("-bopenmp", "-kscatter", "-p0,0", "-d0", "--atomic-writes")));
    assert_true(is_atomic(SPATTER_JSON("-kscatter", "-p0", "--atomic-writes=1")));
    assert_false(is_atomic(SPATTER_JSON("-kscatter", "-p0", "--atomic-writes", "0")));
}

TEST(whatever_is_changed_or_ignored_gets_a_warning)
{
    outcome run =
        run_suite("[{'pattern': [0], 'count': 1, 'count': 2}, {'pattern': [0], 'cuont': 5},"
                  " {'pattern': 'LAPLACIAN:1:1:9', 'delta': 5}]");
    assert_contains(run.err, "duplicate object key");
    assert_contains(run.err, "config 1: key \"cuont\": ignored");
    assert_contains(run.err, "config 2: key \"delta\": running with 1, not 5");
    assert_int_equal(integer_at(result_at(run, 0), "details.count"), 2);
    assert_int_equal(integer_at(result_at(run, 2), "details.delta"), 1);
    assert_contains(run_suite("[]").err, "no configs");

    static const char *const cases[][2] = {
        {"-pUNIFORM:4:2:NR", "--delta: running with 8, not 3"},
        {"-g1", "--pattern-gather: has no effect"},
        {"-y1", "--delta-scatter: has no effect"},
        {"--atomic-writes", "--atomic-writes: has no effect"},
        {"-z64", "local-work-size\": has no effect"},
        {"-m64", "shared-memory\": has no effect"},
        {"-t2", "running with 1 on serial"},
        {"-o1", "--op: ignored"},
        {"stray", "'stray': ignored"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_contains(run_verified(SPATTER("-p0", "-d3", cases[k][0])).err, cases[k][1]);
    run = run_verified(SPATTER("-kgs", "-g0", "-u0", "-w2", "-s1"));
    assert_contains(run.err, "--wrap: has no effect");
    assert_contains(run.err, "--random: has no effect");
}

TEST(a_suite_reads_the_same_however_it_is_saved)
{
    outcome run = run_suite("\xef\xbb\xbf[\r\n\t{'pattern': [4, 2]}\r\n]\r\n\r\n");
    assert_list(result_at(run, 0), "details.pattern", "[4,2]");
    const char *script = "gzip <\"$1\" | \"$0\" spatter -bserial -f - --no-ceiling \"$2\"";
    run = run_verified(
        WORDS("sh", "-c", script, FERRY_PROGRAM, suite_of("[{'pattern': [4, 2]}]"), "--json"));
    assert_list(result_at(run, 0), "details.pattern", "[4,2]");
    assert_usage_error(SPATTER("-f", write_temporary("wide.json", "\xff\xfe[\0]\0", 6)),
                       WORDS("wide.json", "UTF-16"));
}

TEST(an_index_is_any_whole_number)
{
    outcome run = run_suite("[{'pattern': [ 9\n, 2.0, -0, 1e1 ]}]");
    assert_list(result_at(run, 0), "details.pattern", "[9,2,0,10]");
}

TEST(a_bad_config_stops_the_suite_before_it_starts)
{
    static const char *const cases[][2] = {
        {"7", "must be an object"},
        {"{}", "\"pattern\": is missing"},
        {"{'pattern': []}", "\"pattern\": must be"},
        {"{'pattern': 5}", "\"pattern\": must be"},
        {"{'pattern': [0, -1]}", "\"pattern\": entry 1"},
        {"{'pattern': [2.7]}", "\"pattern\": entry 0"},
        {"{'pattern': 'UNIFORM:4x:2'}", "\"pattern\": '4x'"},
        {"{'pattern': 'UNIFORM:1000000000000000:1'}", "memory"},
        {"{'pattern': [0], 'name': 5}", "\"name\""},
        {"{'pattern': [0], 'kernel': 'smear'}", "\"kernel\": 'smear'"},
        {"{'kernel': 'GS', 'pattern-gather': [0]}", "\"pattern-scatter\": is missing"},
        {"{'kernel': 'gs', 'pattern-gather': [0], 'pattern-scatter': [0, 1]}", "has 2 entries"},
        {"{'kernel': 'multigather', 'pattern': [0], 'pattern-gather': [1]}", "index 1 is past"},
        {"{'kernel': 'multiscatter', 'pattern': [0], 'pattern-scatter': [1]}", "index 1 is past"},
        {"{'pattern': [0], 'count': '5'}", "\"count\": must be a whole number without quotes"},
        {"{'pattern': [0], 'count': 0}", "\"count\": must be at least 1"},
        {"{'pattern': [0], 'wrap': 0}", "\"wrap\""},
        {"{'pattern': [0, 1], 'wrap': 1e18}", "\"wrap\""},
        {"{'pattern': [0], 'nruns': 1e9}", "\"nruns\": must be at most"},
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
        assert_usage_error(SPATTER("-f", suite_of(text)),
                           WORDS("suite.json:", "config 1: ", cases[k][1]));
    }
}

TEST(a_bad_file_is_named)
{
    assert_usage_error(SPATTER("-f", temporary_path("absent.json")), WORDS("absent.json"));
    assert_usage_error(SPATTER("-f", temporary_path(".")), WORDS("directory"));
    static const char *const cases[][3] = {
        {"", "suite.json: ", "it is empty"},
        {"{'pattern': [0]}", "suite.json: ", "an array of configs"},
        {"[\n{'pattern': [0],}]", "suite.json:2:17: ", "no trailing comma"},
        {"[\n{'pattern': [0]},\r\n\n]", "suite.json:2:17: ", "no trailing comma"},
        {"[\n// gathers\n]", "suite.json:2:1: ", "no comments"},
        {"[{'pattern': }]", "suite.json:1:14: ", "not valid JSON"},
        {"[{'name': '\\u0000'}]", "suite.json:1:18: ", "a null character"},
        {"[{'pattern': [1 2]}]", "suite.json:1:17: not valid JSON", "in: [{\"pattern\": [1 2"},
        {"[{'count': 18446744073709551616}]", "suite.json:1:31: a number overflows", "\"count\""},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_usage_error(SPATTER("-f", suite_of(cases[k][0])), WORDS(cases[k][1], cases[k][2]));
    assert_usage_error(SPATTER("-f", suite_of("[]"), "-l1e6"), WORDS("--count", "1e6"));
}

TEST(a_bad_flag_is_named)
{
    static const char *const cases[][2] = {
        {"-l1e6", "--count"},
        {"-l0", "--count"},
        {"-d5x", "--delta"},
        {"-d4611686018427387904", "overflows"},
        {"-pUNIFORM:4x:2y", "--pattern: '4x'"},
        {"-p1,2:junk", "--pattern"},
        {"-pLAPLACIAN:70:1:2", "overflow"},
        {"-j2", "--pattern-size"},
        {"-kgs", "--pattern-gather: is missing"},
        {"-v-1", "--verbosity"},
        {"-t0", "--omp-threads"},
        {"--atomic-writes=2", "--atomic-writes"},
        {"--variant=x", "--variant"},
        {"--suite=x", "--suite"},
        {"--pat=0", "ambiguous"},
        {"-babacus", "abacus"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_usage_error(SPATTER("-p0", cases[k][0]), WORDS(cases[k][1]));
    assert_usage_error(FERRY("spatter"), WORDS("--pattern", "-f"));
    assert_usage_error(SPATTER("-fa.json", "-pFILE=b.json"), WORDS("only one"));
}

int main(void)
{
    return run_cases(NULL);
}
