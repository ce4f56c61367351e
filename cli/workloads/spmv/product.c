#include "product.h"

#include "io/vector_file.h"
#include "results.h"

#include <ferry/sparse.h>

#include <stdlib.h>

typedef struct {
    const spmv_problem *problem;
    const char *strategy;
    ferry_queue *queue;
    ferry_spmv_plan *plan;
    double *x, *y, *first_y;
    double *host_y;
    size_t y_bytes;
} product;

memory_need spmv_memory_need(const spmv_problem *problem)
{
    const ferry_matrix *a = &problem->matrix;
    double rows = (double)a->rows, cols = (double)a->cols;
    return (memory_need){
        .device = 2.3 * (double)spmv_problem_bytes(problem) + (cols + 2 * rows) * sizeof(double),
        .largest_array = fmax((double)a->entries, fmax(rows, cols)) * sizeof(double),
        .host = rows * sizeof(double),
    };
}

static ferry_status set_up(void *state)
{
    product *p = state;
    const ferry_matrix *a = &p->problem->matrix;
    p->host_y = calloc((size_t)a->rows + 1, sizeof(double));
    if (!p->host_y)
        return out_of_host_memory();
    ferry_csr csr = {a->rows,   a->cols,        a->entries, FERRY_I64,
                     FERRY_F64, a->row_offsets, a->columns, a->values};
    FERRY_TRY(ferry_spmv_plan_create(p->queue, &csr, &(ferry_spmv_options){.strategy = p->strategy},
                                     &p->plan));
    FERRY_TRY(FERRY_NEW(p->queue, &p->x, a->cols));
    FERRY_TRY(FERRY_NEW(p->queue, &p->y, a->rows));
    FERRY_TRY(ferry_copy(p->queue, p->x, p->problem->x, (size_t)a->cols * sizeof(double)));
    if (p->problem->beta == 0)
        return FERRY_OK;
    FERRY_TRY(FERRY_NEW(p->queue, &p->first_y, a->rows));
    return ferry_copy(p->queue, p->first_y, p->problem->y, p->y_bytes);
}

/* Where the right answer is itself NaN, a number is the poison. */
static ferry_status poison(void *state)
{
    const product *p = state;
    for (ferry_index row = 0; row < p->problem->matrix.rows; row++)
        p->host_y[row] = isnan(p->problem->expected[row]) ? 0 : NAN;
    return ferry_copy(p->queue, p->y, p->host_y, p->y_bytes);
}

static ferry_status reset(void *state)
{
    const product *p = state;
    return ferry_copy(p->queue, p->y, p->first_y, p->y_bytes);
}

static ferry_status launch(void *state)
{
    const product *p = state;
    return ferry_spmv_f64(p->plan, p->problem->alpha, p->x, p->problem->beta, p->y);
}

static ferry_status check(void *state)
{
    const product *p = state;
    FERRY_TRY(ferry_copy(p->queue, p->host_y, p->y, p->y_bytes));
    return spmv_check_rows(p->problem, p->host_y);
}

/* Plain CSR with 32-bit indices, each array once, whatever layout the strategy uses. */
static int64_t compulsory_bytes(const spmv_problem *problem)
{
    const ferry_matrix *a = &problem->matrix;
    return 12 * a->entries + 4 * (a->rows + 1) + 8 * a->cols +
           (problem->beta == 0 ? 8 : 16) * a->rows;
}

ferry_status spmv_run_product(harness *h, const target *on, const spmv_problem *problem,
                              const char *strategy, const char **output_path)
{
    const ferry_matrix *a = &problem->matrix;
    product p = {.problem = problem,
                 .strategy = strategy,
                 .queue = on->queue,
                 .y_bytes = (size_t)a->rows * sizeof(double)};
    short_text entries = format_count(a->entries);
    trial what = {
        .workload = "spmv",
        .name = problem->name.text,
        .note = format_text("%s %s", entries.text, a->entries == 1 ? "entry" : "entries"),
        .bytes = compulsory_bytes(problem),
        .flops = 2 * a->entries,
        .details = json_pack("{s:I, s:I, s:I, s:f, s:f}", "rows", (json_int_t)a->rows, "cols",
                             (json_int_t)a->cols, "nnz", (json_int_t)a->entries, "alpha",
                             problem->alpha, "beta", problem->beta),
        .steps = {set_up, poison, problem->beta == 0 ? NULL : reset, launch, check},
        .state = &p,
    };
    measurement result = measure_trial(h, on, &what);
    what.variant = format_text("%s", p.plan ? ferry_spmv_plan_report(p.plan)->variant : strategy);
    ferry_status status = report_trial(h, on, &what, &result);
    if (status == FERRY_OK && result.verified && *output_path) {
        status = ferry_write_vector(*output_path, a->rows, p.host_y);
        *output_path = NULL;
    }

    ferry_spmv_plan_destroy(p.plan);
    ferry_free(p.queue, p.x);
    ferry_free(p.queue, p.y);
    ferry_free(p.queue, p.first_y);
    free(p.host_y);
    return status;
}
