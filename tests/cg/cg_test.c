/* Conjugate gradients on each device that is named, or else on all. */
#include "cg/systems.h"
#include "support/support.h"

#include <ferry/cg.h>
#include <ferry/ferry.h>
#include <ferry/graph.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define assert_close(got, wanted, margin) assert_true(fabs((got) - (wanted)) <= (margin))

static ferry_queue *queue;

static const ferry_cg_options plain = {0}, jacobi = {.preconditioner = FERRY_CG_JACOBI};

/* A system on the device, with b and the latest x on the host. */
typedef struct {
    test_matrix a;
    ferry_type type;
    double *b, *x;
    void *values, *device_b, *device_x;
    ferry_spmv_plan *plan;
    ferry_cg *solver;
} trial;

static bool is_simulated(void)
{
    return strcmp(ferry_queue_device(queue)->backend, "check") == 0;
}

/* OpenCL takes seconds to compile each type and strategy, so only the full tests use them all. */
static bool is_brief(void)
{
    return !full_tests() && strcmp(ferry_queue_device(queue)->backend, "opencl") == 0;
}

static size_t real_bytes(const trial *t)
{
    return t->type == FERRY_F32 ? sizeof(float) : sizeof(double);
}

static void upload(const trial *t, void *to, const double *from, ferry_index count)
{
    float *floats = malloc((size_t)count * sizeof *floats + 1);
    for (ferry_index i = 0; t->type == FERRY_F32 && i < count; i++)
        floats[i] = (float)from[i];
    assert_ok(ferry_copy(queue, to, t->type == FERRY_F32 ? (void *)floats : from,
                         (size_t)count * real_bytes(t)));
    free(floats);
}

static trial begin_with(test_matrix a, ferry_type type, ferry_cg_options options,
                        ferry_spmv_options planning)
{
    trial t = {.a = a, .type = type, .b = random_vector(1, a.rows), .x = random_vector(2, a.rows)};
    ferry_index entries = a.offsets[a.rows];
    assert_ok(ferry_allocate(queue, &t.values, entries, real_bytes(&t)));
    assert_ok(ferry_allocate(queue, &t.device_b, a.rows, real_bytes(&t)));
    assert_ok(ferry_allocate(queue, &t.device_x, a.rows, real_bytes(&t)));
    upload(&t, t.values, a.values, entries);
    ferry_csr csr = {a.rows, a.rows, entries, FERRY_I64, type, a.offsets, a.columns, t.values};
    assert_ok(ferry_spmv_plan_create(queue, &csr, &planning, &t.plan));
    assert_ok(ferry_cg_create(t.plan, &options, &t.solver));
    return t;
}

static trial begin(test_matrix a, ferry_cg_options options)
{
    return begin_with(a, FERRY_F64, options, (ferry_spmv_options){0});
}

static void end(trial *t)
{
    ferry_cg_destroy(t->solver);
    ferry_spmv_plan_destroy(t->plan);
    assert_ok(ferry_free(queue, t->values));
    assert_ok(ferry_free(queue, t->device_b));
    assert_ok(ferry_free(queue, t->device_x));
    free_test_matrix(&t->a);
    free(t->b);
    free(t->x);
}

static void refresh(trial *t)
{
    upload(t, t->values, t->a.values, t->a.offsets[t->a.rows]);
    assert_ok(ferry_spmv_refresh(t->plan, t->values));
}

static ferry_cg_report solve(trial *t, double tolerance, ferry_index max_iterations)
{
    const ferry_cg_report *report;
    upload(t, t->device_b, t->b, t->a.rows);
    upload(t, t->device_x, t->x, t->a.rows);
    assert_ok(t->type == FERRY_F32 ? ferry_cg_solve_f32(t->solver, t->device_b, t->device_x,
                                                        tolerance, max_iterations, &report)
                                   : ferry_cg_solve_f64(t->solver, t->device_b, t->device_x,
                                                        tolerance, max_iterations, &report));
    assert_ok(ferry_copy(queue, t->x, t->device_x, (size_t)t->a.rows * real_bytes(t)));
    for (int32_t i = t->a.rows; t->type == FERRY_F32 && i-- > 0;) {
        float narrow;
        memcpy(&narrow, (char *)t->x + (size_t)i * sizeof narrow, sizeof narrow);
        t->x[i] = narrow;
    }
    return *report;
}

