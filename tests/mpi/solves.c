#include "mpi/suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* b and the solution are whole, but only this rank's part of the latter is set. */
static ferry_cg_report solve(const test_system *system, ferry_cg *solver, const double *b,
                             double *solution)
{
    size_t bytes = (size_t)system->own.rows * sizeof(double);
    const ferry_cg_report *report;
    OK(ferry_copy(queue, system->y, b + system->first, bytes));
    OK(ferry_cg_solve_f64(solver, system->y, system->x, 1e-9, 500, &report));
    OK(ferry_copy(queue, solution + system->first, system->x, bytes));
    return *report;
}

static ferry_index iterations_alone(const test_matrix *a, ferry_cg_options options, const double *b)
{
    ferry_queue *serial;
    ferry_spmv_plan *plan;
    ferry_cg *solver;
    const ferry_cg_report *report;
    ferry_csr whole = {a->rows,   a->rows,    a->offsets[a->rows], FERRY_I64,
                       FERRY_F64, a->offsets, a->columns,          a->values};
    double *x = host_array(a->rows, sizeof *x);
    OK(ferry_open("serial", &serial));
    OK(ferry_spmv_plan_create(serial, &whole, NULL, &plan));
    OK(ferry_cg_create(plan, &options, &solver));
    OK(ferry_cg_solve_f64(solver, b, x, 1e-9, 500, &report));
    ferry_index iterations = report->iterations;
    ferry_cg_destroy(solver);
    ferry_spmv_plan_destroy(plan);
    OK(ferry_close(serial));
    free(x);
    return iterations;
}

static void it_solves_as_one_device_does(test_matrix a, bool is_jacobi)
{
    test_system system = plan_system(a);
    ferry_cg_options options = {.preconditioner = is_jacobi ? FERRY_CG_JACOBI : FERRY_CG_PLAIN};
    ferry_cg *solver;
    OK(ferry_mpi_cg_create(system.matrix, &options, &solver));
    double *b = random_vector(3, a.rows), *wanted = host_array(3 * a.rows, sizeof *wanted);
    double *got = wanted + a.rows, *again = got + a.rows;
    ferry_index textbook = solve_on_host(&a, is_jacobi, b, wanted, 1e-9, 500);
    seen = (traffic){0};
    ferry_cg_report report = solve(&system, solver, b, got);
    CHECK(report.outcome == FERRY_CG_CONVERGED && report.residual <= 1e-9);
    CHECK(labs(report.iterations - textbook) <= 2);
    CHECK(labs(report.iterations - iterations_alone(&a, options, b)) <= 2);
    CHECK(seen.reductions <= (rank_count > 1 ? 2 * report.iterations : 0) + 5);
    for (ferry_index i = system.first; i < system.first + system.own.rows; i++)
        CHECK(fabs(got[i] - wanted[i]) < 1e-7);
    CHECK(solve(&system, solver, b, again).residual == report.residual);
    CHECK(memcmp(got, again, (size_t)a.rows * sizeof *got) == 0);
    ferry_cg_destroy(solver);
    free(b);
    free(wanted);
    free_system(&system);
}

static void all_ranks_hear_of_a_bad_system(void)
{
    test_system system = plan_system(grid_matrix(3));
    double b[9] = {[8] = 1}, x[9], *last = &system.whole.values[system.whole.offsets[9] - 1];
    for (int is_jacobi = 0; is_jacobi < 2; is_jacobi++) {
        ferry_cg_options options = {.preconditioner = is_jacobi ? FERRY_CG_JACOBI : FERRY_CG_PLAIN};
        ferry_cg *solver;
        OK(ferry_mpi_cg_create(system.matrix, &options, &solver));
        const struct {
            double entry, b;
            ferry_cg_outcome outcome;
            const char *words;
        } cases[] = {{-4, 1, FERRY_CG_NOT_POSITIVE_DEFINITE, is_jacobi ? "row 8," : "p'Ap"},
                     {NAN, 1, FERRY_CG_NOT_FINITE, "NaN"},
                     {4, NAN, FERRY_CG_NOT_FINITE, "b holds"},
                     {4, 0, FERRY_CG_ZERO_B, "b is zero"},
                     {4, 1, FERRY_CG_CONVERGED, "converged"}};
        for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
            *last = cases[c].entry;
            b[8] = cases[c].b;
            OK(ferry_mpi_refresh(system.matrix, system.own.values));
            ferry_cg_report report = solve(&system, solver, b, x);
            CHECK(report.outcome == cases[c].outcome && strstr(report.description, cases[c].words));
        }
        ferry_cg_destroy(solver);
    }
    free_system(&system);
}

void test_solves(void)
{
    it_solves_as_one_device_does(grid_matrix(is_brief ? 4 : 24), false);
    it_solves_as_one_device_does(random_matrix(1, is_brief ? 20 : 500, 3, true), true);
    it_solves_as_one_device_does(random_matrix(2, 2, 1, false), true);
    all_ranks_hear_of_a_bad_system();
}
