/* The iteration, for one device or many.
 *
 * Every decision rests on sums that all ranks share. A rank that fails therefore does not return:
 * it skips its own work, and goes on to the next sum, where all ranks learn of it. */
#include "solvers/solver.h"

#include "runtime/graphs/recording.h"
#include "runtime/types.h"
#include "sparse/diagonal.h"
#include "sparse/product.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct {
    ferry_cg *solver;
    cg_problem problem;
    ferry_status status; /* the first failure that other ranks have yet to learn of */
    cg_aim aim;
    double bb;          /* b'b, scaled */
    ferry_index done;   /* iterations */
    ferry_index origin; /* an iteration that has the ring's first element */
} solve;

#define ATTEMPT(s, call) ((s)->status = (s)->status ? (s)->status : (call))

#define LAUNCH(s, name, ...)                                                  \
    ATTEMPT(s, (s)->solver->plan->matrix.type == FERRY_F32                    \
                   ? name##_f32((s)->solver->queue, all_rows(s), __VA_ARGS__) \
                   : name##_f64((s)->solver->queue, all_rows(s), __VA_ARGS__))

static ferry_shape all_rows(const solve *s)
{
    return ferry_range(s->solver->plan->matrix.rows);
}

static ferry_index slot_of(const solve *s, ferry_index iteration)
{
    return (iteration - s->origin) % RING_LENGTH;
}

static bool has_other_ranks(const solve *s)
{
    return s->solver->ranks.count > 1;
}

enum { SUM, LOWEST };

static ferry_status combine(solve *s, int how, double *values, int count)
{
    const ferry_cg_ranks_ *ranks = &s->solver->ranks;
    if (!ranks->combine)
        return s->status;
    return ranks->combine(ranks->matrix, s->status, how == LOWEST, values, count);
}

/* q = A x. */
static void multiply(solve *s, const void *x)
{
    ferry_cg *solver = s->solver;
    if (has_other_ranks(s))
        solver->ranks.multiply(solver->ranks.matrix, x, solver->q);
    else
        ATTEMPT(s, ferry_spmv_run(solver->plan, FERRY_SPMV_WHOLE, ferry_c64_make(1, 0), x,
                                  ferry_c64_make(0, 0), solver->q));
}

/* q = A p, and this rank's p'q. */
static void multiply_direction(solve *s, double *pq)
{
    ferry_cg *solver = s->solver;
    if (solver->pq_parts) {
        ATTEMPT(s, ferry_spmv_with_dots(solver->plan, solver->p, solver->q, solver->pq_parts));
        ATTEMPT(s, ferry_cg_add_parts(solver->queue, ferry_range(solver->plan->dot_parts),
                                      solver->pq_parts, pq));
    } else {
        multiply(s, solver->p);
        LAUNCH(s, ferry_cg_dot, solver->p, solver->q, pq);
    }
}

/* Ranks with different settings would wait for each other in different places. */
static ferry_status agree_on_settings(solve *s)
{
    enum { COUNT = 3 };
    static const char *const names[COUNT] = {"tolerances", "limits of iterations", "options"};
    ferry_cg_options options = s->solver->options;
    double values[2 * COUNT] = {s->problem.tolerance, (double)s->problem.max_iterations,
                                2 * (int)options.preconditioner + options.starts_from_x};
    for (int v = 0; v < COUNT; v++)
        values[COUNT + v] = -values[v];
    FERRY_TRY(combine(s, LOWEST, values, 2 * COUNT));
    for (int v = 0; v < COUNT; v++) {
        if (values[v] != -values[COUNT + v])
            return ferry_fail(FERRY_ERROR_ARGUMENT, "the ranks were given different %s", names[v]);
    }
    return FERRY_OK;
}

/* Finds the first fault of the diagonal on any rank, or infinity. */
static ferry_status precondition(solve *s, double *fault)
{
    ferry_cg *solver = s->solver;
    *fault = INFINITY;
    if (solver->options.preconditioner == FERRY_CG_PLAIN)
        return FERRY_OK;
    if (solver->inverted_at != solver->plan->refreshes) {
        double *diagonal = NULL;
        ATTEMPT(s, FERRY_NEW(solver->queue, &diagonal, solver->plan->matrix.rows));
        ATTEMPT(s, ferry_plan_diagonal(solver->plan, diagonal));
        LAUNCH(s, ferry_cg_invert, solver->ranks.first_row, diagonal, solver->inverse,
               &solver->diagonal_fault);
        ferry_free(solver->queue, diagonal);
        solver->inverted_at = s->status ? -1 : solver->plan->refreshes;
    }
    *fault = solver->diagonal_fault;
    return combine(s, LOWEST, fault, 1);
}

static void clear_x(solve *s)
{
    const device_csr *matrix = &s->solver->plan->matrix;
    ATTEMPT(s, ferry_fill(s->solver->queue, s->problem.x, matrix->rows, &(double){0},
                          ferry_type_bytes(matrix->type)));
}

/* Sets r and p from x, and the sums of the next iteration. */
static ferry_status start(solve *s, bool x_is_zero)
{
    ferry_cg *solver = s->solver;
    double sums[3] = {0};
    if (!x_is_zero)
        multiply(s, s->problem.x);
    LAUNCH(s, ferry_cg_start, s->aim.scale, s->problem.b, x_is_zero ? NULL : solver->q,
           solver->inverse, solver->r, solver->p, &sums[0], &sums[1], &sums[2]);
    FERRY_TRY(combine(s, SUM, sums, 3));
    solver->seen[slot_of(s, s->done)] = (cg_sums){.rr = sums[0], .rz = sums[1]};
    s->bb = sums[2];
    solver->report.iterations = s->done;
    solver->report.residual = sqrt(sums[0] / s->bb);
    return FERRY_OK;
}

/* Queues a copy of the host's sums to the device. */
static void publish(solve *s, ferry_index slot)
{
    ferry_cg *solver = s->solver;
    ATTEMPT(
        s, ferry_fill(solver->queue, solver->ring + slot, 1, solver->seen + slot, sizeof(cg_sums)));
}

/* Sums over ranks pass through the host. Otherwise they stay on the device, and nothing waits. */
static ferry_status share_sums(solve *s, ferry_index slot, bool is_pq)
{
    if (!has_other_ranks(s))
        return FERRY_OK;
    cg_sums *own = &s->solver->seen[slot];
    double sums[] = {is_pq ? own->pq : own->rr, own->rz};
    FERRY_TRY(combine(s, SUM, sums, is_pq ? 1 : 2));
    *own = is_pq ? (cg_sums){own->rr, own->rz, sums[0]} : (cg_sums){sums[0], sums[1], 0};
    publish(s, slot);
    return FERRY_OK;
}

static ferry_status queue_iteration(solve *s, ferry_index k)
{
    ferry_cg *solver = s->solver;
    ferry_index now = slot_of(s, k), next = slot_of(s, k + 1);
    cg_sums *results = has_other_ranks(s) ? solver->seen : solver->ring;
    multiply_direction(s, &results[now].pq);
    FERRY_TRY(share_sums(s, now, true));
    LAUNCH(s, ferry_cg_descend, solver->aim, solver->ring + now, solver->q, solver->inverse,
           solver->r, &results[next].rr, &results[next].rz);
    FERRY_TRY(share_sums(s, next, false));
    LAUNCH(s, ferry_cg_turn, solver->aim, solver->ring + now, solver->ring + next, solver->r,
           solver->inverse, solver->p, s->problem.x);
    return FERRY_OK;
}

static ferry_status queue_iterations(solve *s, ferry_index count)
{
    for (ferry_index k = s->done; k < s->done + count; k++)
        FERRY_TRY(queue_iteration(s, k));
    return FERRY_OK;
}

static void record_batch(solve *s, ferry_index count)
{
    ferry_cg *solver = s->solver;
    ferry_graph_destroy(solver->batch);
    solver->batch = NULL;
    if (ATTEMPT(s, ferry_begin_own_graph(solver->queue)) != FERRY_OK)
        return;
    queue_iterations(s, count);
    if (s->status == FERRY_OK)
        s->status = ferry_graph_end(solver->queue, &solver->batch);
    else
        ferry_graph_destroy(ferry_recording_on(solver->queue));
    solver->recorded_at = solver->plan->refreshes;
    solver->recorded_x = s->problem.x;
}

/* The same as queue_iterations, for the one count that the solver's graph has. */
static void replay_iterations(solve *s, ferry_index count)
{
    ferry_cg *solver = s->solver;
    solver->seen[0] = solver->seen[slot_of(s, s->done)];
    s->origin = s->done;
    publish(s, 0);
    if (!solver->batch || solver->recorded_at != solver->plan->refreshes)
        record_batch(s, count);
    const char *turn =
        solver->plan->matrix.type == FERRY_F32 ? "ferry_cg_turn_f32" : "ferry_cg_turn_f64";
    if (solver->recorded_x != s->problem.x &&
        ATTEMPT(s, ferry_graph_set(solver->batch, turn, "x", &s->problem.x, sizeof(void *))) ==
            FERRY_OK)
        solver->recorded_x = s->problem.x;
    ATTEMPT(s, ferry_graph_replay(solver->batch));
}

/* How many iterations a graph should run in place of `wanted`, or 0. Where launches cost more than
 * a product, it may overshoot. A search changes the product's tunables from run to run. */
static ferry_index iterations_to_replay(const solve *s, ferry_index wanted)
{
    enum { FEW_ENTRIES = 1 << 21 };
    const ferry_spmv_plan *plan = s->solver->plan;
    if (has_other_ranks(s) || !ferry_replays_natively(plan->queue) || plan->queue->space)
        return 0;
    if (plan->device->uses_host_memory)
        return 1;
    const ferry_index least = plan->matrix.entries < FEW_ENTRIES ? MAX_BATCH / 4 : MAX_BATCH;
    return wanted >= least && s->problem.max_iterations - s->done >= MAX_BATCH ? MAX_BATCH : 0;
}

/* Brings the sums to the host, unless they have passed through it. */
static ferry_status look(solve *s)
{
    ferry_cg *solver = s->solver;
    if (has_other_ranks(s))
        return FERRY_OK;
    ATTEMPT(s, ferry_copy(solver->queue, solver->seen, solver->ring, sizeof solver->seen));
    return s->status ? combine(s, SUM, &s->bb, 0) : FERRY_OK;
}

/* An iteration that is queued past the end changes nothing, but costs a product. So a batch is half
 * of what the last one's rate predicts. Where each launch waits anyway, looking is free. */
static ferry_index next_batch(const solve *s, ferry_index batch, double rr_before, double rr)
{
    if (has_other_ranks(s) || s->solver->plan->device->uses_host_memory)
        return 1;
    double to_go = rr < rr_before ? (double)batch * log(s->aim.goal / rr) / log(rr / rr_before)
                                  : 4.0 * (double)batch;
    return (ferry_index)fmax(1, fmin(to_go / 2, MAX_BATCH));
}

/* Iterates until r'r meets the goal, the iterations run out, or no step can be taken. */
static ferry_status descend(solve *s, bool *is_stuck)
{
    ferry_cg *solver = s->solver;
    publish(s, slot_of(s, s->done));
    *is_stuck = false;
    for (ferry_index batch = 1; s->done < s->problem.max_iterations;) {
        double rr_before = solver->seen[slot_of(s, s->done)].rr;
        const ferry_index replayed = iterations_to_replay(s, batch);
        batch = replayed ? replayed : lesser(batch, s->problem.max_iterations - s->done);
        const ferry_index end = s->done + batch;
        if (replayed)
            replay_iterations(s, batch);
        else
            FERRY_TRY(queue_iterations(s, batch));
        FERRY_TRY(look(s));
        while (s->done < end && takes_step(solver->seen[slot_of(s, s->done)], s->aim.goal))
            s->done++;
        double rr = solver->seen[slot_of(s, s->done)].rr;
        if (rr <= s->aim.goal)
            break;
        if (s->done < end) {
            *is_stuck = true;
            break;
        }
        batch = next_batch(s, batch, rr_before, rr);
    }
    return FERRY_OK;
}

static ferry_status end_with(solve *s, ferry_cg_outcome outcome, const char *cause)
{
    ferry_cg_conclude(s->solver, outcome, cause);
    return FERRY_OK;
}

static ferry_status end_at_diagonal(solve *s, ferry_index fault)
{
    char cause[96];
    snprintf(cause, sizeof cause, "the diagonal entry of row %" PRId64 ", counted from 0, is %s",
             fault / 2, fault % 2 ? "a NaN or infinite" : "zero, negative or missing");
    return end_with(s, fault % 2 ? FERRY_CG_NOT_FINITE : FERRY_CG_NOT_POSITIVE_DEFINITE, cause);
}

static ferry_status end_stuck(solve *s, cg_sums sums)
{
    bool is_finite = isfinite(sums.rr) && isfinite(sums.rz) && isfinite(sums.pq);
    if (is_finite && sums.rz <= 0)
        return end_with(s, FERRY_CG_STALLED, NULL);
    char cause[128];
    snprintf(cause, sizeof cause, "%s in iteration %" PRId64,
             !is_finite    ? "the matrix holds a NaN or an infinity, or a sum overflowed,"
             : sums.pq < 0 ? "p'Ap is negative"
                           : "p'Ap is zero",
             s->done + 1);
    return end_with(s, is_finite ? FERRY_CG_NOT_POSITIVE_DEFINITE : FERRY_CG_NOT_FINITE, cause);
}

/* The updated r drifts from b - A x. Where it met the goal and the true one does not, the iteration
 * starts again from the true one, for as long as that helps. */
static ferry_status converge(solve *s)
{
    const ferry_cg_report *report = &s->solver->report;
    double tolerance = s->problem.tolerance;
    /* Further down, r would only head for an underflow. */
    double epsilon = s->solver->plan->matrix.type == FERRY_F32 ? FLT_EPSILON : DBL_EPSILON;
    double aim = fmax(tolerance, epsilon * epsilon);
    s->aim.goal = aim * aim * s->bb;
    ATTEMPT(s, ferry_fill(s->solver->queue, s->solver->aim, 1, &s->aim, sizeof s->aim));
    for (double earlier = INFINITY; !(report->residual <= tolerance);) {
        if (!isfinite(report->residual))
            return end_with(s, FERRY_CG_NOT_FINITE,
                            "the matrix or x holds a NaN or an infinity, or A x overflowed");
        if (s->done == s->problem.max_iterations)
            return end_with(s, FERRY_CG_OUT_OF_ITERATIONS, NULL);
        if (report->residual >= earlier)
            return end_with(s, FERRY_CG_STALLED, NULL);
        earlier = report->residual;
        bool is_stuck;
        FERRY_TRY(descend(s, &is_stuck));
        cg_sums last = s->solver->seen[slot_of(s, s->done)];
        FERRY_TRY(start(s, false));
        if (is_stuck && !(report->residual <= tolerance))
            return end_stuck(s, last);
    }
    return end_with(s, FERRY_CG_CONVERGED, NULL);
}

ferry_status ferry_cg_iterate(ferry_cg *solver, cg_problem problem, ferry_status checked)
{
    solve s = {.solver = solver, .problem = problem, .status = checked};
    FERRY_TRY(agree_on_settings(&s));
    double fault, size = 0;
    FERRY_TRY(precondition(&s, &fault));
    if (!solver->options.starts_from_x)
        clear_x(&s);
    LAUNCH(&s, ferry_cg_measure, problem.b, &size);
    FERRY_TRY(combine(&s, SUM, &size, 1));
    solver->report = (ferry_cg_report){.residual = size == 0 ? 0 : NAN};
    if (!isfinite(size))
        return end_with(&s, FERRY_CG_NOT_FINITE,
                        "b holds a NaN or an infinity, or its sum overflowed");
    if (size == 0) {
        clear_x(&s);
        ATTEMPT(&s, ferry_wait(solver->queue));
        FERRY_TRY(combine(&s, SUM, &size, 1));
        return end_with(&s, FERRY_CG_ZERO_B, NULL);
    }
    s.aim.scale = ldexp(1, -ilogb(fmax(size, DBL_MIN)));
    FERRY_TRY(start(&s, !solver->options.starts_from_x));
    return isfinite(fault) ? end_at_diagonal(&s, (ferry_index)fault) : converge(&s);
}
