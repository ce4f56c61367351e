/* ferry spmv in each type and operation, and at the ends of each type's range. */
#include "invoke.h"

#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SIDE = 40 };

/* Small whole numbers, so that every type computes exactly. */
static double complex draw(uint64_t *seed, bool is_complex)
{
    double re = (double)random_below(seed, 15) - 7, im = (double)random_below(seed, 15) - 7;
    return is_complex ? re + im * I : re;
}

static void print_number(FILE *file, double complex z, bool is_complex)
{
    fprintf(file, is_complex ? "%g %g\n" : "%g\n", creal(z), cimag(z));
}

static const char *draw_vector(const char *name, uint64_t *seed, bool is_complex, int count,
                               double complex *values)
{
    const char *path = temporary_path(name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    for (int i = 0; i < count; i++)
        print_number(file, values[i] = draw(seed, is_complex), is_complex);
    fclose(file);
    return path;
}

/* Row r has every (r mod 5)th column, so some rows are full and some empty. */
static const char *draw_matrix(uint64_t *seed, bool is_complex, int rows, int cols,
                               double complex a[][LONGEST_SIDE])
{
    int entries = 0;
    for (int row = 0; row < rows; row++)
        entries += row % 5 ? (cols - 1) / (row % 5) + 1 : 0;
    const char *path = temporary_path("a.mtx");
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file, "%%%%MatrixMarket matrix coordinate %s general\n%d %d %d\n",
            is_complex ? "complex" : "real", rows, cols, entries);
    for (int row = 0; row < rows; row++) {
        for (int col = 0; row % 5 && col < cols; col += row % 5) {
            fprintf(file, "%d %d ", row + 1, col + 1);
            print_number(file, a[row][col] = draw(seed, is_complex), is_complex);
        }
    }
    fclose(file);
    return path;
}

typedef struct {
    const char *type, *operation, *where, *devices;
} variation;

static void compare_with_dense_product(uint64_t *seed, variation v)
{
    bool is_complex = v.type[0] == 'c', is_transposed = strstr(v.operation, "transpose");
    int rows = 2 + (int)random_below(seed, LONGEST_SIDE - 1);
    int cols = 1 + (int)random_below(seed, LONGEST_SIDE);
    int x_count = is_transposed ? rows : cols, y_count = is_transposed ? cols : rows;
    double complex a[LONGEST_SIDE][LONGEST_SIDE] = {{0}}, x[LONGEST_SIDE], y[LONGEST_SIDE];
    const char *matrix = draw_matrix(seed, is_complex, rows, cols, a);
    const char *x_path = draw_vector("x.txt", seed, is_complex, x_count, x);
    const char *y_path = draw_vector("y.txt", seed, is_complex, y_count, y);
    const char *output = temporary_path("out.txt");
    double complex alpha = is_complex ? 2 - 3 * I : -3, beta = is_complex ? 0.5 * I : 0.5;
    bool is_wide = random_below(seed, 2);
    outcome run =
        run_verified(FERRY("spmv", matrix, "--type", v.type, v.operation, "--verify", v.where, "-b",
                           v.devices, "--alpha", is_complex ? "2-3i" : "-3", "--beta",
                           is_complex ? "5e-1i" : "0.5", "--x", x_path, "--y", y_path, "--output",
                           output, QUICK, "--json", is_wide ? "--wide-offsets" : NULL));
    json_t *details = member(json_array_get(run.results, 0), "details");
    assert_string_equal(text_at(details, "type"), v.type);
    assert_string_equal(text_at(details, "verify"), v.where);
    assert_int_equal(integer_at(details, "offset_bits"), is_wide ? 64 : 32);

    char *text = read_whole_file(output, NULL), *rest = text;
    for (int i = 0; i < y_count; i++) {
        double complex sum = 0;
        for (int j = 0; j < x_count; j++) {
            double complex entry = is_transposed ? a[j][i] : a[i][j];
            sum += (strstr(v.operation, "conjugate") ? conj(entry) : entry) * x[j];
        }
        double complex expected = alpha * sum + beta * y[i];
        assert_true(strtod(rest, &rest) == creal(expected));
        assert_true(!is_complex || strtod(rest, &rest) == cimag(expected));
    }
    assert_string_equal(rest, "\n");
    free(text);
}