static void expect_end(trial *t, ferry_cg_outcome outcome, const char *words)
{
    ferry_cg_report report = solve(t, 1e-10, 100);
    assert_contains(report.description, words);
    assert_int_equal(report.outcome, outcome);
    assert_int_equal(report.solved, outcome == FERRY_CG_CONVERGED || outcome == FERRY_CG_ZERO_B);
}

/* The iterate after a fixed number of steps shows any fault of a coefficient or the diagonal. */
static void expect_iterate(trial *t, bool is_jacobi, ferry_index steps)
{
    ferry_cg_report report = solve(t, 0, steps);
    assert_int_equal(report.outcome, FERRY_CG_OUT_OF_ITERATIONS);
    assert_false(report.solved);
    assert_contains(report.description, "did not converge");
    assert_int_equal(report.iterations, steps);
    double *wanted = random_vector(0, t->a.rows), margin = t->type == FERRY_F32 ? 1e-4 : 1e-11;
    solve_on_host(&t->a, is_jacobi, t->b, wanted, 0, steps);
    for (int32_t i = 0; i < t->a.rows; i++)
        assert_close(t->x[i], wanted[i], margin);
    assert_close(report.residual, residual_on_host(&t->a, t->b, t->x), margin);
    free(wanted);
}

static void solves_match_the_textbook(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < (full_tests() ? 64 : 8); seed++) {
        bool is_jacobi = seed & 1, is_float = (seed & 2) && !is_brief();
        uint64_t random = seed;
        int32_t size = (int32_t)random_below(&random, is_simulated() ? 2 : 8);
        test_matrix a =
            seed & 4 ? grid_matrix(6 + size) : random_matrix(seed, 40 + 31 * size, 3, false);
        trial t = begin_with(a, is_float ? FERRY_F32 : FERRY_F64, is_jacobi ? jacobi : plain,
                             (ferry_spmv_options){0});
        double tolerance = is_float ? 1e-4 : 1e-9;
        ferry_index wanted = solve_on_host(&a, is_jacobi, t.b, t.x, tolerance, 1000);
        t.x[0] = NAN;
        ferry_cg_report report = solve(&t, tolerance, 1000);
        assert_true(report.solved);
        assert_int_equal(report.outcome, FERRY_CG_CONVERGED);
        assert_in_range(report.iterations, wanted - 1, wanted + 1);
        assert_true(report.residual <= tolerance);
        assert_close(residual_on_host(&a, t.b, t.x), report.residual, tolerance / 50);
        expect_iterate(&t, is_jacobi, (ferry_index)seed % 5);
        end(&t);
    }
}

/* The limit stops a solve by another way than the sums do. */
static void it_stops_exactly_at_convergence_with_the_same_bits(void **state)
{
    (void)state;
    test_matrix a = grid_matrix(6);
    trial t = begin(a, plain);
    double first[36];
    /* This grid has 19 eigenvalues, so the end comes suddenly, with iterations still queued. */
    for (int digits = 2; digits <= 10; digits += 4) {
        double tolerance = pow(10, -digits);
        ferry_index taken = solve(&t, tolerance, 1000).iterations;
        memcpy(first, t.x, sizeof first);
        assert_int_equal(solve(&t, 0, taken).iterations, taken);
        assert_memory_equal(first, t.x, sizeof first);
        assert_true(solve(&t, tolerance, taken).solved);
        assert_false(solve(&t, tolerance, taken - 1).solved);
    }
    end(&t);
}

