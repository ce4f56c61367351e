/* The input of Spatter 1.x and 2.0. */
#include "running.h"

#include <stdio.h>
#include <string.h>

TEST(a_suite_of_the_ats5_scripts_runs)
{
    char pattern[4200];
    snprintf(pattern, sizeof pattern, "-pFILE=%s",
             suite_of("[{'kernel': 'Scatter', 'pattern': [5, 6, 7], 'count': 1, 'pattern-size': 2,"
                      "  'local-work-size': 1024, 'atomic-writes': 1, 'strong-scale': 1}]"));
    outcome run = run_verified(SPATTER(pattern, "-q3"));
    assert_null(strstr(run.err, "strong-scale"));
    char id[16], bytes[16], seconds[16], speed[16], more[16];
    assert_int_equal(sscanf(run.out, "%15s %15s %15s %15s %15s", id, bytes, seconds, speed, more),
                     4);
    assert_string_equal(id, "0");
    assert_string_equal(bytes, "16");
}

TEST(legacy_keys_and_flags_keep_their_meanings)
{
    outcome run = run_suite("[{'kernel-name': 'Scatter', 'pattern': [0, 5000], 'runs': 3, "
                            "'random': 9, 'compress': true,"
                            "  'atomic-writes': 1, 'omp-threads': 1, 'shared-memory': 0},"
                            " {'kernel': 'sg', 'pattern-gather': [0], 'pattern-scatter': [1]}]");
    assert_string_equal(run.err, "");
    json_t *first = result_at(run, 0), *second = result_at(run, 1);
    assert_string_equal(text_at(first, "details.kernel"), "scatter");
    assert_list(first, "details.pattern", "[0,904]");
    assert_int_equal(integer_at(first, "runs"), 3);
    assert_int_equal(integer_at(first, "details.seed"), 9);
    assert_true(json_is_true(member(first, "details.atomic_writes")));
    assert_string_equal(text_at(second, "details.kernel"), "gs");
    assert_true(json_is_false(member(second, "details.atomic_writes")));

    run = run_verified(SPATTER_JSON("--kernel-name=SG", "-gUNIFORM:8:1", "-uUNIFORM:8:1", "-R4"));
    assert_string_equal(text_at(result_at(run, 0), "details.kernel"), "gs");
    assert_int_equal(integer_at(result_at(run, 0), "runs"), 4);
    assert_contains(run_suite("[{'pattern': [0], 'runs': 1, 'nruns': 2}]").err,
                    "\"runs\": ignored");
}

TEST(a_negative_delta_runs_as_8)
{
    outcome run = run_suite("[{'pattern': [0], 'delta': -4}]");
    assert_contains(run.err, "config 0: key \"delta\": running with 8, not -4");
    assert_int_equal(integer_at(result_at(run, 0), "details.delta"), 8);
    assert_contains(run_verified(SPATTER("-p0", "-d-4")).err, "running with 8, not -4");
}

TEST(each_quiet_level_hides_one_more_part)
{
    static const char *const flags[] = {"-q0", "-q", "--no-print-header=2", "-q3"};
    static const char *const parts[] = {"Running Spatter", "Run Configurations", "bw(MB/s)"};
    for (int level = 0; level < 4; level++) {
        outcome run = run_verified(SPATTER("-p0", flags[level]));
        for (int part = 0; part < 3; part++)
            assert_int_equal(strstr(run.out, parts[part]) != NULL, part >= level);
    }
}

TEST(what_would_change_the_accesses_is_refused_by_name)
{
    static const char *const flags[][2] = {
        {"-d1,2,3", "delta lists"},
        {"-pUNIFORM:8:0", "stride of 0"},
        {"-pXKP:10", "XKP"},
        {"-pHYDRO:10", "HYDRO"},
        {"--morton=2", "Morton"},
        {"--hilbert=3", "Hilbert"},
        {"--stride=2", "stride kernel"},
        {"-hUNIFORM:8:1", "pattern-scatter"},
    };
    for (size_t k = 0; k < sizeof flags / sizeof *flags; k++)
        assert_usage_error(SPATTER("-p0", flags[k][0]), WORDS(flags[k][1]));
    assert_usage_error(SPATTER("-p0", "-h", "UNIFORM:8:1"), WORDS("pattern-scatter"));
    assert_usage_error(SPATTER("-f", suite_of("[{'pattern': [0], 'delta': [1, 2]}]")),
                       WORDS("config 0: key \"delta\"", "delta lists"));
    assert_usage_error(SPATTER("-f", suite_of("[{'pattern': [0], 'morton': 3}]")),
                       WORDS("config 0: key \"morton\""));
}

TEST(the_rest_gets_a_warning)
{
    outcome run = run_verified(SPATTER("-p0", "--morton=1", "--hilbert=1", "--roblock=2",
                                       "--papi=PAPI_L1_DCM", "--validate", "--verbose",
                                       "--vector-len=4", "--op=ACCUM", "-i", "--cl-platform=a",
                                       "--cl-device=b", "--kernel-file=c"));
    for (const char *const *name =
             WORDS("--morton", "--hilbert", "--roblock", "--papi", "--validate", "--verbose",
                   "--vector-len", "--op", "--interactive", "--cl-platform", "--cl-device",
                   "--kernel-file");
         *name; name++)
        assert_contains(run.err, *name);
}

int main(void)
{
    return run_cases(NULL);
}
