/* A solver's life, and the checks of its arguments. */
#include "solvers/solver.h"

#include "runtime/allocations.h"
#include "runtime/queue.h"
#include "runtime/types.h"

#include <ferry/compile.h>

#include <inttypes.h>
#include <stdlib.h>

static ferry_status check_system(const device_csr *matrix, ferry_cg_options options)
{
    if (ferry_is_complex(matrix->type))
        return ferry_fail(FERRY_ERROR_UNSUPPORTED,
                          "conjugate gradients take a matrix of f32 or f64, not %s",
                          ferry_type_name(matrix->type));
    if (matrix->rows != matrix->cols)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "conjugate gradients need a square matrix, not %" PRId64 " by %" PRId64,
                          matrix->rows, matrix->cols);
    if ((unsigned)options.preconditioner > FERRY_CG_JACOBI)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%d is not a preconditioner",
                          (int)options.preconditioner);
    return FERRY_OK;
}

static ferry_status allocate(ferry_cg *solver)
{
    const device_csr *matrix = &solver->plan->matrix;
    void **vectors[] = {&solver->r, &solver->p, &solver->q, &solver->inverse};
    int count = solver->options.preconditioner == FERRY_CG_JACOBI ? 4 : 3;
    for (int v = 0; v < count; v++)
        FERRY_TRY(ferry_allocate(solver->queue, vectors[v], matrix->rows,
                                 ferry_type_bytes(matrix->type)));
    const ferry_index parts = solver->ranks.count > 1 ? 0 : solver->plan->dot_parts;
    if (parts > 0) {
        FERRY_TRY(FERRY_NEW(solver->queue, &solver->pq_parts, parts));
        FERRY_TRY(ferry_fill(solver->queue, solver->pq_parts, parts, &(double){0}, sizeof(double)));
    }
    FERRY_TRY(FERRY_NEW(solver->queue, &solver->aim, 1));
    FERRY_TRY(FERRY_NEW(solver->queue, &solver->ring, RING_LENGTH));
    return ferry_copy(solver->queue, solver->ring, solver->seen, sizeof solver->seen);
}

