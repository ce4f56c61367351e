/* ferry spmv */
#include "invoke.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/*  2 0 -1 0
 *  0 0  0 0
 *  0 3  0 4  */
static const char *small_matrix(void)
{
    return write_temporary_text("small.mtx", "%%MatrixMarket matrix coordinate real general\n"
                                             "3 4 4\n1 1 2\n1 3 -1\n3 2 3\n3 4 4\n");
}

static void assert_y(const char *path, double first, double second, double third)
{
    char *text = read_whole_file(path, NULL), *rest = text;
    const double expected[] = {first, second, third};
    for (int row = 0; row < 3; row++) {
        double got = strtod(rest, &rest);
        assert_true(isnan(expected[row]) ? isnan(got) : got == expected[row]);
    }
    assert_string_equal(rest, "\n");
    free(text);
}

static void the_defaults_give_the_known_product(void **state)
{
    (void)state;
    const char *output = temporary_path("out.txt");
    outcome run = run_verified(FERRY("spmv", small_matrix(), "--output", output, QUICK, "--json"));
    assert_y(output, 2 - 1.25, 0, 3 * 1.125 + 4 * 1.375);
    json_t *result = json_array_get(run.results, 0);
    assert_string_equal(text_at(result, "case"), "small");
    assert_int_equal(integer_at(result, "details.rows"), 3);
    assert_int_equal(integer_at(result, "details.cols"), 4);
    assert_int_equal(integer_at(result, "details.nnz"), 4);
    assert_int_equal(integer_at(result, "bytes"), 12 * 4 + 4 * 4 + 8 * 4 + 8 * 3);
    assert_int_equal(integer_at(result, "flops"), 8);
}

static void output_is_one_product_however_many_were_timed(void **state)
{
    (void)state;
    const char *x = write_temporary_text("x.txt", "1\n2\n3\n4\n");
    const char *y = write_temporary_text("y.txt", "10\n20\n30\n");
    const char *output = temporary_path("out.txt");
    run_verified(FERRY("spmv", small_matrix(), "--alpha", "2", "--beta", "-0.5", "--x", x, "--y", y,
                       "--output", output, "--device", "all", "--runs", "40", "--no-ceiling"));
    assert_y(output, -7, -10, 29);
}

static void infinities_and_nans_follow_the_serial_loop(void **state)
{
    (void)state;
    const char *x = write_temporary_text("x.txt", "1\n2\ninf\n4\n");
    const char *y = write_temporary_text("y.txt", "1\nnan\n1\n");
    const char *output = temporary_path("out.txt"), *matrix = small_matrix();
    run_verified(FERRY("spmv", matrix, "--x", x, "--y", y, "--output", output, "-ball", QUICK));
    assert_y(output, -INFINITY, 0, 22);
    run_verified(FERRY("spmv", matrix, "--x", x, "--y", y, "--beta", "1", "--output", output,
                       "-ball", QUICK));
    assert_y(output, -INFINITY, NAN, 23);
}

static void every_strategy_runs_on_every_device(void **state)
{
    (void)state;
    const char *no_columns =
        write_temporary_text("none.mtx", "%%MatrixMarket matrix coordinate real general\n1 0 0\n");
    const char *no_rows =
        write_temporary_text("flat.mtx", "%%MatrixMarket matrix coordinate real general\n0 2 0\n");
    outcome run = run_verified(FERRY("spmv", "gen:rmat:9", no_columns, no_rows, "--strategy", "all",
                                     "-ball", QUICK, "--json"));
    size_t rows = json_array_size(run.results), per_strategy = 3 * device_count();
    assert_true(rows % per_strategy == 0 && rows > per_strategy);
    assert_string_equal(text_at(json_array_get(run.results, 0), "case"), "gen:rmat:9");

    char strategy[64];
    snprintf(strategy, sizeof strategy, "%s",
             text_at(json_array_get(run.results, rows - 1), "variant"));
    run = run_verified(FERRY("spmv", "gen:rmat:9", "--strategy", strategy, QUICK, "--json"));
    assert_int_equal(json_array_size(run.results), 1);
    assert_string_equal(text_at(json_array_get(run.results, 0), "variant"), strategy);
}

