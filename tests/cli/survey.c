/* ferry survey */
#include "invoke.h"
#include "support/cases.h"

#include <ferry/sparse.h>

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t count_rows(json_t *results, const char *workload)
{
    size_t count = 0;
    for (size_t k = 0; k < json_array_size(results); k++)
        count += !strcmp(text_at(json_array_get(results, k), "workload"), workload);
    return count;
}

static void assert_share_of_roofline(json_t *document, json_t *result)
{
    json_t *device = json_array_get(member(document, "machine.devices"), 0);
    bool is_single = !strcmp(text_at(result, "case"), "f32");
    double least = real_at(result, "flops") / real_at(result, "limits.peak");
    assert_true(real_at(result, "limits.peak") <=
                real_at(device, is_single ? "peak.f32" : "peak.f64"));
    if (json_object_get(result, "bytes_per_second"))
        least = fmax(least, real_at(result, "bytes") / real_at(result, "limits.ceiling"));
    else
        assert_string_equal(text_at(result, "workload"), "peak");
    double share = least / real_at(result, "seconds.median");
    assert_true(fabs(real_at(result, "share_of_roofline") - share) < 1e-6 * share);
}

/* The `index`-th result of a workload. */
static json_t *row_of(json_t *results, const char *workload, size_t index)
{
    for (size_t k = 0; k < json_array_size(results); k++)
        if (!strcmp(text_at(json_array_get(results, k), "workload"), workload) && !index--)
            return json_array_get(results, k);
    fail_msg("too few results of %s", workload);
    return NULL;
}

TEST(files_are_included_and_large_counts_are_scaled)
{
    const char *matrix = write_temporary_text(
        "pair.MTX", "%%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1\n");
    const char *suite = write_temporary_text(
        "mixed.json", "[{\"pattern\": [0, 1], \"count\": 100}, "
                      " {\"kernel\": \"GS\", \"pattern-gather\": [0], \"pattern-scatter\": [1]},"
                      " {\"pattern\": [0], \"delta\": 4096, \"count\": 1000000000000}]");
    outcome run =
        run_verified(FERRY("survey", suite, matrix, "-bopenmp", "--seconds=1", "-r1", "--json"));
    assert_int_equal(count_rows(run.results, "stream"), 7);
    assert_int_equal(count_rows(run.results, "spmv"), 1);
    assert_int_equal(count_rows(run.results, "spatter"), 3);
    assert_int_equal(count_rows(run.results, "copies"), 0);
    for (size_t k = 0; k < 2; k++)
        assert_share_of_roofline(run.document, row_of(run.results, "peak", k));
    for (size_t k = 0; k < 4; k++)
        assert_share_of_roofline(run.document, row_of(run.results, "polybench", k));

    for (size_t k = 0; k < 7; k++)
        assert_true(real_at(row_of(run.results, "stream", k), "share_of_ceiling") <= 1 + 1e-6);

    assert_string_equal(text_at(row_of(run.results, "spmv", 0), "case"), "pair");
    assert_int_equal(integer_at(row_of(run.results, "spmv", 0), "details.nnz"), 2);
    json_t *whole = row_of(run.results, "spatter", 0), *scaled = row_of(run.results, "spatter", 2);
    assert_int_equal(integer_at(whole, "details.count"), 100);
    assert_contains(text_at(whole, "note"), "KiB in ");
    assert_null(strstr(text_at(whole, "note"), "scaled"));
    assert_string_equal(text_at(scaled, "case"), "mixed:2");
    assert_in_range(integer_at(scaled, "details.count"), 2, 1000000);
    assert_int_equal(integer_at(scaled, "details.scaled_from"), 1000000000000);
    assert_contains(text_at(scaled, "note"), "scaled from 1,000,000,000,000");
}

static void assert_same_case(json_t *one, json_t *other)
{
    for (const char *const *key = WORDS("workload", "case", "variant", "bytes", "flops"); *key;
         key++)
        assert_true(json_equal(member(one, *key), member(other, *key)));
}

TEST(a_brief_survey_repeats_its_cases_and_ends_with_findings)
{
    const char *path = temporary_path("brief.json");
    outcome run = run_verified(FERRY("survey", "-bserial", "--seconds=1", "--results", path));
    for (const char *const *words = WORDS("\nspmv       stencil27 ", "\npolybench  gemm ",
                                          "  memory  ", "memory latency", " back to back");
         *words; words++)
        assert_contains(run.out, *words);
    assert_null(strstr(run.out, "\nlevels "));
    assert_null(strstr(run.out, "copies"));

    json_t *first = json_load_file(path, 0, NULL);
    assert_true(*text_at(first, "machine.host"));
    assert_true(json_is_array(member(first, "findings")));
    run = run_verified(FERRY("survey", "-bserial", "--seconds=1", QUICK, "--json"));
    assert_int_equal(json_array_size(member(first, "results")), json_array_size(run.results));
    for (size_t k = 0; k < json_array_size(run.results); k++)
        assert_same_case(json_array_get(member(first, "results"), k),
                         json_array_get(run.results, k));
    json_decref(first);
}