static test_matrix with_sorted_rows(test_matrix a)
{
    for (int32_t row = 0; row < a.rows; row++) {
        for (int64_t k = a.offsets[row] + 1; k < a.offsets[row + 1]; k++) {
            int32_t column = a.columns[k];
            double value = a.values[k];
            int64_t at = k;
            for (; at > a.offsets[row] && a.columns[at - 1] > column; at--) {
                a.columns[at] = a.columns[at - 1];
                a.values[at] = a.values[at - 1];
            }
            a.columns[at] = column;
            a.values[at] = value;
        }
    }
    return a;
}

static void jacobi_finds_the_diagonal_in_every_form_of_plan(void **state)
{
    (void)state;
    bool is_gpu = ferry_queue_device(queue)->device_class == FERRY_GPU;
    struct {
        test_matrix a;
        ferry_spmv_options planning;
        const char *form;
    } cases[] = {
        {grid_matrix(20), {.compute_units = 1}, is_gpu ? "shared" : "diagonal"},
        {random_matrix(1, is_gpu ? 300 : 4200, 1, true), {0}, "pieces"},
        {random_matrix(8, 1200, 1, true), {0}, is_gpu ? "tiles" : "slices"},
        {with_sorted_rows(random_matrix(7, 128, 6, false)), {.cache_bytes = 768}, "panels"},
        {random_matrix(2, 50, 2, false), {.strategy = "thread-row"}, ""},
        {random_matrix(3, 50, 20, false), {.operation = FERRY_TRANSPOSE}, ""}};
    for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
        if (c >= 2 && is_brief()) {
            free_test_matrix(&cases[c].a);
            continue;
        }
        trial t = begin_with(cases[c].a, FERRY_F64, jacobi, cases[c].planning);
        assert_contains(ferry_spmv_plan_report(t.plan)->description, cases[c].form);
        expect_iterate(&t, true, 1);
        end(&t);
    }
}

static void the_solver_follows_a_refresh(void **state)
{
    (void)state;
    trial t = begin(random_matrix(4, 60, 2, false), jacobi);
    expect_iterate(&t, true, 2);
    for (int32_t row = 0; row < t.a.rows; row++)
        t.a.values[t.a.offsets[row + 1] - 1] += row;
    refresh(&t);
    expect_iterate(&t, true, 2);
    end(&t);
}

/* Enough iterations for the solver to record a graph, which it keeps for later solves. */
static void the_solver_follows_a_new_x_and_new_values(void **state)
{
    (void)state;
    const ferry_index steps = is_simulated() ? 3 : 50;
    trial t = begin_with(grid_matrix(is_simulated() ? 6 : 60), FERRY_F64, plain,
                         (ferry_spmv_options){.strategy = "default"});
    const ferry_index entries = t.a.offsets[t.a.rows];
    expect_iterate(&t, false, steps);
    void *old[] = {t.device_x, t.values};
    assert_ok(ferry_allocate(queue, &t.device_x, t.a.rows, sizeof(double)));
    assert_ok(ferry_free(queue, old[0]));
    expect_iterate(&t, false, steps);
    assert_ok(ferry_allocate(queue, &t.values, entries, sizeof(double)));
    assert_ok(ferry_free(queue, old[1]));
    for (ferry_index k = 0; k < entries; k++)
        t.a.values[k] *= 2;
    refresh(&t);
    expect_iterate(&t, false, steps);

    const ferry_cg_report *report;
    ferry_graph *graph;
    assert_ok(ferry_graph_begin(queue));
    assert_refused(ferry_cg_solve_f64(t.solver, t.device_b, t.device_x, 0, 1, &report),
                   FERRY_ERROR_ARGUMENT, "ferry_cg_solve cannot be replayed");
    assert_ok(ferry_graph_end(queue, &graph));
    ferry_graph_destroy(graph);
    end(&t);
}

