/* spmv, with the rows shared among the ranks. */
#include "launching.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 23, MOST_COLS = 31 };

/* Small integers, so that sums are exact in any order. The first row is full. */
static int entry_at(int row, int column)
{
    return row == 0 || (3 * row + column) % 5 == 0 ? 1 + (row + 2 * column) % 7 : 0;
}

static const char *write_matrix(int cols)
{
    int entries = 0;
    for (int k = 0; k < ROWS * cols; k++)
        entries += entry_at(k / cols, k % cols) != 0;
    const char *path = temporary_path("a.mtx");
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file, "%%%%MatrixMarket matrix coordinate real general\n%d %d %d\n", ROWS, cols,
            entries);
    for (int k = 0; k < ROWS * cols; k++)
        if (entry_at(k / cols, k % cols))
            fprintf(file, "%d %d %d\n", k / cols + 1, k % cols + 1, entry_at(k / cols, k % cols));
    assert_int_equal(fclose(file), 0);
    return path;
}

/* 1, 2, and so on. */
static const char *write_counting(const char *name, int count)
{
    char text[4 * MOST_COLS], *end = text;
    for (int k = 1; k <= count; k++)
        end += sprintf(end, "%d\n", k);
    return write_temporary_text(name, text);
}

TEST(products_equal_those_worked_out_here)
{
    static const struct {
        int ranks, cols;
        const char *type;
    } runs[] = {{1, ROWS, "f64"}, {2, MOST_COLS, "f32"}, {3, ROWS, "f64"}, {5, 4, "f64"}};
    for (size_t k = 0; k < sizeof runs / sizeof *runs; k++) {
        int cols = runs[k].cols;
        outcome run = run_verified(FERRY_MPI(runs[k].ranks, "spmv", write_matrix(cols), "--type",
                                             runs[k].type, "--alpha", "2", "--beta", "3", "--x",
                                             write_counting("x.txt", cols), "--y",
                                             write_counting("y.txt", ROWS), "--output",
                                             temporary_path("out.txt"), SERIAL, "--json"));
        assert_int_equal(integer_at(json_array_get(run.results, 0), "details.rows"), ROWS);
        char *text = read_whole_file(temporary_path("out.txt"), NULL), *next = text;
        assert_int_equal(occurrences(text, "\n"), ROWS);
        for (int row = 0; row < ROWS; row++) {
            int expected = 3 * (row + 1);
            for (int column = 0; column < cols; column++)
                expected += 2 * entry_at(row, column) * (column + 1);
            assert_true(strtod(next, &next) == expected);
        }
        free(text);
        assert_int_equal(remove(temporary_path("out.txt")), 0);
    }
}

#define GENERATED "spmv", "gen:stencil27:7", "gen:rmat:9", "--type", "c64", SERIAL, "--json"

TEST(generated_matrices_have_the_totals_of_one_process)
{
    json_t *alone = json_incref(run_verified(FERRY(GENERATED)).results);
    outcome run = run_verified(FERRY_MPI(3, GENERATED));
    assert_int_equal(json_array_size(run.results), 2);
    for (size_t k = 0; k < 2; k++)
        for (const char *const *key =
                 WORDS("bytes", "flops", "details.rows", "details.cols", "details.nnz");
             *key; key++)
            assert_int_equal(integer_at(json_array_get(run.results, k), *key),
                             integer_at(json_array_get(alone, k), *key));
    json_decref(alone);
}

TEST(more_ranks_than_rows_work)
{
    const char *matrix = write_temporary_text(
        "small.mtx", "%%MatrixMarket matrix coordinate real general\n2 2 3\n1 1 1\n1 2 8\n2 1 4\n");
    outcome run = run_verified(FERRY_MPI(3, "spmv", matrix, "--strategy", "all", "--output",
                                         temporary_path("small.txt"), SERIAL));
    assert_contains(run.out, "2 by 2, 3 entries");
    char *text = read_whole_file(temporary_path("small.txt"), NULL);
    assert_string_equal(text, "10\n4\n");
    free(text);
}
