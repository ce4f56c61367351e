/* What a row's share counts, what it is held against, and that every output agrees on it. */
#include "invoke.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static json_t *only_result(const char *const *words)
{
    outcome run = run_verified(words);
    assert_int_equal(json_array_size(run.results), 1);
    return json_array_get(run.results, 0);
}

/* The pattern and the dense slot have 64 bytes each. */
TEST(a_stride_moves_whole_lines_or_sectors)
{
    json_t *result =
        only_result(FERRY("spatter", "-pUNIFORM:8:8:NR", "-l1K", "-r1", "-bserial", "--json"));
    assert_int_equal(integer_at(result, "bytes"), 8 * 8 * 1024);
    assert_int_equal(integer_at(result, "limits.moved_bytes"), 64 * 8 * 1024 + 64 + 4 * 64);
    assert_string_equal(text_at(result, "limits.level"), "L2");
    assert_true(real_at(result, "details.share_of_level") == real_at(result, "share_of_ceiling"));

    result = only_result(
        FERRY("spatter", "-kscatter", "-pUNIFORM:8:8:NR", "-l16", "-r1", "-bcheck", "--json"));
    assert_int_equal(integer_at(result, "limits.moved_bytes"), 2 * 32 * 8 * 16 + 128);
}

TEST(a_product_moves_its_plans_bytes)
{
    enum { ROWS = 20 * 20 * 20 };
    json_t *result =
        only_result(FERRY("spmv", "gen:stencil27:20", "-r1", "-bserial", "--json", "--transpose"));
    int64_t entries = integer_at(result, "details.nnz");
    assert_in_range(integer_at(result, "limits.moved_bytes") - 16 * ROWS, 8 * entries,
                    11 * entries);
    assert_int_equal(integer_at(result, "bytes"), 12 * entries + 4 * (ROWS + 1) + 16 * ROWS);
    result = only_result(
        FERRY("spmv", "gen:stencil27:20", "-r1", "-bcheck", "--json", "--strategy=thread-row"));
    assert_int_equal(integer_at(result, "limits.moved_bytes"), integer_at(result, "bytes"));
}

/* On this clock every run takes a second, so a ceiling is the bytes of its largest sweep, and a
 * case that moves more must pass it. */
TEST(a_case_beyond_its_ceiling_is_marked_and_never_becomes_it)
{
    outcome run = run_expecting(0, WORDS(FAULTY_PROGRAM, "scan", "--size=128K", "-bcheck", "-r1"),
                                WORDS("TIMES=1"));
    assert_contains(run.out, "%* memory");
    assert_contains(run.out, "* The case was faster than every measurement of its limit");
}

static double number_after(const char *text, const char *start)
{
    assert_contains(text, start);
    return strtod(strstr(text, start) + strlen(start), NULL);
}

TEST(table_json_csv_and_page_agree)
{
    const char *path = temporary_path("shares.json");
    outcome run = run_verified(FERRY("polybench", "syrk", "--set=NI=64,NJ=64", "--variant=tuned",
                                     "-r3", "-bserial", "--results", path));
    json_t *document = json_load_file(path, 0, NULL),
           *result = json_array_get(member(document, "results"), 0);
    assert_int_equal(2 * integer_at(result, "limits.needed_flops"), integer_at(result, "flops"));
    double seconds = real_at(result, "seconds.median"),
           share = real_at(result, "share_of_roofline");
    double of_ceiling =
        real_at(result, "limits.moved_bytes") / seconds / real_at(result, "limits.ceiling");
    double of_peak =
        real_at(result, "limits.needed_flops") / seconds / real_at(result, "limits.peak");
    assert_true(fabs(real_at(result, "share_of_ceiling") / of_ceiling - 1) < 1e-6);
    assert_true(fabs(share / fmax(of_ceiling, of_peak) - 1) < 1e-6);

    char cell[32];
    snprintf(cell, sizeof cell, " %.0f%%", round(100 * share));
    assert_contains(run.out, cell);
    assert_contains(run.out, of_peak > of_ceiling ? " peak  " : " L2  ");
    const char *row = run_verified(FERRY("export", path)).out;
    assert_true(fabs(strtod(strrchr(row, ',') + 1, NULL) / share - 1) < 1e-6);
    const char *cells = strstr(run_verified(FERRY("report", path, "-o-")).out, "<td>tuned</td>");
    for (int k = 0; k < 3; k++) /* the time, GB/s and GFLOP/s */
        cells = strstr(cells + 1, "data-n") + 1;
    assert_true(fabs(number_after(cells, "data-n=\"") / share - 1) < 1e-4);
    json_decref(document);
}

int main(void)
{
    pretend_small_caches();
    return run_cases(NULL);
}