static void a_good_start_saves_iterations(void **state)
{
    (void)state;
    trial t = begin(random_matrix(5, 60, 2, false), (ferry_cg_options){.starts_from_x = true});
    ferry_index cold = solve(&t, 1e-8, 100).iterations;
    assert_true(residual_on_host(&t.a, t.b, t.x) < 1.01e-8);
    assert_int_equal(solve(&t, 1e-8, 100).iterations, 0);
    assert_in_range(solve(&t, 1e-10, 100).iterations, 1, cold / 2);
    t.x[7] = NAN;
    expect_end(&t, FERRY_CG_NOT_FINITE, "or x holds a NaN");
    memset(t.b, 0, 60 * sizeof *t.b);
    expect_end(&t, FERRY_CG_ZERO_B, "b is zero");
    assert_memory_equal(t.x, t.b, 60 * sizeof *t.b);
    end(&t);
}

static void the_size_of_b_does_not_matter(void **state)
{
    (void)state;
    trial t = begin(grid_matrix(3), plain);
    double first[9], b[9];
    ferry_index taken = solve(&t, 1e-10, 100).iterations;
    memcpy(first, t.x, sizeof first);
    memcpy(b, t.b, sizeof b);
    for (int power = -900; power <= 900; power += 1800) {
        for (int i = 0; i < 9; i++)
            t.b[i] = ldexp(b[i], power);
        assert_int_equal(solve(&t, 1e-10, 100).iterations, taken);
        for (int i = 0; i < 9; i++)
            assert_true(t.x[i] == ldexp(first[i], power));
    }
    end(&t);
}

static void a_tolerance_below_rounding_is_not_called_met(void **state)
{
    (void)state;
    bool is_float = !is_brief();
    trial t = begin_with(random_matrix(6, 30, 2, false), is_float ? FERRY_F32 : FERRY_F64, jacobi,
                         (ferry_spmv_options){0});
    for (int k = 0; k < 2; k++) {
        ferry_cg_report report = solve(&t, k * (is_float ? 1e-11 : 1e-20), 100000);
        assert_int_equal(report.outcome, FERRY_CG_STALLED);
        assert_contains(report.description, "rounding");
        assert_true(report.residual < (is_float ? 1e-6 : 1e-14) && report.iterations < 1000);
    }
    end(&t);
}

