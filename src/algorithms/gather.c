#include "algorithms/arrays.h"
#include "algorithms/gather_kernels.h"

#include <ferry/gather.h>

static ferry_status check_arguments(const ferry_queue *queue, const char *call, bool gathers,
                                    ferry_indices indices, const void *in, const void *out,
                                    size_t element_bytes)
{
    FERRY_TRY(ferry_check_indices(queue, call, indices));
    array_argument arrays[] = {
        ferry_index_array(indices),
        {"in", in, gathers ? indices.limit_ : indices.count_, element_bytes, .is_output = false},
        {"out", out, gathers ? indices.count_ : indices.limit_, element_bytes, .is_output = true}};
    return indices.count_ ? ferry_check_arrays(queue, call, arrays, 3) : FERRY_OK;
}

static ferry_status choose_operation(const char *call, ferry_scatter_kind kind, int32_t *operation)
{
    switch (kind) {
    case FERRY_SCATTER_STORE:
        *operation = FERRY_STORES_;
        return FERRY_OK;
    case FERRY_SCATTER_ATOMIC_STORE:
        *operation = FERRY_STORES_ATOMICALLY_;
        return FERRY_OK;
    case FERRY_SCATTER_ATOMIC_ADD:
        *operation = FERRY_ADDS_ATOMICALLY_;
        return FERRY_OK;
    }
    return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: %d is not a ferry_scatter_kind", call, (int)kind);
}

#define LAUNCH(kernel, kernel_type, operation)                                                    \
    kernel(queue, ferry_range(indices.count_), operation, indices.wide_ != NULL, indices.narrow_, \
           indices.wide_, indices.limit_, (const kernel_type *)in, (kernel_type *)out)

#define DEFINE_CALLS(gather, scatter, type, kernel, kernel_type)                              \
    ferry_status gather(ferry_queue *queue, ferry_indices indices, const type *in, type *out) \
    {                                                                                         \
        FERRY_TRY(check_arguments(queue, #gather, true, indices, in, out, sizeof *out));      \
        return LAUNCH(kernel, kernel_type, FERRY_GATHERS_);                                   \
    }                                                                                         \
    ferry_status scatter(ferry_queue *queue, ferry_scatter_kind kind, ferry_indices indices,  \
                         const type *in, type *out)                                           \
    {                                                                                         \
        int32_t operation = 0;                                                                \
        FERRY_TRY(choose_operation(#scatter, kind, &operation));                              \
        FERRY_TRY(check_arguments(queue, #scatter, false, indices, in, out, sizeof *out));    \
        return LAUNCH(kernel, kernel_type, operation);                                        \
    }

DEFINE_CALLS(ferry_gather_i32, ferry_scatter_i32, int32_t, ferry_gather_or_scatter_u32, uint32_t)
DEFINE_CALLS(ferry_gather_u32, ferry_scatter_u32, uint32_t, ferry_gather_or_scatter_u32, uint32_t)
DEFINE_CALLS(ferry_gather_i64, ferry_scatter_i64, int64_t, ferry_gather_or_scatter_u64, uint64_t)
DEFINE_CALLS(ferry_gather_u64, ferry_scatter_u64, uint64_t, ferry_gather_or_scatter_u64, uint64_t)
DEFINE_CALLS(ferry_gather_f32, ferry_scatter_f32, float, ferry_gather_or_scatter_f32, float)
DEFINE_CALLS(ferry_gather_f64, ferry_scatter_f64, double, ferry_gather_or_scatter_f64, double)
