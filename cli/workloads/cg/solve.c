#include "solve.h"

#include "harness/ranks/ranks.h"
#include "harness/reporting.h"
#include "residual.h"
#include "results/json.h"

#include <ferry/cg.h>

#include <inttypes.h>

typedef struct {
    const cg_settings *settings;
    const cg_system *system;
    ferry_queue *queue;
    trial what;

    ferry_spmv_plan *plan; /* of a single rank */
    matrix_share *share;   /* of one among several */
    ferry_cg *solver;
    double *b, *x;

    ferry_index iterations;
    double residual; /* NaN until a solve has ended */
    const char *product;
    double most_neighbours, most_sent_bytes;
} solver_state;

const char *cg_variant(const cg_settings *settings)
{
    return settings->uses_jacobi ? "jacobi" : "plain";
}

static ferry_status make_solver(solver_state *s)
{
    const ferry_csr rows = cg_own_rows(s->system);
    const ferry_spmv_options planning = {.strategy = s->settings->strategy};
    const ferry_cg_options options = {.preconditioner = s->settings->uses_jacobi ? FERRY_CG_JACOBI
                                                                                 : FERRY_CG_PLAIN};
    if (!has_other_ranks()) {
        FERRY_TRY(ferry_spmv_plan_create(s->queue, &rows, &planning, &s->plan));
        s->product = ferry_spmv_plan_report(s->plan)->variant;
        return ferry_cg_create(s->plan, &options, &s->solver);
    }
    const transport *ranks = ranks_transport();
    FERRY_TRY(meet_ranks("planning a solver"));
    FERRY_TRY(ranks->plan(s->queue, &rows, rows.rows, &planning, &s->share));
    FERRY_TRY(ranks->make_solver(s->share, &options, &s->solver));
    share_report own = ranks->report(s->share);
    s->product = own.plan.variant;
    s->most_neighbours = highest_of_ranks(own.neighbours);
    s->most_sent_bytes = highest_of_ranks((double)own.sent_bytes);
    return check_ranks();
}

/* A matrix that does not suit the method is bad input. Any other miss is an unverified result. */
static ferry_status judge(const cg_system *system, const ferry_cg_report *report)
{
    if (report->outcome == FERRY_CG_ZERO_B && system->matrix.all_rows > 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "the matrix is not positive definite: each of its rows sums to zero");
    if (report->solved)
        return FERRY_OK;
    if (cg_is_asymmetric(system))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s; cg needs a symmetric matrix, and this is not",
                          report->description);
    bool is_unsuited =
        report->outcome == FERRY_CG_NOT_POSITIVE_DEFINITE || report->outcome == FERRY_CG_NOT_FINITE;
    return ferry_fail(is_unsuited ? FERRY_ERROR_ARGUMENT : FERRY_ERROR_KERNEL, "%s",
                      report->description);
}

static ferry_status solve(void *state)
{
    solver_state *s = state;
    const ferry_cg_report *report;
    FERRY_TRY(ferry_cg_solve_f64(s->solver, s->b, s->x, s->settings->tolerance,
                                 s->settings->max_iterations, &report));
    s->iterations = report->iterations;
    s->residual = report->residual;
    return judge(s->system, report);
}

static ferry_status multiply_local(void *state)
{
    const solver_state *s = state;
    const spmv_operands operands = {{1, 0}, {0, 0}, s->b, s->x};
    for (ferry_index k = 0; k <= s->iterations; k++)
        FERRY_TRY(ranks_transport()->multiply_local(s->share, operands));
    return FERRY_OK;
}

/* Of all ranks: a product in plain CSR for each iteration and for the true residual, and the
 * vectors as docs/cg.md counts them. */
static void count_costs(solver_state *s)
{
    int64_t rows = s->system->matrix.all_rows, entries = s->system->all_entries;
    int64_t product_bytes = (entries > INT32_MAX ? 8 : 4) * (rows + 1) + 12 * entries + 16 * rows;
    int64_t vectors = s->settings->uses_jacobi ? 12 : 10;
    int64_t flops_a_row = s->settings->uses_jacobi ? 13 : 10;
    s->what.bytes = (s->iterations + 1) * product_bytes + s->iterations * vectors * 8 * rows;
    s->what.flops = (s->iterations + 1) * 2 * entries + s->iterations * flops_a_row * rows;
}

