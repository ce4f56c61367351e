#include "cublas_cg.h"

#include "common.cuh"

#include <cublas_v2.h>

#include <utility>

namespace
{

ferry_status check(cublasStatus_t error)
{
    return error ? ferry_fail(FERRY_ERROR_DEVICE, "cuBLAS: %s", cublasGetStatusString(error))
                 : FERRY_OK;
}

__global__ void divide(const double *above, const double *below, double *quotient, double *negated)
{
    *quotient = *above / *below;
    *negated = -*quotient;
}

/* p = r + beta p, for which cuBLAS would take two passes. */
__global__ void turn(int rows, const double *rr, const double *earlier_rr,
                     const double *__restrict__ r, double *__restrict__ p)
{
    int64_t i = int64_t{blockIdx.x} * block + threadIdx.x;
    if (i < rows)
        p[i] = r[i] + *rr / *earlier_rr * p[i];
}

} // namespace

ferry_status cublas_cg(const peer_cg *on, const spmv_peer *product, void *product_state,
                       int iterations)
{
    static cublasHandle_t handle;
    if (!handle) {
        FERRY_TRY(check(cublasCreate(&handle)));
        FERRY_TRY(check(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE)));
    }
    cudaStream_t stream = stream_of(on->queue);
    FERRY_TRY(check(cublasSetStream(handle, stream)));
    const int n = on->rows;
    double *rr = on->scalars, *earlier_rr = rr + 1, *pq = rr + 2, *alpha = rr + 3, *minus = rr + 4;

    FERRY_TRY(check(cudaMemsetAsync(on->x, 0, n * sizeof(double), stream)));
    FERRY_TRY(check(cublasDcopy(handle, n, on->b, 1, on->r, 1)));
    FERRY_TRY(check(cublasDcopy(handle, n, on->b, 1, on->p, 1)));
    FERRY_TRY(check(cublasDdot(handle, n, on->r, 1, on->r, 1, rr)));
    for (int k = 0; k < iterations; k++) {
        FERRY_TRY(product->run(product_state));
        FERRY_TRY(check(cublasDdot(handle, n, on->p, 1, on->q, 1, pq)));
        divide<<<1, 1, 0, stream>>>(rr, pq, alpha, minus);
        FERRY_TRY(check(cublasDaxpy(handle, n, alpha, on->p, 1, on->x, 1)));
        FERRY_TRY(check(cublasDaxpy(handle, n, minus, on->q, 1, on->r, 1)));
        std::swap(rr, earlier_rr);
        FERRY_TRY(check(cublasDdot(handle, n, on->r, 1, on->r, 1, rr)));
        turn<<<blocks_for(n), block, 0, stream>>>(n, rr, earlier_rr, on->r, on->p);
    }
    return check(cudaGetLastError());
}
