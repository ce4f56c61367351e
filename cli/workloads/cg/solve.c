#include "solve.h"

#include "harness/ranks/ranks.h"
#include "harness/reporting.h"
#include "residual.h"
#include "results/json.h"
#include "vectors.h"

#include <ferry/cg.h>
#include <ferry/type.h>

#include <inttypes.h>

typedef struct {
    const cg_settings *settings;
    const cg_system *system;
    ferry_queue *queue;
    trial what;

    ferry_spmv_plan *plan; /* of a single rank */
    matrix_share *share;   /* of one among several */
    ferry_cg *solver;
    void *b, *x, *guess;

    ferry_index iterations;
    double residual; /* NaN until a solve has ended */
    const char *product;
    size_t matrix_bytes; /* as this rank's plan keeps it */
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
                                                                                 : FERRY_CG_PLAIN,
                                      .starts_from_x = s->system->guess != NULL};
    if (!has_other_ranks()) {
        FERRY_TRY(ferry_spmv_plan_create(s->queue, &rows, &planning, &s->plan));
        s->product = ferry_spmv_plan_report(s->plan)->variant;
        s->matrix_bytes = ferry_spmv_plan_report(s->plan)->matrix_bytes;
        return ferry_cg_create(s->plan, &options, &s->solver);
    }
    const transport *ranks = ranks_transport();
    FERRY_TRY(meet_ranks("planning a solver"));
    FERRY_TRY(ranks->plan(s->queue, &rows, rows.rows, &planning, &s->share));
    FERRY_TRY(ranks->make_solver(s->share, &options, &s->solver));
    share_report own = ranks->report(s->share);
    s->product = own.plan.variant;
    s->matrix_bytes = own.plan.matrix_bytes;
    s->most_neighbours = highest_of_ranks(own.neighbours);
    s->most_sent_bytes = highest_of_ranks((double)own.sent_bytes);
    return check_ranks();
}

/* A matrix that does not suit the method is bad input. Any other miss is an unverified result. */
static ferry_status judge(const cg_system *system, const ferry_cg_report *report)
{
    if (report->outcome == FERRY_CG_ZERO_B && !system->inputs.b_path && system->matrix.all_rows > 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "the matrix is not positive definite: each of its rows sums to zero, so "
                          "A 1 is no b to solve for; give one that sums to zero with --b");
    if (report->solved)
        return FERRY_OK;
    if (cg_is_asymmetric(system))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s; cg needs a symmetric matrix, and this is not",
                          report->description);
    if (report->outcome == FERRY_CG_NOT_POSITIVE_DEFINITE && system->inputs.b_path)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s; a singular matrix will do only if b is in its range",
                          report->description);
    bool is_unsuited =
        report->outcome == FERRY_CG_NOT_POSITIVE_DEFINITE || report->outcome == FERRY_CG_NOT_FINITE;
    return ferry_fail(is_unsuited ? FERRY_ERROR_ARGUMENT : FERRY_ERROR_KERNEL, "%s",
                      report->description);
}

static ferry_status restore_guess(void *state)
{
    const solver_state *s = state;
    size_t bytes = (size_t)s->system->matrix.rows * ferry_type_bytes(cg_type(s->system));
    return s->system->guess ? ferry_copy(s->queue, s->x, s->guess, bytes) : FERRY_OK;
}

