/* The markup of ferry report. */
#include "sample.h"

#include <stdlib.h>
#include <string.h>

static const char *page_of(const char *path)
{
    return run_verified(FERRY("report", path, "-o-")).out;
}

/* From `start` up to `end`; valid until the next call. */
static const char *part_of(const char *page, const char *start, const char *end)
{
    static char *part;
    assert_contains(page, start);
    const char *from = strstr(page, start);
    assert_contains(from, end);
    free(part);
    part = strndup(from, (size_t)(strstr(from, end) - from));
    return part;
}

static void assert_score(const char *page, const char *name, double score)
{
    const char *row = part_of(strstr(page, "<h3>Portability"), name, "\n");
    assert_contains(row, "data-n=\"");
    assert_float_equal(strtod(strstr(row, "data-n=\"") + strlen("data-n=\""), NULL), score, 1e-5);
}

TEST(each_section_shows_its_figures)
{
    const char *page = page_of(SAMPLE);
    static const char *const expected[][2] = {
        {"id=\"summary\"", "Good at: stencils."},
        {"id=\"summary\"", "spmv rmat on cuda:0: y[7] is 3, not 4"},
        {"id=\"summary\"", "1 of 13 timings is noisy"},
        {"id=\"summary\"", "too slow on one thread"},
        {"id=\"roofline\"", "gemm (tuned): 500 GFLOP/s at 62.5 flops per byte"},
        {"id=\"roofline\"", "memory 2,000 GB/s"},
        {"id=\"footprint\"", "read 64 KiB: 800 GB/s"},
        {"id=\"stride\"", "gather stride 8: 10.0 GB/s"},
        {"id=\"spmv\"", "thread-row: 20.0 ms, 1.50 GFLOP/s"},
        {"id=\"spmv\"", "failed"},
        {"id=\"polybench\"", ">10.0×<"},
        {"id=\"side-by-side\"", "20.0 TFLOP/s"},
        {"id=\"side-by-side\"", "25% <small>5.00 TFLOP/s"},
        {"id=\"side-by-side\"", "40% <small>800 GB/s"},
        {"id=\"ranks\"", "rank 2 on node2"},
        {"id=\"results\"", "verified, noisy"},
    };
    for (size_t k = 0; k < sizeof expected / sizeof *expected; k++)
        assert_contains(part_of(page, expected[k][0], "</section>"), expected[k][1]);
    for (const char *const *badge =
             WORDS(">1 failed<", ">12 verified<", ">1 not checked<", ">1 noisy<", ">1 skipped<");
         *badge; badge++)
        assert_contains(part_of(page, "<header>", "</header>"), *badge);
    assert_int_equal(count_in(part_of(page, "id=\"results\"", "</section>"), "\n<tr>"),
                     SAMPLE_RESULTS + 1);
}

TEST(the_score_is_the_harmonic_mean_of_roofline_shares)
{
    const char *page = page_of(SAMPLE);
    assert_contains(page, "architectural efficiency");
    /* 80 of 100 GB/s, and 800 of 2,000. */
    assert_score(page, "stream triad", 2 / (1 / 0.8 + 1 / 0.4));
    /* 0.5 of 1 TFLOP/s, and 5 of 20. */
    assert_score(page, "polybench gemm (tuned)", 2 / (1 / 0.5 + 1 / 0.25));
    assert_score(page, "spmv rmat", 0);
}

TEST(without_ceilings_the_score_is_against_the_fastest_variant)
{
    json_t *document = load_sample(), *naive = json_deep_copy(result_at(document, GEMM_GPU));
    json_object_del(device_at(document, 1), "ceiling");
    set_member(naive, "variant", "\"naive\"");
    scale_times(naive, 2);
    json_array_append_new(member(document, "results"), naive);
    const char *page = page_of(save(document, "bare.json"));
    assert_contains(page, "application efficiency");
    assert_score(page, "polybench gemm (naive)", 2 / (1 / 0.1 + 1 / 0.5));
    assert_score(page, "polybench gemm (tuned)", 1);
}

