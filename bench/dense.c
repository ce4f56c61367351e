/* gemm and gemv beside cuBLAS's and OpenBLAS's. */
#include "dense_race.h"
#include "parts.h"
#include "peers/nvidia.h"
#include "peers/openblas.h"

#include <ferry/gemm.h>
#include <ferry/gemv.h>

static ferry_operation operation(bool transposes)
{
    return transposes ? FERRY_TRANSPOSE : FERRY_NO_TRANSPOSE;
}

#define GEMM_ARGUMENTS(call)                                                                    \
    operation((call)->transposes_a), operation((call)->transposes_b), (call)->m, (call)->n,     \
        (call)->k, 1, (call)->a, a_stride_of(call), (call)->b, b_stride_of(call), 0, (call)->c, \
        (call)->n

static ferry_status gemm(ferry_queue *queue, const dense_call *call)
{
    return call->type == FERRY_F32 ? ferry_gemm_f32(queue, GEMM_ARGUMENTS(call))
                                   : ferry_gemm_f64(queue, GEMM_ARGUMENTS(call));
}

#define GEMV_ARGUMENTS(call)                                                           \
    operation((call)->transposes_a), a_rows_of(call), a_stride_of(call), 1, (call)->a, \
        a_stride_of(call), (call)->b, 1, 0, (call)->c, 1

static ferry_status gemv(ferry_queue *queue, const dense_call *call)
{
    return call->type == FERRY_F32 ? ferry_gemv_f32(queue, GEMV_ARGUMENTS(call))
                                   : ferry_gemv_f64(queue, GEMV_ARGUMENTS(call));
}

static ferry_status gemm_on_cpu(ferry_queue *queue)
{
    static const dense_size sizes[] = {{2000, 2000, 2000, 0.95}, {128, 128, 128, 0}, {0}};
    return load_openblas(ferry_queue_device(queue))
               ? race_dense_sizes(queue, (dense_rivals){gemm, openblas_gemm, "OpenBLAS"}, sizes)
               : FERRY_OK;
}

static ferry_status gemv_on_cpu(ferry_queue *queue)
{
    static const dense_size sizes[] = {{8192, 1, 8192, 0.95},  {4001, 1, 4001, 0.95},
                                       {1024, 1, 1024, 0.95},  {1 << 20, 1, 64, 0.95},
                                       {64, 1, 1 << 20, 0.95}, {0}};
    return load_openblas(ferry_queue_device(queue))
               ? race_dense_sizes(queue, (dense_rivals){gemv, openblas_gemv, "OpenBLAS"}, sizes)
               : FERRY_OK;
}

#if HAS_CUDA_PEERS
static ferry_status gemm_on_gpu(ferry_queue *queue)
{
    static const dense_size sizes[] = {{4096, 4096, 4096, 0.92}, {2001, 2001, 2001, 0.85},
                                       {1024, 1024, 1024, 0.85}, {8192, 64, 8192, 0.7},
                                       {64, 64, 65536, 0.7},     {0}};
    return race_dense_sizes(queue, (dense_rivals){gemm, cublas_gemm, "cuBLAS"}, sizes);
}

static ferry_status gemv_on_gpu(ferry_queue *queue)
{
    static const dense_size sizes[] = {{16384, 1, 16384, 0.95},
                                       {8192, 1, 8192, 0.95},
                                       {4001, 1, 4001, 0.95},
                                       {1024, 1, 1024, 0.95},
                                       {1 << 20, 1, 64, 0.95},
                                       {64, 1, 1 << 20, 0.95},
                                       {0}};
    return race_dense_sizes(queue, (dense_rivals){gemv, cublas_gemv, "cuBLAS"}, sizes);
}
#endif

ferry_status bench_gemm(void)
{
    FERRY_TRY(on_device("openmp", gemm_on_cpu));
    return ON_CUDA(gemm_on_gpu);
}

ferry_status bench_gemv(void)
{
    FERRY_TRY(on_device("openmp", gemv_on_cpu));
    return ON_CUDA(gemv_on_gpu);
}