static void a_matrix_comes_from_standard_input(void **state)
{
    (void)state;
    outcome run =
        run_verified(WORDS("sh", "-c", "\"$0\" spmv - -bserial --no-ceiling \"$2\" <\"$1\"",
                           FERRY_PROGRAM, small_matrix(), "--json"));
    assert_string_equal(text_at(json_array_get(run.results, 0), "case"), "stdin");
    assert_int_equal(integer_at(json_array_get(run.results, 0), "details.nnz"), 4);
}

static void compare_with_table(const char *table, const char *file)
{
    enum { ROWS, COLS, NNZ, SUM, NORM, SCALE = 7, COLUMNS };
    char *cursor = strstr(table, file);
    assert_non_null(cursor);
    cursor += strlen(file);
    double listed[COLUMNS];
    for (int column = 0; column < COLUMNS; column++)
        listed[column] = strtod(cursor, &cursor);

    char path[128];
    snprintf(path, sizeof path, "sparse/%s", file);
    const char *output = temporary_path("out.txt");
    outcome run = run_verified(
        FERRY("spmv", public_data(path), "--output", output, "-bopenmp", QUICK, "--json"));
    json_t *details = member(json_array_get(run.results, 0), "details");
    assert_int_equal(integer_at(details, "rows"), (int64_t)listed[ROWS]);
    assert_int_equal(integer_at(details, "cols"), (int64_t)listed[COLS]);
    assert_int_equal(integer_at(details, "nnz"), (int64_t)listed[NNZ]);

    char *text = read_whole_file(output, NULL), *rest = text;
    double sum = 0, squares = 0;
    for (int row = 0; row < (int)listed[ROWS]; row++) {
        double value = strtod(rest, &rest);
        sum += value;
        squares += value * value;
    }
    assert_string_equal(rest, "\n");
    free(text);
    assert_true(fabs(sum - listed[SUM]) <= 1e-12 * listed[SCALE]);
    assert_true(fabs(sqrt(squares) - listed[NORM]) <= 1e-12 * listed[SCALE]);
}

static void public_matrices_give_their_listed_products(void **state)
{
    (void)state;
    char *table = read_whole_file(public_data("sparse/expected.tsv"), NULL);
    for (const char *const *file =
             WORDS("matrices/bcsstk13.mtx.gz", "matrices/lp_e226.mtx.gz", "matrices/arrow.mtx.gz",
                   "matrices/plskz362_fromRB.mtx.gz", "matrices/rajat01.mtx.gz");
         *file; file++)
        compare_with_table(table, *file);
    free(table);
}

static void bad_input_is_refused_before_anything_runs(void **state)
{
    (void)state;
    const char *good = small_matrix(), *two = write_temporary_text("two.txt", "1\n2\n");
    const char *bad = write_temporary_text(
        "bad.mtx", "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 x 1\n");
    assert_usage_error(FERRY("spmv"), WORDS("needs a matrix"));
    assert_usage_error(FERRY("spmv", good, temporary_path("absent.mtx")), WORDS("absent.mtx"));
    assert_usage_error(FERRY("spmv", good, bad), WORDS("bad.mtx:3"));
    assert_usage_error(FERRY("spmv", good, "gen:spiral:3"), WORDS("spiral"));
    assert_usage_error(FERRY("spmv", good, "gen:banded:40"), WORDS("gen:banded:40"));
    assert_usage_error(FERRY("spmv", good, "--x", two), WORDS("two.txt"));
    assert_usage_error(FERRY("spmv", good, "--y", two), WORDS("two.txt"));
    assert_usage_error(FERRY("spmv", good, "--alpha", "1,5"), WORDS("--alpha", "1,5"));
    assert_usage_error(FERRY("spmv", good, "--beta", "nan"), WORDS("--beta"));
    assert_usage_error(FERRY("spmv", good, "--strategy", "best"), WORDS("'best'", "auto"));
    assert_usage_error(FERRY("spmv", good, good, "--output", two), WORDS("--output"));
    assert_usage_error(FERRY("spmv", good, "--output", temporary_path("absent/y")),
                       WORDS("absent/y"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_give_the_known_product),
        cmocka_unit_test(output_is_one_product_however_many_were_timed),
        cmocka_unit_test(infinities_and_nans_follow_the_serial_loop),
        cmocka_unit_test(every_strategy_runs_on_every_device),
        cmocka_unit_test(a_matrix_comes_from_standard_input),
        cmocka_unit_test(public_matrices_give_their_listed_products),
        cmocka_unit_test(bad_input_is_refused_before_anything_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
