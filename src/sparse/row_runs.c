/* The strategy for CPUs: runs of whole rows that cost about the same, and one lane to a row. */
#include "sparse/spmv_kernels.h"
#include "sparse/strategy.h"

/* Costs count entries. */
enum { ROW_COST = 2, RUN_COST = 4096 };

typedef struct {
    ferry_index run_count;
    int32_t *first_rows;
    int64_t *offsets;
} runs;

static ferry_status prepare(ferry_spmv_plan *plan, const ferry_matrix *matrix)
{
    runs *layout = plan->layout;
    layout->run_count = (matrix->entries + ROW_COST * matrix->rows + RUN_COST - 1) / RUN_COST;
    int32_t *first_rows = malloc((size_t)(layout->run_count + 1) * sizeof *first_rows);
    if (!first_rows)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a plan");
    /* A long row is followed by empty runs, so that an equal number of runs is equal work. */
    ferry_index row = 0;
    for (ferry_index run = 0; run <= layout->run_count; run++) {
        while (row < matrix->rows && matrix->row_offsets[row] + ROW_COST * row < run * RUN_COST)
            row++;
        first_rows[run] = (int32_t)row;
    }
    ferry_status status = ferry_spmv_add_array(plan, &layout->first_rows, first_rows,
                                               layout->run_count + 1, sizeof *first_rows);
    free(first_rows);
    FERRY_TRY(status);
    return ferry_spmv_add_array(plan, &layout->offsets, matrix->row_offsets, matrix->rows + 1,
                                sizeof *layout->offsets);
}

static ferry_status multiply(const ferry_spmv_plan *plan, double alpha, const double *x,
                             double beta, double *y)
{
    const runs *layout = plan->layout;
    return ferry_spmv_runs(plan->queue, ferry_teams(layout->run_count, FERRY_AUTO),
                           layout->first_rows, layout->offsets, plan->columns, plan->values, alpha,
                           x, beta, y);
}

const spmv_strategy ferry_spmv_row_runs = {"row-runs", FERRY_CPU, sizeof(runs), prepare, multiply};