static void bad_systems_are_reported_as_that(void **state)
{
    (void)state;
    for (int is_jacobi = 0; is_jacobi < 2; is_jacobi++) {
        trial t = begin(grid_matrix(3), is_jacobi ? jacobi : plain);
        double *centre = &t.a.values[t.a.offsets[4] + 2];
        const struct {
            double entry;
            ferry_cg_outcome outcome;
            const char *words[2];
        } cases[] = {{-4, FERRY_CG_NOT_POSITIVE_DEFINITE, {"p'Ap is negative", "row 4,"}},
                     {0, FERRY_CG_NOT_POSITIVE_DEFINITE, {"p'Ap is negative", "row 4,"}},
                     {0.25, FERRY_CG_NOT_POSITIVE_DEFINITE, {"p'Ap is neg", "p'Ap is neg"}},
                     {NAN, FERRY_CG_NOT_FINITE, {"the matrix holds a NaN", "row 4,"}},
                     {INFINITY, FERRY_CG_NOT_FINITE, {"an infinity", "row 4,"}},
                     {4, FERRY_CG_CONVERGED, {"converged", "converged"}}};
        for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
            *centre = cases[c].entry;
            refresh(&t);
            expect_end(&t, cases[c].outcome, cases[c].words[is_jacobi]);
            assert_true(isfinite(t.x[4]));
        }
        memset(t.a.values, 0, (size_t)t.a.offsets[9] * sizeof(double));
        refresh(&t);
        expect_end(&t, FERRY_CG_NOT_POSITIVE_DEFINITE, is_jacobi ? "row 0," : "p'Ap is zero");
        t.b[8] = NAN;
        expect_end(&t, FERRY_CG_NOT_FINITE, "b holds a NaN");
        end(&t);

        t = begin(grid_matrix(0), is_jacobi ? jacobi : plain);
        expect_end(&t, FERRY_CG_ZERO_B, "b is zero");
        end(&t);
    }
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    const ferry_status bad = FERRY_ERROR_ARGUMENT;
    trial t = begin(grid_matrix(3), plain);
    const ferry_cg_report *report;
    double *b = t.device_b, *x = t.device_x;
    assert_refused(ferry_cg_solve_f64(NULL, b, x, 0, 1, &report), bad, "solver is NULL");
    assert_refused(ferry_cg_solve_f64(t.solver, b, x, 0, 1, NULL), bad, "report is NULL");
    assert_refused(ferry_cg_solve_f64(t.solver, NULL, x, 0, 1, &report), bad, "vector b");
    assert_refused(ferry_cg_solve_f64(t.solver, b, x + 1, 0, 1, &report), bad, "vector x");
    assert_refused(ferry_cg_solve_f64(t.solver, x, x, 0, 1, &report), bad, "overlap");
    assert_refused(ferry_cg_solve_f64(t.solver, b, x, -1, 1, &report), bad, "tolerance is -1");
    assert_refused(ferry_cg_solve_f64(t.solver, b, x, NAN, 1, &report), bad, "tolerance is");
    assert_refused(ferry_cg_solve_f64(t.solver, b, x, 0, -1, &report), bad, "negative");
    assert_refused(ferry_cg_solve_f32(t.solver, t.device_b, t.device_x, 0, 1, &report), bad,
                   "of type f64");
    assert_null(report);

    ferry_cg *solver;
    assert_refused(ferry_cg_create(NULL, NULL, &solver), bad, "plan is NULL");
    assert_refused(ferry_cg_create(t.plan, &(ferry_cg_options){.preconditioner = 7}, &solver), bad,
                   "7 is not a preconditioner");
    for (int is_complex = 0; is_complex < 2; is_complex++) {
        ferry_csr csr = {.cols = 3, .value_type = is_complex ? FERRY_C64 : FERRY_F64};
        ferry_spmv_plan *plan;
        assert_ok(ferry_spmv_plan_create(queue, &csr, NULL, &plan));
        assert_refused(ferry_cg_create(plan, NULL, &solver),
                       is_complex ? FERRY_ERROR_UNSUPPORTED : bad,
                       is_complex ? "not c64" : "not 0 by 3");
        assert_null(solver);
        ferry_spmv_plan_destroy(plan);
    }
    end(&t);
}

static bool passes_on(const char *device)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solves_match_the_textbook),
        cmocka_unit_test(it_stops_exactly_at_convergence_with_the_same_bits),
        cmocka_unit_test(jacobi_finds_the_diagonal_in_every_form_of_plan),
        cmocka_unit_test(the_solver_follows_a_refresh),
        cmocka_unit_test(the_solver_follows_a_new_x_and_new_values),
        cmocka_unit_test(a_good_start_saves_iterations),
        cmocka_unit_test(the_size_of_b_does_not_matter),
        cmocka_unit_test(a_tolerance_below_rounding_is_not_called_met),
        cmocka_unit_test(bad_systems_are_reported_as_that),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    if (ferry_open(device, &queue) != FERRY_OK) {
        fprintf(stderr, "%s\n", ferry_error());
        return false;
    }
    printf("On %s:\n", device);
    int failures = cmocka_run_group_tests_name(device, tests, NULL, NULL);
    return ferry_close(queue) == FERRY_OK && failures == 0;
}

int main(int argc, char **argv)
{
    bool passed = true;
    for (int k = 1; k < argc; k++)
        passed &= passes_on(argv[k]);
    for (int k = 0; argc == 1 && ferry_device_at(k); k++)
        passed &= passes_on(ferry_device_at(k)->name);
    return !passed;
}
