/* The STREAM kernels, in doubles and in floats. */
#ifndef CLI_STREAM_KERNELS_H
#define CLI_STREAM_KERNELS_H

#include <ferry/kernel.h>

#if FERRY_HOST_CODE
/* Arrays are aligned as ferry_allocate aligns them. `result` is in host or device memory. It is
 * summed in doubles, since floats would hide lost terms from the check. */
// NOLINTBEGIN(bugprone-macro-parentheses): `real` is a type.
#define DECLARE_STREAM(ending, real)                                                               \
    ferry_status stream_random##ending(ferry_queue *queue, ferry_index n, real *a, uint64_t seed); \
    ferry_status stream_fill##ending(ferry_queue *queue, ferry_index n, real *a, double s);        \
    ferry_status stream_copy##ending(ferry_queue *queue, ferry_index n, real *a, const real *b);   \
    ferry_status stream_scale##ending(ferry_queue *queue, ferry_index n, real *a, const real *b,   \
                                      double s);                                                   \
    ferry_status stream_add##ending(ferry_queue *queue, ferry_index n, real *a, const real *b,     \
                                    const real *c);                                                \
    ferry_status stream_triad##ending(ferry_queue *queue, ferry_index n, real *a, const real *b,   \
                                      const real *c, double s);                                    \
    ferry_status stream_dot##ending(ferry_queue *queue, ferry_index n, const real *a,              \
                                    const real *b, double *result);                                \
    ferry_status stream_sum##ending(ferry_queue *queue, ferry_index n, const real *a,              \
                                    double *result);
// NOLINTEND(bugprone-macro-parentheses)

DECLARE_STREAM(, double)
DECLARE_STREAM(_f32, float)
#endif

#endif