/* What the charts of a report need, for each device. */
static void assert_usual_cases(json_t *results, size_t devices)
{
    assert_int_equal(count_rows(results, "stream"), 7 * devices);
    assert_int_equal(count_rows(results, "launch"), 3 * devices);
    assert_int_equal(count_rows(results, "spmv"), 12 * devices);
    assert_int_equal(count_rows(results, "cg"), devices);
    assert_int_equal(count_rows(results, "spatter"), 11 * devices);
    assert_int_equal(count_rows(results, "polybench"), 10 * devices);
    assert_string_equal(text_at(row_of(results, "spmv", 0), "details.strategy"), "auto");
    assert_string_equal(text_at(row_of(results, "spmv", 1), "details.strategy"), "thread-row");
    assert_contains(text_at(row_of(results, "spmv", 0), "details.source"), "gen:stencil27:");
    assert_string_equal(text_at(row_of(results, "polybench", 0), "variant"), "naive");
    assert_string_equal(text_at(row_of(results, "polybench", 1), "variant"), "tuned");
    assert_true(json_equal(member(row_of(results, "polybench", 0), "details.sizes"),
                           member(row_of(results, "polybench", 1), "details.sizes")));
}

TEST(a_long_survey_has_every_strategy_and_more_cases)
{
    outcome run =
        run_verified(FERRY("survey", "-bopenmp", "--long", "--seconds=1", "-r1", "--json"));
    size_t strategies = 0;
    while (ferry_spmv_strategy_at((int)strategies))
        strategies++;
    assert_int_equal(count_rows(run.results, "spmv"), 3 * strategies);
    assert_int_equal(count_rows(run.results, "spatter"), 15);
    assert_int_equal(count_rows(run.results, "polybench"), 24);
    assert_true(count_rows(run.results, "levels") > 20);
}

TEST(peaks_are_verified_and_give_rooflines)
{
    outcome run = run_verified(FERRY("peak", "-bcheck", "-r1", "--json"));
    assert_string_equal(text_at(json_array_get(run.results, 2), "variant"), "tile");
    json_t *device = json_array_get(member(run.document, "machine.devices"), 0);
    assert_true(real_at(device, "peak.f32") > 0 && real_at(device, "peak.f64") > 0);
    run = run_expecting(1, WORDS(FAULTY_PROGRAM, "peak", "-bserial", "-r1"),
                        WORDS("FAULT=peak-short"));
    assert_contains(run.err, "multiply-adds, not");
    assert_null(strstr(run.out, "in f32"));
    assert_contains(run.out, "GFLOP/s in f64");
    run = run_verified(FERRY("polybench", "mvt", "--set=N=9", "--type=f32", "-bserial", "-r1"));
    assert_contains(run.out, "GFLOP/s in f32\n");
    assert_contains(run.out, "against the peak");
}

TEST(workloads_can_be_picked)
{
    outcome run = run_verified(FERRY("survey", "-bserial", "--only=launch,scan,sort", "--skip=sort",
                                     "--seconds=1", QUICK, "--json"));
    assert_int_equal(json_array_size(run.results), 4);
    assert_int_equal(count_rows(run.results, "scan"), 1);
    assert_usage_error(FERRY("survey", "--only=copies", "-bserial"), WORDS("has a case"));
    assert_usage_error(FERRY("survey", "--only=scan,soak"), WORDS("--only", "'soak'"));
    assert_usage_error(FERRY("survey", "--skip=scan,"), WORDS("--skip", "''"));
    assert_usage_error(FERRY("survey", "--only=scan", "--skip=scan"), WORDS("no workload"));
    assert_usage_error(FERRY("survey", "--only=scan", "gen:stencil7:3"), WORDS("is for spmv"));
}

/* One thread on two cores earns a warning. */
static const char *on_a_terminal(const char *flag)
{
    char command[PATH_MAX + 128];
    snprintf(command, sizeof command,
             "'%s' survey -bserial,openmp --only=launch,peak -r1 %s 2>/dev/null", FERRY_PROGRAM,
             flag);
    return run_expecting(0, WORDS("script", "-qec", command, "/dev/null"),
                         WORDS("OMP_NUM_THREADS=1", "HWLOC_SYNTHETIC=core:2 pu:1"))
        .out;
}

TEST(a_terminal_gets_one_screen_unless_it_asks_for_more)
{
    const char *screen = on_a_terminal("");
    assert_contains(screen, "openmp  FEWER THREADS THAN CORES: 1 on 2");
    assert_contains(screen, "10 results verified, 0 of them noisy; 1 warning.");
    assert_null(strstr(screen, "workload"));
    int lines = 0;
    for (const char *end; (end = strchr(screen, '\r')); screen = end + 2, lines++)
        assert_in_range(end - screen, 0, 80);
    assert_in_range(lines, 8, 23);
    assert_contains(on_a_terminal("--verbose"), "\npeak ");
}

TEST(bad_files_are_found_before_anything_runs)
{
    assert_usage_error(FERRY("survey", temporary_path("absent.mtx.gz")), WORDS("absent.mtx.gz"));
    assert_usage_error(FERRY("survey", write_temporary_text("cut.json", "[{")),
                       WORDS("cut.json:1"));
    assert_usage_error(FERRY("survey", write_temporary_text("notes.txt", "")),
                       WORDS("notes.txt", "ending"));
    assert_usage_error(FERRY("survey", "--seconds", "0"), WORDS("--seconds", "at least 1"));
    assert_usage_error(FERRY("survey", "--seconds", "ten"), WORDS("--seconds", "ten"));
}

TEST(the_built_in_survey_covers_every_device)
{
    if (!full_tests())
        skip_because("it is one of the full tests");
    unsetenv("HWLOC_SYNTHETIC");
    outcome run = run_verified(FERRY("survey", "--json"));
    assert_usual_cases(run.results, device_count());
    for (size_t k = 0; k < json_array_size(run.results); k++) {
        json_t *result = json_array_get(run.results, k);
        bool is_limit =
            strstr("levels latency numa launch copies peak", text_at(result, "workload"));
        assert_true(is_limit || real_at(result, "share_of_ceiling") > 0);
    }
}

int main(void)
{
    pretend_small_caches();
    return run_cases(NULL);
}
