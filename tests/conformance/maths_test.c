/* The quick functions and -ffast-math keep the errors that the manual states. */
#include "harness/suite.h"
#include "kernels/maths.h"

enum { ROWS = FAST_FUNCTIONS + 2, LENGTH = ROWS * SAMPLES };

static const char *const names[] = {"sqrt", "rsqrt", "exp", "log", "sin", "cos", "/", "pow"};

typedef struct {
    const char *name;
    double epsilon, least, most, largest_exponent, largest_angle;
    int decades;
} precision;

static const precision precisions[] = {{"float", FLT_EPSILON, FLT_MIN, FLT_MAX, 88, 1e5, 37},
                                       {"double", DBL_EPSILON, DBL_MIN, DBL_MAX, 709, 1e9, 307}};

static double between(double lowest, double highest)
{
    return lowest + (highest - lowest) * random_real(&seed);
}

static double either_sign(double x)
{
    return random_between(0, 1) ? x : -x;
}

/* A domain's ends and special points come first. Half of the rest lie near 1, or near 0. */
static double draw(int row, ferry_index i, const precision *type)
{
    double widest = pow(10, type->decades);
    double positive = i % 2 ? between(0.25, 4) : pow(widest, between(-1, 1));
    switch (row) {
    case SQRT:
        return i < 3 ? (double[]){0, type->least, type->most}[i] : positive;
    case RSQRT:
        return i < 2 ? (double[]){1 / widest, widest}[i] : positive;
    case EXP:
        if (i < 4)
            return (double[]){0, type->largest_exponent, -1000, -type->most}[i];
        return i % 2 ? between(-1, 1) : between(-1.2, 1) * type->largest_exponent;
    case LOG:
        return i < 3 ? (double[]){1, type->least, type->most}[i] : positive;
    case SIN:
    case COS:
        if (i < 4)
            return (double[]){0, M_PI_2, -M_PI, type->largest_angle}[i];
        return i % 2 ? between(-7, 7) : either_sign(pow(type->largest_angle, between(-1, 1)));
    case POWER:
        return i < 2 ? 0 : i % 2 ? -between(0.1, 10) : pow(10, between(-4, 4));
    case FAST_FUNCTIONS + 1: /* the exponent, which is whole for a negative base */
        return i < 2 ? 3.0 * (double)i : i % 2 ? (double)random_between(-8, 8) : between(-8, 8);
    default:
        return either_sign(pow(widest, between(-0.49, 0.49)));
    }
}

/* The error as a share of what the manual allows. */
static double share_of_bound(int function, const precision *type, long double x, long double y,
                             double got)
{
    long double exact, bound = 4;
    switch (function) {
    case SQRT:
    case RSQRT:
        exact = function == SQRT ? sqrtl(x) : 1 / sqrtl(x);
        break;
    case EXP:
        exact = expl(x), bound = 4 + 2 * fabsl(x);
        break;
    case LOG:
        exact = logl(x), bound = 4 + 4 * fabsl(exact);
        break;
    case SIN:
    case COS:
        exact = function == SIN ? sinl(x) : cosl(x), bound = 8 + 2 * fabsl(x);
        break;
    case QUOTIENT:
        exact = x / y;
        break;
    default:
        exact = powl(x, y),
        bound = 16 + 2 * fabsl(y) + (x != 0 ? 4 * fabsl(y * logl(fabsl(x))) : 0);
    }
    bool is_absolute = function == LOG || function == SIN || function == COS;
    if (!is_absolute && fabsl(exact) < 2 * type->least)
        return fabs(got) <= 4 * type->least ? 0 : INFINITY;
    return (double)(fabsl(got - exact) /
                    (bound * type->epsilon * (is_absolute ? 1 : fabsl(exact))));
}

typedef ferry_status launcher(ferry_queue *, ferry_shape, const float *, const double *, float *,
                              double *);

