/* The STREAM kernels. */
#ifndef CLI_STREAM_KERNELS_H
#define CLI_STREAM_KERNELS_H

#include <ferry/kernel.h>

/* The doubles that each team of a tiled kernel owns. */
enum { STREAM_TILE = 512 };

FERRY_DECLARE_KERNEL(stream_random_tiles, (ferry_index, n), (FERRY_OUT(double), a),
                     (uint64_t, seed));
FERRY_DECLARE_KERNEL(stream_fill_tiles, (ferry_index, n), (FERRY_OUT(double), a), (double, s));
FERRY_DECLARE_KERNEL(stream_copy_tiles, (ferry_index, n), (FERRY_OUT(double), a),
                     (FERRY_IN(double), b));
FERRY_DECLARE_KERNEL(stream_scale_tiles, (ferry_index, n), (FERRY_OUT(double), a),
                     (FERRY_IN(double), b), (double, s));
FERRY_DECLARE_KERNEL(stream_add_tiles, (ferry_index, n), (FERRY_OUT(double), a),
                     (FERRY_IN(double), b), (FERRY_IN(double), c));
FERRY_DECLARE_KERNEL(stream_triad_tiles, (ferry_index, n), (FERRY_OUT(double), a),
                     (FERRY_IN(double), b), (FERRY_IN(double), c), (double, s));
FERRY_DECLARE_KERNEL(stream_dot_range, (FERRY_IN(double), a), (FERRY_IN(double), b),
                     (FERRY_RESULT(double), total));
FERRY_DECLARE_KERNEL(stream_sum_range, (FERRY_IN(double), a), (FERRY_RESULT(double), total));

#if FERRY_HOST_CODE
/* The same with their launch shapes. Arrays are aligned as ferry_allocate aligns them. */
ferry_status stream_random(ferry_queue *queue, ferry_index n, double *a, uint64_t seed);
ferry_status stream_fill(ferry_queue *queue, ferry_index n, double *a, double s);
ferry_status stream_copy(ferry_queue *queue, ferry_index n, double *a, const double *b);
ferry_status stream_scale(ferry_queue *queue, ferry_index n, double *a, const double *b, double s);
ferry_status stream_add(ferry_queue *queue, ferry_index n, double *a, const double *b,
                        const double *c);
ferry_status stream_triad(ferry_queue *queue, ferry_index n, double *a, const double *b,
                          const double *c, double s);

/* `result` is in host or device memory. */
ferry_status stream_dot(ferry_queue *queue, ferry_index n, const double *a, const double *b,
                        double *result);
ferry_status stream_sum(ferry_queue *queue, ferry_index n, const double *a, double *result);
#endif

#endif