static ferry_status solve(void *state)
{
    solver_state *s = state;
    const ferry_cg_report *report;
    double tolerance = s->settings->tolerance;
    int64_t most = s->settings->max_iterations;
    FERRY_TRY(s->system->inputs.is_single
                  ? ferry_cg_solve_f32(s->solver, s->b, s->x, tolerance, most, &report)
                  : ferry_cg_solve_f64(s->solver, s->b, s->x, tolerance, most, &report));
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

/* Of all ranks: a product in plain CSR for each iteration, for the true residual and for any
 * guess, and the vectors as docs/cg.md counts them. */
static void count_costs(solver_state *s)
{
    int64_t rows = s->system->matrix.all_rows, entries = s->system->all_entries;
    int64_t number = (int64_t)ferry_type_bytes(cg_type(s->system));
    int64_t product_bytes =
        (entries > INT32_MAX ? 8 : 4) * (rows + 1) + (4 + number) * entries + 2 * number * rows;
    int64_t products = s->iterations + (s->guess && s->iterations ? 2 : 1);
    int64_t vectors = s->settings->uses_jacobi ? 12 : 10;
    int64_t flops_a_row = s->settings->uses_jacobi ? 13 : 10;
    s->what.bytes = products * product_bytes + s->iterations * vectors * number * rows;
    s->what.flops = products * 2 * entries + s->iterations * flops_a_row * rows;
    /* However its kernels are fused, an iteration reads and writes x, r and p. */
    double updated = 3 * (double)(number * s->system->matrix.rows),
           matrix = (double)s->matrix_bytes;
    double written = (double)s->iterations * updated;
    s->what.traffic =
        (traffic){(double)products * matrix + written, written, .footprint = matrix + updated};
}

/* A first solve finds out whether there is anything to time, and what it costs. */
static ferry_status set_up(void *state)
{
    solver_state *s = state;
    ferry_index rows = s->system->matrix.rows;
    ferry_type type = cg_type(s->system);
    FERRY_TRY(cg_upload_vector(s->queue, type, rows, s->system->b, &s->b));
    if (s->system->guess)
        FERRY_TRY(cg_upload_vector(s->queue, type, rows, s->system->guess, &s->guess));
    FERRY_TRY(ferry_allocate(s->queue, &s->x, rows, ferry_type_bytes(type)));
    FERRY_TRY(make_solver(s));
    FERRY_TRY(restore_guess(s));
    FERRY_TRY(solve(s));
    count_costs(s);
    return FERRY_OK;
}

static ferry_status poison(void *state)
{
    const solver_state *s = state;
    ferry_index rows = s->system->matrix.rows;
    if (s->system->inputs.is_single)
        return ferry_fill(s->queue, s->x, rows, &(float){NAN}, sizeof(float));
    return ferry_fill(s->queue, s->x, rows, &(double){NAN}, sizeof(double));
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
    ferry_free(s->queue, s->guess);
}

static json_t *describe_messages(const solver_state *s)
{
    return json_pack("{s:i, s:I}", "neighbours", (int)s->most_neighbours, "sent_bytes",
                     (json_int_t)s->most_sent_bytes);
}

static json_t *describe_path(const char *path)
{
    return path ? describe_text(path) : NULL;
}

static json_t *describe_solve(const solver_state *s)
{
    const cg_system *system = s->system;
    return json_pack(
        "{s:o, s:o*, s:o*, s:I, s:I, s:s, s:i, s:f, s:I, s:o*, s:s, s:s*, s:o*}", "source",
        describe_text(system->source), "b", describe_path(system->inputs.b_path), "x",
        describe_path(system->inputs.guess_path), "rows", (json_int_t)system->matrix.all_rows,
        "nnz", (json_int_t)system->all_entries, "type", ferry_type_name(cg_type(system)), "ranks",
        rank_count(), "tolerance", s->settings->tolerance, "iterations", (json_int_t)s->iterations,
        "residual", isfinite(s->residual) ? json_real(s->residual) : NULL, "strategy",
        s->settings->strategy, "product", s->product, "messages",
        s->share ? describe_messages(s) : NULL);
}

static short_text note_of(const solver_state *s, const measurement *result)
{
    short_text rows = format_count(s->system->matrix.all_rows);
    short_text size =
        format_text("%s row%s", rows.text, s->system->matrix.all_rows == 1 ? "" : "s");
    if (!result->verified)
        return size;
    if (!s->iterations)
        return format_text("%s; 0 iterations; residual %.2g", size.text, s->residual);
    short_text each = format_seconds_in_prose(result->median / (double)s->iterations);
    return format_text("%s; %" PRId64 " iteration%s of %s; residual %.2g", size.text, s->iterations,
                       s->iterations == 1 ? "" : "s", each.text, s->residual);
}

ferry_status cg_run_solves(harness *h, const target *on, cg_settings *settings,
                           const cg_system *system)
{
    solver_state s = {.settings = settings, .system = system, .queue = on->queue, .residual = NAN};
    s.what = (trial){.workload = "cg",
                     .name = system->name.text,
                     .variant = format_text("%s", cg_variant(settings)),
                     .steps = {.set_up = set_up,
                               .poison = poison,
                               .reset = system->guess ? restore_guess : NULL,
                               .launch = solve,
                               .check = check},
                     .launch_local = multiply_local,
                     .state = &s};
    measurement result = measure_trial(h, on, &s.what);
    s.what.note = note_of(&s, &result);
    s.what.details = describe_solve(&s);
    ferry_status status = report_trial(h, on, &s.what, &result);
    if (status == FERRY_OK && result.verified && settings->output_path) {
        status =
            cg_write_vector(settings->output_path, &system->matrix, s.queue, cg_type(system), s.x);
        settings->output_path = NULL;
    }
    free_solver_state(&s);
    return status;
}
