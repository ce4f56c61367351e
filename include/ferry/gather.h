/* Gather and scatter through an array of indices: see docs/gather.md. All arrays are in device
 * memory, and the calls are queued. */
#ifndef FERRY_GATHER_H
#define FERRY_GATHER_H

#include <ferry/queue.h>
#include <ferry/type.h>

/* Make one with the functions below; the fields are Ferry's own. */
typedef struct ferry_indices {
    const int32_t *narrow_;
    const int64_t *wide_;
    ferry_index count_, limit_;
} ferry_indices;

/* `count` indices into an array of `limit` elements. An index outside it touches no memory, and
 * makes the next wait fail with FERRY_ERROR_KERNEL. */
static inline ferry_indices ferry_indices_i32(const int32_t *entries, ferry_index count,
                                              ferry_index limit)
{
    ferry_indices indices = {entries, NULL, count, limit};
    return indices;
}

static inline ferry_indices ferry_indices_i64(const int64_t *entries, ferry_index count,
                                              ferry_index limit)
{
    ferry_indices indices = {NULL, entries, count, limit};
    return indices;
}

typedef enum ferry_scatter_kind {
    FERRY_SCATTER_STORE,        /* no index repeats */
    FERRY_SCATTER_ATOMIC_STORE, /* of the values sent to an element, any one remains */
    FERRY_SCATTER_ATOMIC_ADD    /* floating-point sums round differently from run to run */
} ferry_scatter_kind;

FERRY_BEGIN_C_

/* Sets out[k] to in[indices[k]]. An `out` that overlaps `in` or the indices is refused. */
FERRY_API ferry_status ferry_gather_i32(ferry_queue *queue, ferry_indices indices,
                                        const int32_t *in, int32_t *out);
FERRY_API ferry_status ferry_gather_u32(ferry_queue *queue, ferry_indices indices,
                                        const uint32_t *in, uint32_t *out);
FERRY_API ferry_status ferry_gather_i64(ferry_queue *queue, ferry_indices indices,
                                        const int64_t *in, int64_t *out);
FERRY_API ferry_status ferry_gather_u64(ferry_queue *queue, ferry_indices indices,
                                        const uint64_t *in, uint64_t *out);
FERRY_API ferry_status ferry_gather_f32(ferry_queue *queue, ferry_indices indices, const float *in,
                                        float *out);
FERRY_API ferry_status ferry_gather_f64(ferry_queue *queue, ferry_indices indices, const double *in,
                                        double *out);

/* Sends in[k] to out[indices[k]], and leaves the other elements alone. Overlap is refused too. */
FERRY_API ferry_status ferry_scatter_i32(ferry_queue *queue, ferry_scatter_kind kind,
                                         ferry_indices indices, const int32_t *in, int32_t *out);
FERRY_API ferry_status ferry_scatter_u32(ferry_queue *queue, ferry_scatter_kind kind,
                                         ferry_indices indices, const uint32_t *in, uint32_t *out);
FERRY_API ferry_status ferry_scatter_i64(ferry_queue *queue, ferry_scatter_kind kind,
                                         ferry_indices indices, const int64_t *in, int64_t *out);
FERRY_API ferry_status ferry_scatter_u64(ferry_queue *queue, ferry_scatter_kind kind,
                                         ferry_indices indices, const uint64_t *in, uint64_t *out);
FERRY_API ferry_status ferry_scatter_f32(ferry_queue *queue, ferry_scatter_kind kind,
                                         ferry_indices indices, const float *in, float *out);
FERRY_API ferry_status ferry_scatter_f64(ferry_queue *queue, ferry_scatter_kind kind,
                                         ferry_indices indices, const double *in, double *out);

typedef struct ferry_scatter_plan ferry_scatter_plan;

/* Plans sums through these indices on `queue`, which must outlive the plan. It waits, and refuses
 * an index outside the limit. The plan does not need the indices afterwards. */
FERRY_API ferry_status ferry_scatter_plan_create(ferry_queue *queue, ferry_indices indices,
                                                 ferry_scatter_plan **plan);

/* NULL is ignored. */
FERRY_API void ferry_scatter_plan_destroy(ferry_scatter_plan *plan);

/* Adds in[k] to out[indices[k]], for any type, with the same bits from run to run. */
FERRY_API ferry_status ferry_scatter_add(const ferry_scatter_plan *plan, ferry_type type,
                                         const void *in, void *out);

FERRY_END_C_

#endif