/* Where to verify: a quick run takes the two in turn. */
static const char *const *places(size_t turn)
{
    static const char *const lists[][3] = {{"host"}, {"device"}, {"host", "device"}};
    return lists[full_tests() ? 2 : turn % 2];
}

TEST(random_products_equal_the_dense_ones)
{
    uint64_t seed = 1;
    size_t turn = 0;
    const char *devices = full_tests() ? "all,check" : "openmp";
    for (const char *const *type = WORDS("f32", "f64", "c32", "c64"); *type; type++)
        for (const char *const *operation =
                 WORDS("--strategy=auto", "--transpose", "--conjugate-transpose");
             *operation; operation++)
            for (const char *const *where = places(turn++); *where; where++)
                compare_with_dense_product(&seed, (variation){*type, *operation, *where, devices});
    compare_with_dense_product(&seed, (variation){"f64", "--transpose", "device", "all,check"});
}

/* A matrix of one row. */
static const char *row_of(const char *field, int count, const char *values)
{
    char text[256];
    snprintf(text, sizeof text, "%%%%MatrixMarket matrix array %s general\n1 %d\n%s", field, count,
             values);
    return write_temporary_text("row.mtx", text);
}

static void assert_output(const char *path, const char *expected)
{
    char *text = read_whole_file(path, NULL);
    assert_string_equal(text, expected);
    free(text);
}

TEST(no_imaginary_part_is_dropped_unasked)
{
    const char *z = row_of("complex", 1, "3 -4\n"), *output = temporary_path("out.txt");
    run_verified(FERRY("spmv", z, "--output", output, "-bopenmp", QUICK));
    assert_output(output, "3 -4\n");
    assert_usage_error(FERRY("spmv", z, "--type", "f64"), WORDS("row.mtx", "--real-parts"));
    run_verified(FERRY("spmv", z, "--real-parts", "--output", output, "-bopenmp", QUICK));
    assert_output(output, "3\n");
    run_verified(FERRY("spmv", z, "--real-parts", "--type", "c64", "--alpha", "1+2i", "--output",
                       output, "-bopenmp", QUICK));
    assert_output(output, "3 6\n");
    const char *x = write_temporary_text("x.txt", "1 1\n");
    assert_usage_error(FERRY("spmv", z, "--real-parts", "--x", x), WORDS("x.txt"));
}

TEST(numbers_that_a_float_cannot_hold_are_refused)
{
    assert_usage_error(FERRY("spmv", row_of("real", 2, "1\n-1e39\n"), "--type", "f32"),
                       WORDS("row.mtx", "-1e+39", "f32"));
    assert_usage_error(FERRY("spmv", row_of("complex", 1, "1 1e39\n"), "--type", "c32"),
                       WORDS("row.mtx", "1e+39", "c32"));
    assert_usage_error(FERRY("spmv", row_of("real", 1, "1\n"), "--type", "f32", "--alpha", "1e39"),
                       WORDS("--alpha", "f32"));
}

/* Whether these overflow depends on the order of their sums, which differs between strategies. */
TEST(overflow_and_underflow_are_no_faults)
{
    static const struct {
        const char *type, *values, *alpha;
    } cases[] = {
        {"f32", "2e38\n2e38\n-2e38\n", "1"},     {"f64", "1e308\n1e308\n-1e308\n", "1"},
        {"f32", "2e38\n2e38\n2e38\n", "1e-9"},   {"f64", "1e308\n1e308\n1e308\n", "1e-9"},
        {"c32", "1e30\n1\n-1e30\n", "1e30i"},    {"c64", "1e300\n1\n-1e300\n", "1e300i"},
        {"f32", "1e-44\n3e-45\n0\n", "1e30"},    {"f64", "1e-322\n5e-324\n0\n", "1e300"},
        {"c32", "1e30\n1\n1\n", "1e-60+1e-44i"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        for (const char *const *where = places(k); *where; where++)
            run_verified(FERRY("spmv", row_of("real", 3, cases[k].values), "--type", cases[k].type,
                               "--alpha", cases[k].alpha, "--verify", *where, "--strategy", "all",
                               "-b", full_tests() ? "all" : "serial", QUICK, "--json"));
}

int main(void)
{
    return run_cases(NULL);
}