/* A first solve finds out whether there is anything to time, and what it costs. */
static ferry_status set_up(void *state)
{
    solver_state *s = state;
    ferry_index rows = s->system->matrix.rows;
    FERRY_TRY(FERRY_NEW(s->queue, &s->b, rows));
    FERRY_TRY(FERRY_NEW(s->queue, &s->x, rows));
    FERRY_TRY(ferry_copy(s->queue, s->b, s->system->b, (size_t)rows * sizeof *s->b));
    FERRY_TRY(make_solver(s));
    FERRY_TRY(solve(s));
    count_costs(s);
    return FERRY_OK;
}

static ferry_status poison(void *state)
{
    const solver_state *s = state;
    return ferry_fill(s->queue, s->x, s->system->matrix.rows, &(double){NAN}, sizeof *s->x);
}

static ferry_status check(void *state)
{
    solver_state *s = state;
    cg_residual found = {0};
    FERRY_TRY(cg_find_residual(s->system, s->queue, s->x, &found));
    s->residual = found.relative;
    if (isfinite(found.relative) && found.relative <= s->settings->tolerance + found.rounding)
        return FERRY_OK;
    return WRONG_RESULT("the host finds a relative residual of %.3g, above the tolerance of %.3g",
                        found.relative, s->settings->tolerance);
}

static void free_solver_state(solver_state *s)
{
    ferry_cg_destroy(s->solver);
    ferry_spmv_plan_destroy(s->plan);
    if (s->share)
        ranks_transport()->destroy(s->share);
    ferry_free(s->queue, s->b);
    ferry_free(s->queue, s->x);
}

static json_t *describe_messages(const solver_state *s)
{
    return json_pack("{s:i, s:I}", "neighbours", (int)s->most_neighbours, "sent_bytes",
                     (json_int_t)s->most_sent_bytes);
}

static json_t *describe_solve(const solver_state *s)
{
    const cg_system *system = s->system;
    return json_pack("{s:o, s:I, s:I, s:s, s:i, s:f, s:I, s:o*, s:s, s:s*, s:o*}", "source",
                     describe_text(system->source), "rows", (json_int_t)system->matrix.all_rows,
                     "nnz", (json_int_t)system->all_entries, "type", "f64", "ranks", rank_count(),
                     "tolerance", s->settings->tolerance, "iterations", (json_int_t)s->iterations,
                     "residual", isfinite(s->residual) ? json_real(s->residual) : NULL, "strategy",
                     s->settings->strategy, "product", s->product, "messages",
                     s->share ? describe_messages(s) : NULL);
}

static short_text note_of(const solver_state *s, const measurement *result)
{
    short_text rows = format_count(s->system->matrix.all_rows);
    short_text size =
        format_text("%s row%s", rows.text, s->system->matrix.all_rows == 1 ? "" : "s");
    if (!result->verified || !s->iterations)
        return size;
    short_text each = format_seconds_in_prose(result->median / (double)s->iterations);
    return format_text("%s; %" PRId64 " iteration%s of %s; residual %.2g", size.text, s->iterations,
                       s->iterations == 1 ? "" : "s", each.text, s->residual);
}

ferry_status cg_run_solves(harness *h, const target *on, const cg_settings *settings,
                           const cg_system *system)
{
    solver_state s = {.settings = settings, .system = system, .queue = on->queue, .residual = NAN};
    s.what = (trial){.workload = "cg",
                     .name = system->name.text,
                     .variant = format_text("%s", cg_variant(settings)),
                     .steps = {.set_up = set_up, .poison = poison, .launch = solve, .check = check},
                     .launch_local = multiply_local,
                     .state = &s};
    measurement result = measure_trial(h, on, &s.what);
    s.what.note = note_of(&s, &result);
    s.what.details = describe_solve(&s);
    ferry_status status = report_trial(h, on, &s.what, &result);
    free_solver_state(&s);
    return status;
}