#define REHEARSE(name, ...)                                              \
    (matrix->type == FERRY_F32 ? name##_f32(stand_in, rows, __VA_ARGS__) \
                               : name##_f64(stand_in, rows, __VA_ARGS__))

static ferry_status rehearse_fused_dot(ferry_queue *stand_in, const ferry_cg *solver)
{
    ferry_spmv_plan rehearsed = *solver->plan;
    rehearsed.queue = stand_in;
    FERRY_TRY(rehearsed.strategy->multiply(&rehearsed, &(spmv_operands){.dots = solver->pq_parts}));
    return ferry_cg_add_parts(stand_in, ferry_range(rehearsed.dot_parts), NULL, NULL);
}

/* The kernels of a solve that the plan has not compiled. */
static ferry_status rehearse(ferry_queue *stand_in, void *context)
{
    const ferry_cg *solver = context;
    const device_csr *matrix = &solver->plan->matrix;
    const ferry_shape rows = ferry_range(matrix->rows);
    if (solver->options.preconditioner == FERRY_CG_JACOBI)
        FERRY_TRY(REHEARSE(ferry_cg_invert, 0, NULL, NULL, NULL));
    FERRY_TRY(REHEARSE(ferry_cg_measure, NULL, NULL));
    FERRY_TRY(REHEARSE(ferry_cg_start, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
    FERRY_TRY(solver->pq_parts ? rehearse_fused_dot(stand_in, solver)
                               : REHEARSE(ferry_cg_dot, NULL, NULL, NULL));
    FERRY_TRY(REHEARSE(ferry_cg_descend, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
    return REHEARSE(ferry_cg_turn, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
}

ferry_status ferry_cg_create_on_ranks_(ferry_spmv_plan *plan, const ferry_cg_ranks_ *ranks,
                                       const ferry_cg_options *options, ferry_cg **solver)
{
    ferry_cg_options chosen = options ? *options : (ferry_cg_options){0};
    FERRY_TRY(ferry_require_real_run_(plan->queue, "ferry_cg_create"));
    FERRY_TRY(check_system(&plan->matrix, chosen));
    ferry_cg *made = malloc(sizeof *made);
    if (!made)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a solver");
    *made = (ferry_cg){
        .plan = plan, .queue = plan->queue, .ranks = *ranks, .options = chosen, .inverted_at = -1};
    ferry_status status = allocate(made);
    if (status != FERRY_OK) {
        ferry_cg_destroy(made);
        return status;
    }
    /* Whatever fails here is tried again by the launch that needs it. */
    (void)ferry_rehearse(made->queue, rehearse, made);
    *solver = made;
    return FERRY_OK;
}

ferry_status ferry_cg_create(ferry_spmv_plan *plan, const ferry_cg_options *options,
                             ferry_cg **solver)
{
    REQUIRE_POINTER(solver);
    *solver = NULL;
    REQUIRE_POINTER(plan);
    return ferry_cg_create_on_ranks_(plan, &(ferry_cg_ranks_){0}, options, solver);
}

void ferry_cg_destroy(ferry_cg *solver)
{
    if (!solver)
        return;
    ferry_graph_destroy(solver->batch);
    void *arrays[] = {solver->r,        solver->p,   solver->q,   solver->inverse,
                      solver->pq_parts, solver->aim, solver->ring};
    for (size_t a = 0; a < sizeof arrays / sizeof *arrays; a++)
        ferry_free(solver->queue, arrays[a]);
    free(solver);
}

static ferry_status check_problem(const ferry_cg *solver, ferry_type type, cg_problem problem)
{
    const device_csr *matrix = &solver->plan->matrix;
    FERRY_TRY(ferry_require_real_run_(solver->queue, "ferry_cg_solve"));
    if (type != matrix->type)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_cg_solve_%s: the matrix is of type %s",
                          ferry_type_name(type), ferry_type_name(matrix->type));
    if (!(problem.tolerance >= 0 && problem.tolerance <= DBL_MAX))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "the tolerance is %g, not a finite number of 0 or more",
                          problem.tolerance);
    if (problem.max_iterations < 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "a limit of %" PRId64 " iterations is negative",
                          problem.max_iterations);
    size_t bytes = (size_t)matrix->rows * ferry_type_bytes(type);
    if (bytes == 0)
        return FERRY_OK;
    FERRY_TRY(ferry_require_reachable(solver->queue->device, "vector b", problem.b, bytes));
    FERRY_TRY(ferry_require_reachable(solver->queue->device, "vector x", problem.x, bytes));
    if (ferry_overlap(problem.b, problem.x, bytes))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the vectors b and x overlap");
    return FERRY_OK;
}

static ferry_status solve_as(ferry_type type, ferry_cg *solver, cg_problem problem,
                             const ferry_cg_report **report)
{
    if (report)
        *report = NULL;
    if (!solver)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_cg_solve_%s: solver is NULL",
                          ferry_type_name(type));
    ferry_status checked =
        report ? check_problem(solver, type, problem)
               : ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_cg_solve_%s: report is NULL",
                            ferry_type_name(type));
    if (__atomic_exchange_n(&solver->is_solving, true, __ATOMIC_ACQUIRE))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "ferry_cg_solve_%s: another thread is using this solver",
                          ferry_type_name(type));
    ferry_status status = ferry_cg_iterate(solver, problem, checked);
    __atomic_store_n(&solver->is_solving, false, __ATOMIC_RELEASE);
    FERRY_TRY(status);
    if (report)
        *report = &solver->report;
    return FERRY_OK;
}

ferry_status ferry_cg_solve_f32(ferry_cg *solver, const float *b, float *x, double tolerance,
                                ferry_index max_iterations, const ferry_cg_report **report)
{
    return solve_as(FERRY_F32, solver, (cg_problem){b, x, tolerance, max_iterations}, report);
}

ferry_status ferry_cg_solve_f64(ferry_cg *solver, const double *b, double *x, double tolerance,
                                ferry_index max_iterations, const ferry_cg_report **report)
{
    return solve_as(FERRY_F64, solver, (cg_problem){b, x, tolerance, max_iterations}, report);
}
