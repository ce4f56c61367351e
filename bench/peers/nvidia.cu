#include "nvidia.h"

#include "common.cuh"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cublas_v2.h>
#include <cudaTypedefs.h>

namespace
{

ferry_status check(cublasStatus_t error)
{
    return error ? ferry_fail(FERRY_ERROR_DEVICE, "cuBLAS: %s", cublasGetStatusString(error))
                 : FERRY_OK;
}

__global__ void triad(int64_t n, double *__restrict__ a, const double *__restrict__ b,
                      const double *__restrict__ c, double s)
{
    int64_t i = int64_t{blockIdx.x} * block + threadIdx.x;
    if (i < n)
        a[i] = b[i] + s * c[i];
}

__global__ void paired_triad(int64_t pairs, double2 *__restrict__ a, const double2 *__restrict__ b,
                             const double2 *__restrict__ c, double s)
{
    int64_t i = int64_t{blockIdx.x} * block + threadIdx.x;
    if (i < pairs) {
        double2 x = b[i], y = c[i];
        a[i] = make_double2(x.x + s * y.x, x.y + s * y.y);
    }
}

__global__ void empty()
{
}

template <typename T> ferry_status scan(ferry_queue *queue, int64_t n, const T *in, T *out)
{
    return with_workspace([=](void *workspace, size_t &bytes) {
        return cub::DeviceScan::InclusiveSum(workspace, bytes, in, out, static_cast<int>(n),
                                             stream_of(queue));
    });
}

} // namespace

ferry_status cuda_triad(ferry_queue *queue, int64_t n, double *a, const double *b, const double *c,
                        double s)
{
    triad<<<blocks_for(n), block, 0, stream_of(queue)>>>(n, a, b, c, s);
    return check(cudaGetLastError());
}

ferry_status cuda_paired_triad(ferry_queue *queue, int64_t n, double *a, const double *b,
                               const double *c, double s)
{
    paired_triad<<<blocks_for(n / 2), block, 0, stream_of(queue)>>>(
        n / 2, reinterpret_cast<double2 *>(a), reinterpret_cast<const double2 *>(b),
        reinterpret_cast<const double2 *>(c), s);
    return check(cudaGetLastError());
}

ferry_status cuda_empty_launches(ferry_queue *queue, int count)
{
    /* Found at run time, so that the program starts where there is no driver. */
    static void *address;
    static cudaFunction_t function;
    if (!function) {
        FERRY_TRY(check(
            cudaGetDriverEntryPointByVersion("cuLaunchKernel", &address, 4000, cudaEnableDefault)));
        FERRY_TRY(check(cudaGetFuncBySymbol(&function, reinterpret_cast<const void *>(empty))));
    }
    auto launch = reinterpret_cast<PFN_cuLaunchKernel_v4000>(address);
    cudaStream_t stream = stream_of(queue);
    for (int k = 0; k < count; k++) {
        if (CUresult error = launch(function, 1, 1, 1, 1, 1, 1, 0, stream, nullptr, nullptr))
            return ferry_fail(FERRY_ERROR_DEVICE, "cuLaunchKernel gave error %d", error);
    }
    return FERRY_OK;
}

ferry_status cuda_async_allocations(ferry_queue *queue, size_t bytes, int pairs)
{
    cudaStream_t stream = stream_of(queue);
    for (int k = 0; k < pairs; k++) {
        void *array;
        FERRY_TRY(check(cudaMallocAsync(&array, bytes, stream)));
        FERRY_TRY(check(cudaFreeAsync(array, stream)));
    }
    return FERRY_OK;
}

ferry_status cuda_copy(ferry_queue *queue, void *to, const void *from, size_t bytes)
{
    return check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream_of(queue)));
}

ferry_status cublas_dot(ferry_queue *queue, int64_t n, const double *a, const double *b,
                        double *total)
{
    static cublasHandle_t handle;
    if (!handle) {
        FERRY_TRY(check(cublasCreate(&handle)));
        FERRY_TRY(check(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE)));
    }
    FERRY_TRY(check(cublasSetStream(handle, stream_of(queue))));
    return check(cublasDdot(handle, static_cast<int>(n), a, 1, b, 1, total));
}

static ferry_status handle_for_products(ferry_queue *queue, cublasHandle_t *handle)
{
    static cublasHandle_t kept;
    if (!kept)
        FERRY_TRY(check(cublasCreate(&kept)));
    *handle = kept;
    return check(cublasSetStream(kept, stream_of(queue)));
}

/* A row-major product is the column-major one of the factors in the other order. */
template <typename T, typename Gemm>
static ferry_status run_gemm(Gemm gemm, cublasHandle_t handle, const dense_call &call)
{
    const T one = 1, zero = 0;
    return check(gemm(handle, call.transposes_b ? CUBLAS_OP_T : CUBLAS_OP_N,
                      call.transposes_a ? CUBLAS_OP_T : CUBLAS_OP_N, call.n, call.m, call.k, &one,
                      static_cast<const T *>(call.b), b_stride_of(&call),
                      static_cast<const T *>(call.a), a_stride_of(&call), &zero,
                      static_cast<T *>(call.c), call.n));
}

ferry_status cublas_gemm(ferry_queue *queue, const dense_call *call)
{
    cublasHandle_t handle;
    FERRY_TRY(handle_for_products(queue, &handle));
    return call->type == FERRY_F32 ? run_gemm<float>(cublasSgemm, handle, *call)
                                   : run_gemm<double>(cublasDgemm, handle, *call);
}

template <typename T, typename Gemv>
static ferry_status run_gemv(Gemv gemv, cublasHandle_t handle, const dense_call &call)
{
    const T one = 1, zero = 0;
    return check(gemv(handle, call.transposes_a ? CUBLAS_OP_N : CUBLAS_OP_T, a_stride_of(&call),
                      a_rows_of(&call), &one, static_cast<const T *>(call.a), a_stride_of(&call),
                      static_cast<const T *>(call.b), 1, &zero, static_cast<T *>(call.c), 1));
}

ferry_status cublas_gemv(ferry_queue *queue, const dense_call *call)
{
    cublasHandle_t handle;
    FERRY_TRY(handle_for_products(queue, &handle));
    return call->type == FERRY_F32 ? run_gemv<float>(cublasSgemv, handle, *call)
                                   : run_gemv<double>(cublasDgemv, handle, *call);
}

ferry_status cub_sum(ferry_queue *queue, int64_t n, const double *a, double *total)
{
    return with_workspace([=](void *workspace, size_t &bytes) {
        return cub::DeviceReduce::Sum(workspace, bytes, a, total, static_cast<int>(n),
                                      stream_of(queue));
    });
}

ferry_status cub_sums_to_host(ferry_queue *queue, int n, const double *a, double *pinned_total,
                              int count)
{
    cudaStream_t stream = stream_of(queue);
    return with_workspace([=](void *workspace, size_t &bytes) {
        if (!workspace)
            return cub::DeviceReduce::Sum(workspace, bytes, a, pinned_total, n, stream);
        cudaError_t error = cudaSuccess;
        for (int k = 0; k < count && !error; k++) {
            error = cub::DeviceReduce::Sum(workspace, bytes, a, pinned_total, n, stream);
            error = error ? error : cudaStreamSynchronize(stream);
        }
        return error;
    });
}

ferry_status cub_scan_f64(ferry_queue *queue, int64_t n, const double *in, double *out)
{
    return scan(queue, n, in, out);
}

ferry_status cub_scan_i32(ferry_queue *queue, int64_t n, const int32_t *in, int32_t *out)
{
    return scan(queue, n, in, out);
}