TEST(machines_stand_side_by_side)
{
    json_t *document = load_sample();
    set_member(member(document, "machine"), "host", "\"other\"");
    scale_times(result_at(document, TRIAD_CPU), 4);
    const char *page =
        run_verified(FERRY("report", SAMPLE, save(document, "other.json"), "-o-")).out;
    assert_contains(page, "<h1>sample and other</h1>");
    assert_int_equal(count_in(part_of(page, "id=\"roofline\"", "</section>"), "<figure>"), 4);
    assert_score(page, "stream triad", 4 / (1 / 0.8 + 1 / 0.4 + 1 / 0.2 + 1 / 0.4));
}

TEST(ceilings_of_many_ranks_are_not_one_devices)
{
    json_t *document = load_sample();
    json_array_clear(member(document, "results"));
    json_object_del(document, "skipped");
    set_member(member(document, "machine"), "ranks", "4");
    set_member(member(device_at(document, 0), "ceiling"), "best", "4e11");
    const char *page =
        run_verified(FERRY("report", save(document, "four.json"), SAMPLE, "-o-")).out;
    assert_contains(page, "<dd>4 ranks</dd>");
    assert_score(page, "stream triad", 2 / (1 / 0.8 + 1 / 0.4));
}

TEST(names_stay_text)
{
    json_t *document = load_sample();
    extend_names(document, "<q>\"q'&q\033\u202c");
    const char *page = page_of(save(document, "<q>.json"));
    assert_contains(page, "triad&#60;q&#62;&#34;q&#39;&#38;q?\?<");
    for (const char *const *raw = WORDS("<q", "q>", "\"q'", "&q", "\033", "\u202c"); *raw; raw++)
        assert_int_equal(count_in(page, *raw), 0);
}

TEST(extreme_figures_still_have_a_place)
{
    json_t *document = load_sample();
    scale_times(result_at(document, GEMM_CPU), 1e-12);
    scale_times(result_at(document, GEMM_NAIVE), 1e10);
    scale_times(result_at(document, LEVEL_L1), 1e-11);
    scale_times(result_at(document, SPMV_AUTO), 0);
    set_member(result_at(document, TRIAD_CPU), "flops", "1e24");
    set_member(result_at(document, TRIAD_GPU), "bytes", "0");
    set_member(device_at(document, 1), "peak", "{\"f32\": 1e-15}");
    const char *body = part_of(page_of(save(document, "extreme.json")), "<body>", "</body>");
    assert_int_equal(count_in(body, "nan") + count_in(body, "inf"), 0);
}

TEST(a_fast_card_has_plain_ticks_and_one_roof_for_like_peaks)
{
    json_t *document = load_sample();
    set_member(device_at(document, 1), "peak", "{\"f32\": 98e12, \"f64\": 99e12}");
    const char *page = page_of(save(document, "fast.json"));
    assert_contains(page, ">peak 99.0 TFLOP/s<");
    assert_contains(page, ">100k<");
}

TEST(an_empty_or_interrupted_run_says_so)
{
    const char *page = page_of(write_temporary_text(
        "empty.json", "{\"format\": 1, \"interrupted\": true, \"results\": []}"));
    assert_contains(page, ">No results<");
    assert_contains(page, "empty.json is incomplete");
    assert_int_equal(count_in(page, "<svg"), 0);
}

TEST(bad_usage_is_refused)
{
    assert_usage_error(FERRY("report", SAMPLE), WORDS("-o FILE.html"));
    assert_usage_error(FERRY("report", "-o-"), WORDS("name a result file"));
    assert_usage_error(FERRY("report", SAMPLE, "-o", temporary_path("absent/page.html")),
                       WORDS("absent/page.html"));
}

int main(void)
{
    return run_cases(NULL);
}
