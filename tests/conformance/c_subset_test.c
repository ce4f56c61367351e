/* Functions, tables and the parts of the C library that kernels may use. */
#include "harness/suite.h"
#include "kernels/c_subset.h"

#include <complex.h>
#include <stdlib.h>

static void assert_near(double got, double wanted, double tolerance, const char *what)
{
    if (!(fabs(got - wanted) <= tolerance * fmax(fabs(wanted), 0.1)))
        fail_msg("%s gave %.17g instead of %.17g", what, got, wanted);
}

static int64_t divisor_by_trial(int64_t a, int64_t b)
{
    int64_t divisor = a;
    while (a % divisor != 0 || b % divisor != 0)
        divisor--;
    return divisor;
}

TEST(functions_serve_kernels_and_host_code)
{
    ferry_index n = range_length();
    int64_t *x = random_int64s(n + 1, 1, 60), *out = new_output(int64_t, n);
    assert_ok(call_functions(queue, ferry_range(n), twin(x), twin(out)));
    for (ferry_index i = 0; i < n; i++)
        out[i] = 1000 * labs(x[i] - x[i + 1]) + divisor_by_trial(x[i], x[i + 1]);
    assert_twins_agree();
    assert_int_equal(common_divisor(84, 60), 12);
}

TEST(a_kernel_file_may_hold_host_code)
{
    assert_int_equal(digits_of(12345678901), 11);
}

static void check_team_functions(int team_size)
{
    ferry_index teams = team_count(), n = row_length(team_size);
    int64_t *x = random_int64s(teams * n, -1000, 1000);
    int64_t *centred = new_output(int64_t, teams * n), *sums = new_output(int64_t, teams * n);
    ferry_shape shape = ferry_with_scratch(ferry_teams(teams, team_size), (size_t)(n + n % 2) * 8);
    assert_ok(call_team_functions(queue, shape, n, twin(x), twin(centred), twin(sums)));

    for (ferry_index start = 0; start < teams * n; start += n) {
        int64_t sum = team_size;
        for (ferry_index j = 0; j < n; j++)
            sum += x[start + j];
        for (ferry_index j = 0; j < n; j++) {
            centred[start + j] = x[start + n - 1 - j] - sum;
            sums[start + j] = j % 11 == 0 ? 0 : sums[start + j - 1] + x[start + j % 11 - 1];
        }
    }
    assert_twins_agree();
}

TEST(functions_with_a_context_use_teams_and_groups)
{
    at_team_sizes(check_team_functions);
}

TEST(constant_tables_are_readable)
{
    static const double gains[] = {0.5, -2, 8}, signs[] = {1, -1, -3, 5};
    ferry_index n = range_length();
    double *x = random_whole_doubles(n + 5, -1000, 1000), *out = new_output(double, n);
    assert_ok(read_tables(queue, ferry_range(n), twin(x), twin(out)));
    for (ferry_index i = 0; i < n; i++)
        out[i] = (4 * x[i] - x[i + 2] / 4 + 3 * x[i + 5]) * gains[i % 3] + signs[i % 4];
    assert_twins_agree();
}

#define CHECK_MATH(name, arguments)                                \
    assert_near(*doubles++, (double)name arguments, 1e-13, #name); \
    assert_near(*floats++, (double)name arguments, 2e-5, #name "f");

static void check_math(double x, double y, const double *doubles, const double *floats)
{
    describe_case("x = %g, y = %g", x, y);
    EACH_MATH_CALL(CHECK_MATH)
}

TEST(math_functions_agree_with_the_c_library)
{
    ferry_index n = tiny_run ? 5 : 211;
    double *pairs = new_input(double, 2 * n);
    /* Sixty-fourths are floats too, and include the halves where ways of rounding differ. */
    for (ferry_index i = 0; i < 2 * n; i++)
        pairs[i] = (double)random_between(1, 63) / 64;
    double *doubles = new_output(double, n *MATH_CALLS);
    double *floats = new_output(double, n *MATH_CALLS);
    assert_ok(call_math(queue, ferry_range(n), twin(pairs), twin(doubles), twin(floats)));
    fetch(doubles);
    fetch(floats);
    for (ferry_index i = 0; i < n; i++)
        check_math(pairs[2 * i], pairs[2 * i + 1], doubles + i * MATH_CALLS,
                   floats + i * MATH_CALLS);
}

#define CHECK_INTEGER(fact)     \
    describe_case("%s", #fact); \
    assert_int_equal(*integers++, (int64_t)(fact));
#define CHECK_REAL(fact)        \
    describe_case("%s", #fact); \
    assert_true(*reals++ == (double)(fact));

TEST(limits_and_types_are_those_of_the_host)
{
    double one = 1, *reals = new_output(double, REAL_FACTS);
    int64_t *integers = new_output(int64_t, INTEGER_FACTS);
    assert_ok(state_facts(queue, ferry_range(1), one, twin(integers), twin(reals)));
    fetch(integers);
    fetch(reals);
    EACH_INTEGER_FACT(CHECK_INTEGER)
    EACH_REAL_FACT(CHECK_REAL)
}

TEST(long_long_has_64_bits_in_parameters_and_memory)
{
    const ferry_index n = 37;
    long long step = 5000000000LL, lowest = 0;
    unsigned long long *values = new_input(unsigned long long, 2 * n);
    for (ferry_index i = 0; i < 2 * n; i++)
        values[i] = ULLONG_MAX - (unsigned long long)i;
    assert_ok(add_long_longs(queue, ferry_range(n), step, twin(values), &lowest));
    assert_int_equal(lowest, step);
    fetch(values);
    for (ferry_index i = 0; i < 2 * n; i++)
        assert_int_equal(values[i], (i < n ? step : 0) - 1 - i);
}

static void check_complex_result(double complex got, int operation, double complex a,
                                 double complex b, double tolerance)
{
    const double complex wanted[COMPLEX_RESULTS] = {
        a + b, a - b, a * b, b / a, a * cimag(b), conj(a), a * conj(a) + I * cabs(a)};
    describe_case("operation %d on %g%+gi", operation, creal(a), cimag(a));
    assert_true(cabs(got - wanted[operation]) <= tolerance * cabs(wanted[operation]));
}

/* The arrays have C's complex types, which also checks that Ferry's have the same layout. */
TEST(complex_arithmetic_agrees_with_c)
{
    ferry_index n = 101;
    float complex *narrow = new_input(float complex, n);
    double complex *wide = new_input(double complex, n);
    for (ferry_index i = 0; i < n; i++) {
        float re = (float)random_between(1, 99);
        wide[i] = narrow[i] = re + I * (float)random_between(-99, 99);
    }
    float complex *narrow_out = new_output(float complex, n *COMPLEX_RESULTS);
    double complex *wide_out = new_output(double complex, n *COMPLEX_RESULTS);

    assert_ok(combine_c32(queue, ferry_range(n), twin_address(narrow), ferry_c32_make(2.5F, -7),
                          twin_address(narrow_out)));
    assert_ok(combine_c64(queue, ferry_range(n), twin_address(wide), ferry_c64_make(2.5, -7),
                          twin_address(wide_out)));

    fetch(narrow_out);
    fetch(wide_out);
    for (ferry_index k = 0; k < n * COMPLEX_RESULTS; k++) {
        int operation = (int)(k % COMPLEX_RESULTS);
        double complex a = wide[k / COMPLEX_RESULTS];
        check_complex_result(narrow_out[k], operation, a, 2.5 - 7 * I, 1e-6);
        check_complex_result(wide_out[k], operation, a, 2.5 - 7 * I, 1e-14);
    }
}
