/* What the commands accept as a result file, and what they say of the rest. */
#include "sample.h"

#include <stdlib.h>
#include <string.h>

static void assert_keys_within(json_t *written, json_t *sample)
{
    for (void *at = json_object_iter(written); at; at = json_object_iter_next(written, at))
        if (strcmp(json_object_iter_key(at), "noisy") != 0)
            assert_keys_within(json_object_iter_value(at),
                               member(sample, json_object_iter_key(at)));
}

TEST(todays_files_are_like_the_sample_and_are_read)
{
    const char *path = temporary_path("today.json.gz");
    outcome run =
        run_verified(FERRY("stream", "--size=99", "-bserial", QUICK, "--json", "--results", path));
    json_t *sample = load_sample();
    json_t *later = json_load_file(SAMPLE_WITH_LIMITS, 0, NULL);
    json_object_update_missing(member(sample, "machine"), member(later, "machine"));
    json_decref(later);
    json_object_clear(member(run.document, "machine.environment"));
    assert_keys_within(run.document, sample);
    assert_keys_within(device_at(run.document, 0), device_at(sample, 0));
    json_object_del(result_at(run.document, 0), "details");
    assert_keys_within(result_at(run.document, 0), result_at(sample, TRIAD_CPU));
    json_decref(sample);

    assert_int_equal(count_in(run_verified(FERRY("export", path)).out, ",verified,"), 7);
    assert_contains(run_verified(FERRY("compare", path, path)).out, "7 same.");
    assert_contains(run_verified(FERRY("report", path, "-o-")).out, "All 7 results verified");
}

TEST(the_first_releases_files_compare_with_todays)
{
    const char *path = temporary_path("now.json");
    run_verified(FERRY("stream", "--size=1000", "-bopenmp", QUICK, "--results", path));
    json_t *old = load_sample(), *triad = result_at(old, TRIAD_CPU);
    set_member(triad, "details", "{\"size\": 1000}");
    set_member(triad, "bytes", "24000");
    set_member(triad, "flops", "2000");
    scale_times(triad, 1000);
    outcome run = run_verified(FERRY("compare", save(old, "then.json"), path, "--allow-missing"));
    assert_contains(run.out, "; 1 faster, 6 new");
    assert_null(strstr(run.out, "sized for"));
}

TEST(limits_cards_and_circumstances_are_shown)
{
    const char *rows = run_verified(FERRY("export", SAMPLE_WITH_LIMITS)).out;
    assert_contains(rows, ",40000000,6000000,4e+12,6e+11,0.4,");
    assert_contains(rows, ",\"L2\",32000000,8e+12,0.4\n");
    assert_contains(rows, ",4000,27000000000,,2.7e+13,,");
    const char *page = run_verified(FERRY("report", SAMPLE_WITH_LIMITS, "-o-")).out;
    for (const char *const *words = WORDS(
             "\"bad\">1 warning<", "\"plain\">All 4 results verified<", ">40%</td><td>L2<",
             ">90%</td><td>peak<", "&#39;&#60;q&#62;.json&#39;", "bound spread, on processors 0-15",
             "OMP_PROC_BIND", "aabbccddeeff", "ECC on · throttled by heat", "f64 on tensor cores",
             "Plain doubles reach 15.0 TFLOP/s", "load-512MiB: 400 ns");
         *words; words++)
        assert_contains(page, *words);
}

TEST(a_file_needs_few_members_and_may_have_more)
{
    const char *path = write_temporary_text(
        "least.json",
        "\xef\xbb\xbf{\"format\": 1, \"later\": [1],\r\n\t\"results\": [{\"workload\": \"mine\", "
        "\"case\": \"a\", \"device\": \"d\", \"verified\": true, \"later\": {},\r\n"
        "\"seconds\": {\"min\": 1, \"median\": 2, \"max\": 3}}]}\r\n\r\n");
    assert_contains(run_verified(FERRY("export", path)).out, ",verified,false,,1,,2,,3,");
    assert_contains(run_verified(FERRY("compare", path, path)).out, "1 same.");
    assert_contains(run_verified(FERRY("report", path, "-o-")).out, ">2.00 s<");
}

TEST(a_file_that_is_not_results_is_named)
{
    static const char *const cases[][2] = {
        {"", "it is empty"},
        {"{\"format\": 1,\n\"results\": [", "bad.json:2:"},
        {"{\"format\": 1, \"format\": 1}", "duplicate object key"},
        {"[]", "not Ferry's results"},
        {"{\"format\": 2}", "needs a later Ferry"},
        {"{\"format\": 1}", "results is missing"},
        {"{\"format\": 1, \"results\": [3]}", "results[0] must be an object"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_usage_error(FERRY("export", write_temporary_text("bad.json", cases[k][0])),
                           WORDS("bad.json", cases[k][1]));
    assert_usage_error(FERRY("compare", SAMPLE, temporary_path("absent.json")),
                       WORDS("absent.json"));
}

TEST(a_bad_member_is_named)
{
    static const char *const cases[][3] = {
        {"case", "7", "results[3].case must be a string"},
        {"verified", "\"yes\"", "results[3].verified must be true, false or null"},
        {"bytes", "-1", "results[3].bytes is -1"},
        {"runs", "2.5", "results[3].runs must be a whole number"},
        {"seconds", "{\"min\": 2, \"median\": 1, \"max\": 3}", "min <= median <= max"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        json_t *document = load_sample();
        set_member(result_at(document, 3), cases[k][0], cases[k][1]);
        assert_usage_error(FERRY("report", save(document, "bad.json"), "-o-"), WORDS(cases[k][2]));
    }
}

TEST(output_never_replaces_the_results)
{
    const char *path = save(load_sample(), "kept.json");
    assert_usage_error(FERRY("report", path, "-o", path), WORDS("would replace"));
    assert_usage_error(FERRY("export", path, "-o", path), WORDS("would replace"));
    char *text = read_whole_file(path, NULL);
    assert_contains(text, "\"format\": 1");
    free(text);
}

int main(void)
{
    return run_cases(NULL);
}
