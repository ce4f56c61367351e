/* ferry survey */
#include "invoke.h"

#include <string.h>

static size_t count_rows(json_t *results, const char *workload)
{
    size_t count = 0;
    for (size_t k = 0; k < json_array_size(results); k++)
        count += !strcmp(text_at(json_array_get(results, k), "workload"), workload);
    return count;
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
    assert_int_equal(json_array_size(run.results), 12);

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
    for (size_t k = 0; k < json_array_size(run.results); k++)
        assert_true(real_at(json_array_get(run.results, k), "share_of_ceiling") > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_included_and_large_counts_are_scaled),
        cmocka_unit_test(bad_files_are_found_before_anything_runs),
        cmocka_unit_test(the_built_in_survey_covers_every_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
