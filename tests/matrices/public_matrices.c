/* Public matrix files, against the products that SciPy computes from them. */
#include "checks.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The columns of expected.tsv. */
enum {
    FILE_NAME,
    ROWS,
    COLS,
    ENTRIES,
    SUM_Y,
    NORM_Y,
    SUM_IMAGINARY_Y,
    NORM_REAL_Y,
    SCALE,
    NONZEROS,
    KIND,
    COLUMN_COUNT
};

static void assert_figure(char *const *cells, int column, double value, double tolerance)
{
    if (!(fabs(value - strtod(cells[column], NULL)) <= tolerance))
        fail_msg("%s: %.17g instead of %s", cells[FILE_NAME], value, cells[column]);
}

static void check_product(const char *path, char *const *cells)
{
    ferry_matrix matrix = read_matrix(path);
    assert_int_equal(matrix.is_complex, strstr(cells[KIND], "complex") != NULL);
    double sum = 0, imaginary_sum = 0, squares = 0, imaginary_squares = 0, nonzeros = 0;
    for (ferry_index row = 0; row < matrix.rows; row++) {
        double y = 0, imaginary_y = 0;
        for (int64_t i = matrix.row_offsets[row]; i < matrix.row_offsets[row + 1]; i++) {
            double real = matrix.values[matrix.is_complex ? 2 * i : i];
            double imaginary = matrix.is_complex ? matrix.values[2 * i + 1] : 0;
            double x = 1 + matrix.columns[i] % 7 / 8.0;
            y += real * x;
            imaginary_y += imaginary * x;
            nonzeros += real != 0 || imaginary != 0;
        }
        sum += y;
        imaginary_sum += imaginary_y;
        squares += y * y;
        imaginary_squares += imaginary_y * imaginary_y;
    }
    assert_figure(cells, ROWS, (double)matrix.rows, 0);
    assert_figure(cells, COLS, (double)matrix.cols, 0);
    assert_figure(cells, ENTRIES, (double)matrix.entries, 0);
    assert_figure(cells, NONZEROS, nonzeros, 0);
    double tolerance = 1e-12 * strtod(cells[SCALE], NULL);
    assert_figure(cells, SUM_Y, sum, tolerance);
    assert_figure(cells, SUM_IMAGINARY_Y, imaginary_sum, tolerance);
    assert_figure(cells, NORM_REAL_Y, sqrt(squares), tolerance);
    assert_figure(cells, NORM_Y, sqrt(squares + imaginary_squares), tolerance);
    ferry_matrix_free(&matrix);
}

static void check_file(char *const *cells)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "sparse/%s", cells[FILE_NAME]);
    const char *path = public_data(name);
    ferry_matrix matrix;
    if (strcmp(cells[KIND], "reject") == 0) {
        assert_refused(try_matrix(path, NULL, NO_LIMIT, &matrix), FERRY_ERROR_FILE, path);
        assert_true(strtol(ferry_error() + strlen(path) + 1, NULL, 10) > 0);
    } else {
        check_product(path, cells);
    }
}

TEST(every_listed_file_gives_its_values_or_is_refused)
{
    char *table = read_whole_file(public_data("sparse/expected.tsv"), NULL), *rest = table;
    int checked = 0;
    while (rest && *rest) {
        char *line = strsep(&rest, "\n"), *cells[COLUMN_COUNT];
        for (int column = 0; column < COLUMN_COUNT; column++)
            cells[column] = strsep(&line, "\t");
        if (cells[KIND] && strcmp(cells[FILE_NAME], "file") != 0) {
            check_file(cells);
            checked++;
        }
    }
    free(table);
    assert_true(checked >= 90);
}

static void assert_rewritten_alike(const char *name, const char *ending)
{
    char relative[128], copy[32];
    snprintf(relative, sizeof relative, "sparse/format-cases/spmv-acc-layouts/%s.%s", name, ending);
    snprintf(copy, sizeof copy, "copy.%s", ending);
    ferry_matrix matrix = read_matrix(public_data(relative));
    assert_ok(ferry_matrix_write(temporary_path(copy), NULL, &matrix));
    ferry_matrix_free(&matrix);
    size_t their_bytes, our_bytes;
    char *theirs = read_whole_file(public_data(relative), &their_bytes);
    char *ours = read_whole_file(temporary_path(copy), &our_bytes);
    assert_int_equal(our_bytes, their_bytes);
    assert_memory_equal(ours, theirs, their_bytes);
    free(theirs);
    free(ours);
}

TEST(binary_files_are_written_byte_for_byte)
{
    assert_rewritten_alike("lp_e226", "bin");
    assert_rewritten_alike("lp_e226", "bin2");
    assert_rewritten_alike("n3c4-b4", "bin2");
    assert_rewritten_alike("Ragusa16", "bin2");
}

int main(void)
{
    if (!has_public_data())
        return EXIT_SKIPPED;
    return run_cases(NULL);
}
