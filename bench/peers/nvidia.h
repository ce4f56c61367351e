/* Hand-written CUDA and NVIDIA's libraries, on a Ferry queue's own stream and memory. */
#ifndef BENCH_PEERS_NVIDIA_H
#define BENCH_PEERS_NVIDIA_H

#include "dense_call.h"

#include <ferry/ferry.h>

FERRY_BEGIN_C_

ferry_status cuda_triad(ferry_queue *queue, int64_t n, double *a, const double *b, const double *c,
                        double s);
/* n is even. */
ferry_status cuda_paired_triad(ferry_queue *queue, int64_t n, double *a, const double *b,
                               const double *c, double s);
ferry_status cuda_empty_launches(ferry_queue *queue, int count);
/* cudaMallocAsync and cudaFreeAsync, so many times. */
ferry_status cuda_async_allocations(ferry_queue *queue, size_t bytes, int pairs);
ferry_status cuda_copy(ferry_queue *queue, void *to, const void *from, size_t bytes);

/* Results stay on the device. */
ferry_status cublas_dot(ferry_queue *queue, int64_t n, const double *a, const double *b,
                        double *total);
/* Floats are in true single precision. */
ferry_status cublas_gemm(ferry_queue *queue, const dense_call *call);
ferry_status cublas_gemv(ferry_queue *queue, const dense_call *call);
ferry_status cub_sum(ferry_queue *queue, int64_t n, const double *a, double *total);
ferry_status cub_scan_f64(ferry_queue *queue, int64_t n, const double *in, double *out);
ferry_status cub_scan_i32(ferry_queue *queue, int64_t n, const int32_t *in, int32_t *out);

/* Sums `count` times into pinned memory, and waits for each. */
ferry_status cub_sums_to_host(ferry_queue *queue, int n, const double *a, double *pinned_total,
                              int count);

FERRY_END_C_

#endif