static void check_samples(launcher *launch, int functions, double worst[][2])
{
    ferry_index n = is_small_run() ? 61 : SAMPLES - 9;
    float *floats = new_input(float, LENGTH), *of_floats = new_output(float, LENGTH);
    double *doubles = new_input(double, LENGTH);
    double *of_doubles = new_output(double, LENGTH);
    for (int row = 0; row < ROWS; row++) {
        for (ferry_index i = 0; i < n; i++) {
            floats AT(row) = row == COS ? floats AT(SIN) : (float)draw(row, i, &precisions[0]);
            doubles AT(row) = row == COS ? doubles AT(SIN) : draw(row, i, &precisions[1]);
        }
    }
    assert_ok(launch(queue, ferry_range(n), twin(floats), twin(doubles), twin(of_floats),
                     twin(of_doubles)));
    fetch(of_floats);
    fetch(of_doubles);
    for (int f = 0; f < functions; f++) {
        int second = FAST_FUNCTIONS + (f == POWER);
        for (ferry_index i = 0; i < n; i++) {
            for (int p = 0; p < 2; p++) {
                double x = p ? doubles AT(f) : floats AT(f);
                double y = p ? doubles AT(second) : floats AT(second);
                double got = p ? of_doubles AT(f) : of_floats AT(f);
                double share = share_of_bound(f, &precisions[p], x, y, got);
                if (!(share <= 1))
                    fail_msg("%s of the %s %a (and %a) gave %a, with %g times the stated error",
                             names[f], precisions[p].name, x, y, got, share);
                worst[f][p] = fmax(worst[f][p], share);
            }
        }
    }
    /* A second launch gives the same bits. */
    assert_ok(launch(queue, ferry_range(n), twin(floats), twin(doubles), twin(of_floats),
                     twin(of_doubles)));
    assert_twins_agree();
    release_arrays();
}

static void check_errors(launcher *launch, int functions)
{
    double worst[FAST_FUNCTIONS][2] = {0};
    bool is_thorough = full_tests() && !tiny_run && !is_simulated();
    for (int round = 0; round < (is_thorough ? 100 : 1); round++)
        check_samples(launch, functions, worst);
    for (int f = 0; full_tests() && f < functions; f++)
        print_message("%-5s has %.2f of the stated error in floats, and %.2f in doubles\n",
                      names[f], worst[f][0], worst[f][1]);
}

TEST(quick_functions_keep_their_errors)
{
    check_errors(call_quick, QUICK_FUNCTIONS);
}

TEST(so_they_do_with_fast_maths)
{
    check_errors(call_quick_fast, QUICK_FUNCTIONS);
}

TEST(fast_maths_keeps_its_errors)
{
    check_errors(call_fast, FAST_FUNCTIONS);
}

typedef struct {
    float sum, highest;
    double lowest;
    located_float first_lowest;
} reduced;

static reduced reduce(ferry_index n, ferry_index count, const float *x, float *peak)
{
    reduced got;
    assert_ok(reduce_fast(queue, ferry_range(n), count, twin(x), twin(peak), &got.sum, &got.lowest,
                          &got.highest, &got.first_lowest));
    fetch(peak);
    return got;
}

TEST(fast_reductions_are_right_and_repeat)
{
    ferry_index count = range_length(), n = is_small_run() || is_simulated() ? count : 2400000;
    float *x = new_input(float, count), *peak = new_input(float, 1);
    for (ferry_index i = 0; i < count; i++)
        x[i] = (float)random_between(-99, 99);
    x[count / 3] = x[count / 2] = -FLT_MAX;
    x[count - 1] = 100;
    *peak = FLT_TRUE_MIN;
    reduced got = reduce(n, count, x, peak);
    assert_true(fabs(got.sum - 0.1 * (double)n) <= 1e-4 * 0.1 * (double)n);
    assert_true(got.lowest == -FLT_MAX && got.highest == 100 && *peak == 100);
    assert_true(got.first_lowest.value == -FLT_MAX && got.first_lowest.index == count / 3);
    assert_true(reduce(n, count, x, peak).sum == got.sum);
}

TEST(fast_loops_repeat_their_bits)
{
    const int first = tiny_run ? 9 : 1000;
    for (int n = first; n < first + 2; n++) {
        float *x[3];
        for (int run = 0; run < COUNT_OF(x); run++) {
            x[run] = new_input(float, 4 * n);
            for (int i = 0; i < 4 * n; i++)
                x[run][i] = 1 + (float)i / 731;
            assert_ok(interleave_fast(queue, ferry_range(n), twin(x[run])));
            fetch(x[run]);
            assert_memory_equal(x[run], x[0], 4 * (size_t)n * sizeof(float));
        }
    }
}

TEST(fast_reductions_of_nothing_give_infinities)
{
    float *x = new_input(float, 1), *peak = new_input(float, 1);
    for (ferry_index n = 0; n <= 200; n += 200) {
        reduced got = reduce(n, 0, x, peak);
        assert_true(got.lowest == INFINITY && got.highest == -INFINITY);
        assert_true(got.first_lowest.value == INFINITY && got.first_lowest.index == FERRY_NOWHERE);
    }
}

TEST(fast_maths_leaves_the_host_its_subnormal_numbers)
{
    float *x = new_input(float, 1), *peak = new_input(float, 1);
    reduce(1, 0, x, peak);
    volatile float least = FLT_MIN, half = least / 2;
    assert_true(half * 2 == least);
}
