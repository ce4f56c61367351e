/* Public Matrix Market files, against the products that SciPy computes from them. */
#include "checks.h"

#include "io/matrix_market.h"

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
    double sum = 0, squares = 0, nonzeros = 0;
    for (ferry_index row = 0; row < matrix.rows; row++) {
        double y = 0;
        for (int64_t i = matrix.row_offsets[row]; i < matrix.row_offsets[row + 1]; i++) {
            y += matrix.values[i] * (1 + matrix.columns[i] % 7 / 8.0);
            nonzeros += matrix.values[i] != 0;
        }
        sum += y;
        squares += y * y;
    }
    assert_figure(cells, ROWS, (double)matrix.rows, 0);
    assert_figure(cells, COLS, (double)matrix.cols, 0);
    assert_figure(cells, ENTRIES, (double)matrix.entries, 0);
    assert_figure(cells, NONZEROS, nonzeros, 0);
    double tolerance = 1e-12 * strtod(cells[SCALE], NULL);
    assert_figure(cells, SUM_Y, sum, tolerance);
    assert_figure(cells, NORM_Y, sqrt(squares), tolerance);
    ferry_matrix_free(&matrix);
}

static void check_file(char *const *cells)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "sparse/%s", cells[FILE_NAME]);
    const char *path = public_data(name);
    ferry_matrix matrix;
    if (strcmp(cells[KIND], "reject") == 0) {
        assert_refused(ferry_read_matrix_market(path, NO_LIMIT, &matrix), FERRY_ERROR_FILE, path);
        assert_true(strtol(ferry_error() + strlen(path) + 1, NULL, 10) > 0);
    } else if (strstr(cells[KIND], "complex")) {
        assert_refused(ferry_read_matrix_market(path, NO_LIMIT, &matrix), FERRY_ERROR_FILE,
                       "complex values are not supported");
    } else {
        check_product(path, cells);
    }
}

static void every_listed_file_gives_its_values_or_is_refused(void **state)
{
    (void)state;
    char *table = read_whole_file(public_data("sparse/expected.tsv"), NULL), *rest = table;
    int checked = 0;
    while (rest && *rest) {
        char *line = strsep(&rest, "\n"), *cells[COLUMN_COUNT];
        for (int column = 0; column < COLUMN_COUNT; column++)
            cells[column] = strsep(&line, "\t");
        if (cells[KIND] && strstr(cells[FILE_NAME], ".mtx")) {
            check_file(cells);
            checked++;
        }
    }
    free(table);
    assert_true(checked >= 85);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_listed_file_gives_its_values_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
