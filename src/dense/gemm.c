#include "dense/gemm.h"

#include "dense/gemv.h"
#include "runtime/queue.h"

#include <ferry/gemm.h>

#include <inttypes.h>

static ferry_status check_call(const ferry_queue *queue, const gemm_call *call)
{
    if (!queue)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the queue is NULL");
    if (call->m < 0 || call->n < 0 || call->k < 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "m, n and k are %" PRId64 ", %" PRId64 " and %" PRId64
                          ", but none may be negative",
                          call->m, call->n, call->k);
    FERRY_TRY(ferry_check_operation(call->on_a));
    FERRY_TRY(ferry_check_operation(call->on_b));
    return ferry_check_operands(queue, &call->product);
}

static ferry_status launch(ferry_queue *queue, const gemm_call *call, const gemm_plan *plan,
                           const dense_product *product)
{
    const dense_operand a = product->left, b = product->right;
    gemm_form form = {.a_is_along_k = call->on_a == FERRY_NO_TRANSPOSE,
                      .b_is_along_k = call->on_b != FERRY_NO_TRANSPOSE,
                      .has_long_strides = greater(a.stride, b.stride) > UINT32_MAX,
                      .stages = plan->stages};
    /* Stages that are turned take single elements, however their matrix is aligned. */
    bool turns = TURNS_STAGES(ferry_type_bytes(product->type));
    form.is_in_runs = ((turns && form.a_is_along_k) || is_in_runs(a, product->type)) &&
                      ((turns && form.b_is_along_k) || is_in_runs(b, product->type));
    gemm_problem p = {.m = call->m,
                      .n = call->n,
                      .k = call->k,
                      .a_stride = a.stride,
                      .b_stride = b.stride,
                      .c_stride = product->result.stride,
                      .team_rows = plan->rows,
                      .team_columns = plan->columns,
                      .team_depth = plan->depth,
                      .teams_down = divide_up(call->m, plan->rows),
                      .teams_across = divide_up(call->n, plan->columns)};
    ferry_index teams = p.teams_down * p.teams_across * divide_up(p.k, p.team_depth);
    ferry_shape shape = ferry_with_scratch(ferry_teams(teams, plan->lanes), plan->scratch_bytes);
    switch (plan->variant) {
    case GEMM_PACKED:
        return LAUNCH_PRODUCT(ferry_gemm_packed, product, queue, shape, form, p);
    case GEMM_LARGE_TILES:
        return LAUNCH_PRODUCT(ferry_gemm_large_tiles, product, queue, shape, form, p);
    case GEMM_MEDIUM_TILES:
        return LAUNCH_PRODUCT(ferry_gemm_medium_tiles, product, queue, shape, form, p);
    default:
        return LAUNCH_PRODUCT(ferry_gemm_small_tiles, product, queue, shape, form, p);
    }
}

/* Each split of k has its own part of the result, and these are added in a fixed order. */
ferry_status ferry_multiply_matrices(ferry_queue *queue, const gemm_call *call, gemm_plan plan)
{
    ferry_index splits = divide_up(call->k, plan.depth);
    if (splits == 1)
        return launch(queue, call, &plan, &call->product);
    dense_product parts;
    FERRY_TRY(ferry_borrow_parts(queue, &call->product, splits, &parts));
    ferry_status status = launch(queue, call, &plan, &parts);
    if (status == FERRY_OK)
        status = ferry_add_parts(queue, call->product, parts.result.data, splits);
    ferry_return_buffer(queue);
    return status;
}

static dense_operand as_vector(dense_operand row_or_column)
{
    dense_operand v = row_or_column;
    return v.columns == 1 ? v : (dense_operand){v.role, v.data, v.columns, 1, 1};
}

/* A tile would be nearly empty. A single row of C is op(B)' times that row of A. */
static ferry_status multiply_by_vector(ferry_queue *queue, const gemm_call *call)
{
    dense_product product = call->product;
    bool is_column = call->n == 1;
    product.left = is_column ? call->product.left : call->product.right;
    product.right = as_vector(is_column ? call->product.right : call->product.left);
    product.result = as_vector(product.result);
    return ferry_multiply_vector(queue, product,
                                 is_column ? call->on_a != FERRY_NO_TRANSPOSE
                                           : call->on_b == FERRY_NO_TRANSPOSE);
}

static ferry_status gemm(ferry_queue *queue, const gemm_call *call)
{
    ferry_status status = check_call(queue, call);
    if (status != FERRY_OK)
        return ferry_fail(status, "ferry_gemm_%s: %s", ferry_type_name(call->product.type),
                          ferry_error());
    if (call->m == 0 || call->n == 0)
        return FERRY_OK;
    if (call->k == 0 || call->product.alpha == 0)
        return ferry_scale_result(queue, call->product);
    if (call->m == 1 || call->n == 1)
        return multiply_by_vector(queue, call);
    return ferry_multiply_matrices(
        queue, call, ferry_plan_gemm(queue, call->product.type, call->m, call->n, call->k));
}

static dense_operand stored(const char *role, ferry_operation operation, const void *data,
                            ferry_index rows, ferry_index columns, ferry_index stride)
{
    return operation == FERRY_NO_TRANSPOSE ? (dense_operand){role, data, rows, columns, stride}
                                           : (dense_operand){role, data, columns, rows, stride};
}

#define DEFINE_GEMM(name, T, type)                                                          \
    ferry_status name(ferry_queue *queue, ferry_operation on_a, ferry_operation on_b,       \
                      ferry_index m, ferry_index n, ferry_index k, T alpha, const T *a,     \
                      ferry_index a_stride, const T *b, ferry_index b_stride, T beta, T *c, \
                      ferry_index c_stride)                                                 \
    {                                                                                       \
        dense_operand of_a = stored("matrix A", on_a, a, m, k, a_stride),                   \
                      of_b = stored("matrix B", on_b, b, k, n, b_stride),                   \
                      of_c = {"matrix C", c, m, n, c_stride};                               \
        gemm_call call = {on_a, on_b, m, n, k, {type, alpha, beta, of_a, of_b, of_c}};      \
        return gemm(queue, &call);                                                          \
    }

DEFINE_GEMM(ferry_gemm_f32, float, FERRY_F32)
DEFINE_GEMM(ferry_gemm_f64, double, FERRY_F64)
