/* ferry spmv on every public matrix, against the products that SciPy computes. */
#include "invoke.h"

#include <ferry/device.h>

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    double rows, cols, entries, sum, norm, imaginary_sum, real_norm, scale;
} listing;

static void compare_product(const char *path, const listing *listed, bool is_complex,
                            const char *device)
{
    const char *output = temporary_path("out.txt");
    outcome run =
        run_verified(FERRY("spmv", path, "--output", output, "-b", device, QUICK, "--json"));
    json_t *details = member(json_array_get(run.results, 0), "details");
    assert_string_equal(text_at(details, "type"), is_complex ? "c64" : "f64");
    assert_int_equal(integer_at(details, "rows"), (int64_t)listed->rows);
    assert_int_equal(integer_at(details, "cols"), (int64_t)listed->cols);
    assert_int_equal(integer_at(details, "nnz"), (int64_t)listed->entries);

    char *text = read_whole_file(output, NULL), *rest = text;
    double sums[2] = {0, 0}, squares = 0;
    for (int row = 0; row < (int)listed->rows; row++) {
        for (int part = 0; part <= is_complex; part++) {
            double value = strtod(rest, &rest);
            sums[part] += value;
            squares += value * value;
        }
        assert_int_equal(*rest++, '\n');
    }
    assert_string_equal(rest, "");
    free(text);
    double tolerance = 1e-12 * listed->scale;
    if (!(fabs(sums[0] - listed->sum) <= tolerance &&
          fabs(sums[1] - listed->imaginary_sum) <= tolerance &&
          fabs(sqrt(squares) - listed->norm) <= tolerance))
        fail_msg("%s on %s: sum %.17g%+.17gi, norm %.17g", path, device, sums[0], sums[1],
                 sqrt(squares));
}

static void check_row(char *row)
{
    const char *file = strsep(&row, "\t");
    char name[PATH_MAX], path[PATH_MAX];
    snprintf(name, sizeof name, "sparse/%s", file);
    snprintf(path, sizeof path, "%s", public_data(name));
    if (strstr(row, "\treject\t")) {
        assert_usage_error(FERRY("spmv", path, "-bopenmp"), WORDS(file));
        return;
    }
    listing l;
    double *cells[] = {&l.rows, &l.cols,          &l.entries,   &l.sum,
                       &l.norm, &l.imaginary_sum, &l.real_norm, &l.scale};
    for (size_t k = 0; k < sizeof cells / sizeof *cells; k++)
        *cells[k] = strtod(row, &row);
    bool is_complex = strstr(row, " complex ");
    if (!full_tests()) {
        compare_product(path, &l, is_complex, "openmp");
        return;
    }
    const ferry_device *device;
    for (int index = 0; (device = ferry_device_at(index)); index++)
        if (strcmp(device->backend, "check") != 0)
            compare_product(path, &l, is_complex, device->name);
}

TEST(every_listed_file_gives_its_product_or_is_refused)
{
    char *table = read_whole_file(public_data("sparse/expected.tsv"), NULL);
    char *rest = strchr(table, '\n') + 1;
    int rows = 0;
    for (; rest && *rest; rows++)
        check_row(strsep(&rest, "\n"));
    free(table);
    assert_true(rows > 0);
}

int main(void)
{
    if (!has_public_data())
        return EXIT_SKIPPED;
    return run_cases(NULL);
}
