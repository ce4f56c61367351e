#include "sparse/product.h"

#include "runtime/allocations.h"
#include "runtime/graphs/recording.h"
#include "runtime/rehearsal.h"
#include "runtime/types.h"
#include "sparse/scaling_kernels.h"

static size_t vector_bytes(const ferry_spmv_plan *plan, ferry_index count)
{
    return (size_t)count * ferry_type_bytes(plan->matrix.type);
}

static ferry_status check_x(const ferry_spmv_plan *plan, const void *x, const void *y,
                            size_t y_bytes)
{
    size_t x_bytes = vector_bytes(plan, plan->matrix.cols);
    FERRY_TRY(ferry_require_reachable(plan->queue->device, "vector x", x, x_bytes));
    if ((uintptr_t)x - (uintptr_t)y < y_bytes || (uintptr_t)y - (uintptr_t)x < x_bytes)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the vectors x and y overlap");
    return FERRY_OK;
}

ferry_status ferry_spmv_scale(const ferry_spmv_plan *plan, ferry_c64 beta, void *y,
                              ferry_index lines, ferry_index length, ferry_index stride)
{
    ferry_type type = plan->matrix.type;
    ferry_shape all = ferry_range(lines, length);
    return type == FERRY_F32 || type == FERRY_C32
               ? ferry_spmv_scale_floats(plan->queue, all, ferry_is_complex(type), beta, y, stride)
               : ferry_spmv_scale_doubles(plan->queue, all, ferry_is_complex(type), beta, y,
                                          stride);
}

ferry_status ferry_spmv_run_phases(const ferry_spmv_plan *plan, ferry_spmv_phases phases,
                                   const spmv_operands *operands)
{
    if (phases & FERRY_SPMV_MULTIPLY)
        FERRY_TRY(plan->strategy->multiply(plan, operands));
    if ((phases & FERRY_SPMV_FIX_UP) && plan->strategy->fix_up)
        return plan->strategy->fix_up(plan, operands);
    return FERRY_OK;
}

ferry_status ferry_spmv_run(ferry_spmv_plan *plan, ferry_spmv_phases phases, ferry_c64 alpha,
                            const void *x, ferry_c64 beta, void *y)
{
    if (!plan || phases < FERRY_SPMV_MULTIPLY || phases > FERRY_SPMV_WHOLE)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_spmv_run: %s",
                          plan ? "there are no such phases" : "plan is NULL");
    if (ferry_stand_in_for(plan->queue)) {
        ferry_spmv_plan rehearsed = *plan;
        rehearsed.queue = ferry_stand_in_for(plan->queue);
        return ferry_spmv_run(&rehearsed, phases, alpha, x, beta, y);
    }
    if (!ferry_is_complex(plan->matrix.type))
        alpha.im = beta.im = 0;
    if (plan->matrix.rows == 0)
        return FERRY_OK;
    size_t y_bytes = vector_bytes(plan, plan->matrix.rows);
    FERRY_TRY(ferry_require_reachable(plan->queue->device, "vector y", y, y_bytes));
    if (plan->matrix.entries == 0 || (alpha.re == 0 && alpha.im == 0))
        return phases & FERRY_SPMV_MULTIPLY
                   ? ferry_spmv_scale(plan, beta, y, 1, plan->matrix.rows, 0)
                   : FERRY_OK;
    FERRY_TRY(check_x(plan, x, y, y_bytes));
    FERRY_TRY(ferry_depend_on(plan->queue, plan));
    /* One launch leaves sums in the plan for the next, so another thread's may not come between. */
    pthread_mutex_lock(&plan->queue->buffer_lock);
    ferry_status status =
        ferry_spmv_run_phases(plan, phases, &(spmv_operands){{alpha, beta}, x, y});
    pthread_mutex_unlock(&plan->queue->buffer_lock);
    return status;
}

static ferry_status run_as(ferry_type type, ferry_spmv_plan *plan, ferry_c64 alpha, const void *x,
                           ferry_c64 beta, void *y)
{
    if (!plan)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_spmv_%s: plan is NULL",
                          ferry_type_name(type));
    if (type != plan->matrix.type)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_spmv_%s: the plan's matrix is of type %s",
                          ferry_type_name(type), ferry_type_name(plan->matrix.type));
    return ferry_spmv_run(plan, FERRY_SPMV_WHOLE, alpha, x, beta, y);
}

ferry_status ferry_spmv_f32(ferry_spmv_plan *plan, float alpha, const float *x, float beta,
                            float *y)
{
    return run_as(FERRY_F32, plan, ferry_c64_make(alpha, 0), x, ferry_c64_make(beta, 0), y);
}

ferry_status ferry_spmv_f64(ferry_spmv_plan *plan, double alpha, const double *x, double beta,
                            double *y)
{
    return run_as(FERRY_F64, plan, ferry_c64_make(alpha, 0), x, ferry_c64_make(beta, 0), y);
}

ferry_status ferry_spmv_c32(ferry_spmv_plan *plan, ferry_c32 alpha, const ferry_c32 *x,
                            ferry_c32 beta, ferry_c32 *y)
{
    return run_as(FERRY_C32, plan, ferry_c64_make(alpha.re, alpha.im), x,
                  ferry_c64_make(beta.re, beta.im), y);
}

ferry_status ferry_spmv_c64(ferry_spmv_plan *plan, ferry_c64 alpha, const ferry_c64 *x,
                            ferry_c64 beta, ferry_c64 *y)
{
    return run_as(FERRY_C64, plan, alpha, x, beta, y);
}
