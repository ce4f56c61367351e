#include "algorithms/gather_kernels.h"
#include "runtime/allocations.h"

#include <ferry/gather.h>

#include <inttypes.h>

typedef struct {
    const char *name;
    const void *start;
    ferry_index count;
    size_t element_bytes;
} array;

static ferry_status check_array(const char *call, array given)
{
    if (given.count == 0)
        return FERRY_OK;
    if (!given.start)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: %s is NULL", call, given.name);
    size_t room = ferry_locate(given.start).bytes_left / given.element_bytes;
    if ((size_t)given.count > room)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s: %s needs %" PRId64 " elements, but its allocation ends after %zu",
                          call, given.name, given.count, room);
    return FERRY_OK;
}

static bool starts_inside(array inner, array outer)
{
    uintptr_t distance = (uintptr_t)inner.start - (uintptr_t)outer.start;
    return inner.count > 0 && distance < (size_t)outer.count * outer.element_bytes;
}

static ferry_status check_apart(const char *call, array out, array other)
{
    if (starts_inside(out, other) || starts_inside(other, out))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: out overlaps %s", call, other.name);
    return FERRY_OK;
}

static ferry_status check_arguments(const char *call, bool gathers, ferry_indices indices,
                                    const void *in, const void *out, size_t element_bytes)
{
    if (indices.count_ < 0 || indices.limit_ < 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s: the count is %" PRId64 " and the limit %" PRId64
                          ", but neither may be negative",
                          call, indices.count_, indices.limit_);
    if (indices.count_ == 0)
        return FERRY_OK;
    array entries = {"the index array", indices.narrow_, indices.count_, sizeof(int32_t)};
    if (indices.wide_)
        entries = (array){entries.name, indices.wide_, indices.count_, sizeof(int64_t)};
    array source = {"in", in, gathers ? indices.limit_ : indices.count_, element_bytes};
    array destination = {"out", out, gathers ? indices.count_ : indices.limit_, element_bytes};
    FERRY_TRY(check_array(call, entries));
    FERRY_TRY(check_array(call, source));
    FERRY_TRY(check_array(call, destination));
    FERRY_TRY(check_apart(call, destination, source));
    return check_apart(call, destination, entries);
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
        FERRY_TRY(check_arguments(#gather, true, indices, in, out, sizeof *out));             \
        return LAUNCH(kernel, kernel_type, FERRY_GATHERS_);                                   \
    }                                                                                         \
    ferry_status scatter(ferry_queue *queue, ferry_scatter_kind kind, ferry_indices indices,  \
                         const type *in, type *out)                                           \
    {                                                                                         \
        int32_t operation = 0;                                                                \
        FERRY_TRY(choose_operation(#scatter, kind, &operation));                              \
        FERRY_TRY(check_arguments(#scatter, false, indices, in, out, sizeof *out));           \
        return LAUNCH(kernel, kernel_type, operation);                                        \
    }

DEFINE_CALLS(ferry_gather_i32, ferry_scatter_i32, int32_t, ferry_gather_or_scatter_u32, uint32_t)
DEFINE_CALLS(ferry_gather_u32, ferry_scatter_u32, uint32_t, ferry_gather_or_scatter_u32, uint32_t)
DEFINE_CALLS(ferry_gather_i64, ferry_scatter_i64, int64_t, ferry_gather_or_scatter_u64, uint64_t)
DEFINE_CALLS(ferry_gather_u64, ferry_scatter_u64, uint64_t, ferry_gather_or_scatter_u64, uint64_t)
DEFINE_CALLS(ferry_gather_f32, ferry_scatter_f32, float, ferry_gather_or_scatter_f32, float)
DEFINE_CALLS(ferry_gather_f64, ferry_scatter_f64, double, ferry_gather_or_scatter_f64, double)
