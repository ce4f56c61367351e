/* ferry survey */
#include "invoke.h"

#include <math.h>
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
    double least =
        fmax(real_at(result, "bytes") / real_at(device, "ceiling.best"),
             real_at(result, "flops") / real_at(device, is_single ? "peak.f32" : "peak.f64"));
    double share = least / real_at(result, "seconds.median");
    assert_true(fabs(real_at(result, "share_of_roofline") - share) < 1e-6 * share);
}

static void files_are_included_and_large_counts_are_scaled(void **state)
{
    (void)state;
    const char *matrix = write_temporary_text(
        "pair.MTX", "%%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1\n");
    const char *suite = write_temporary_text(
        "mixed.json", "[{\"pattern\": [0, 1], \"count\": 100}, "
                      " {\"kernel\": \"GS\", \"pattern-gather\": [0], \"pattern-scatter\": [1]},"
                      " {\"pattern\": [0], \"delta\": 4096, \"count\": 1000000000000}]");
    outcome run = run_verified(FERRY("survey", suite, matrix, "-bopenmp", "-r1", "--json"));
    assert_int_equal(count_rows(run.results, "stream"), 7);
    assert_int_equal(count_rows(run.results, "scan"), 1);
    assert_int_equal(count_rows(run.results, "peak"), 2);
    assert_int_equal(count_rows(run.results, "polybench"), 5);
    assert_int_equal(json_array_size(run.results), 19);
    for (size_t k = 12; k < 19; k++)
        assert_share_of_roofline(run.document, json_array_get(run.results, k));

    double best_stream_share = 0;
    for (size_t k = 0; k < 7; k++)
        if (real_at(json_array_get(run.results, k), "share_of_ceiling") > best_stream_share)
            best_stream_share = real_at(json_array_get(run.results, k), "share_of_ceiling");
    assert_true(best_stream_share == 1);

    assert_string_equal(text_at(json_array_get(run.results, 8), "case"), "pair");
    assert_int_equal(integer_at(json_array_get(run.results, 8), "details.nnz"), 2);
    json_t *whole = json_array_get(run.results, 9), *scaled = json_array_get(run.results, 11);
    assert_int_equal(integer_at(whole, "details.count"), 100);
    assert_contains(text_at(whole, "note"), "KiB in ");
    assert_contains(text_at(whole, "note"), "% of its speed");
    assert_null(strstr(text_at(whole, "note"), "scaled"));
    assert_string_equal(text_at(scaled, "case"), "mixed:2");
    assert_in_range(integer_at(scaled, "details.count"), 2, 1000000);
    assert_int_equal(integer_at(scaled, "details.scaled_from"), 1000000000000);
    assert_contains(text_at(scaled, "note"), "scaled from 1,000,000,000,000");
}

static void peaks_are_verified_and_give_rooflines(void **state)
{
    (void)state;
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
    assert_contains(run.out, "share of the roofline");
}

static void bad_files_are_found_before_anything_runs(void **state)
{
    (void)state;
    assert_usage_error(FERRY("survey", temporary_path("absent.mtx.gz")), WORDS("absent.mtx.gz"));
    assert_usage_error(FERRY("survey", write_temporary_text("cut.json", "[{")),
                       WORDS("cut.json:1"));
    assert_usage_error(FERRY("survey", write_temporary_text("notes.txt", "")),
                       WORDS("notes.txt", "ending"));
}

static void the_built_in_survey_covers_every_device(void **state)
{
    (void)state;
    if (!full_tests())
        skip();
    outcome run = run_verified(FERRY("survey", "--json"));
    assert_int_equal(count_rows(run.results, "stream"), 7 * device_count());
    assert_int_equal(count_rows(run.results, "spmv"), 3 * device_count());
    assert_int_equal(count_rows(run.results, "spatter"), 5 * device_count());
    assert_int_equal(count_rows(run.results, "polybench"), 5 * device_count());
    for (size_t k = 0; k < json_array_size(run.results); k++)
        assert_true(real_at(json_array_get(run.results, k), "share_of_ceiling") > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_included_and_large_counts_are_scaled),
        cmocka_unit_test(peaks_are_verified_and_give_rooflines),
        cmocka_unit_test(bad_files_are_found_before_anything_runs),
        cmocka_unit_test(the_built_in_survey_covers_every_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
