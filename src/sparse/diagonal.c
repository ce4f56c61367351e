#include "sparse/diagonal.h"

#include "sparse/diagonal_kernels.h"

ferry_status ferry_plan_diagonal(const ferry_spmv_plan *plan, double *diagonal)
{
    const device_csr *a = &plan->matrix;
    if (a->rows == 0)
        return FERRY_OK;
    FERRY_TRY(ferry_fill(plan->queue, diagonal, a->rows, &(double){0}, sizeof(double)));
    if (plan->strategy->add_diagonal)
        return plan->strategy->add_diagonal(plan, diagonal);
    return ferry_csr_add_diagonal(plan->queue, ferry_range(a->rows), BOTH_WIDTHS(a->offsets),
                                  a->columns, BOTH_PRECISIONS(a->type, a->values), diagonal);
}
