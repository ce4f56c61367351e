/* cuSPARSE's three CSR algorithms for a block of vectors. */
#include "spmv_peer.h"

#include "common.cuh"

#include <cusparse.h>

namespace
{

/* An algorithm that lacks a case sits it out. */
ferry_status check(cusparseStatus_t error)
{
    if (!error)
        return FERRY_OK;
    return ferry_fail(error == CUSPARSE_STATUS_NOT_SUPPORTED ? FERRY_ERROR_UNSUPPORTED
                                                             : FERRY_ERROR_DEVICE,
                      "cuSPARSE: %s", cusparseGetErrorString(error));
}

cusparseHandle_t handle;

struct block_product {
    ferry_queue *queue;
    cusparseSpMMAlg_t algorithm;
    cusparseConstSpMatDescr_t matrix = nullptr;
    cusparseConstDnMatDescr_t x = nullptr;
    cusparseDnMatDescr_t y = nullptr;
    void *buffer = nullptr;

    ~block_product()
    {
        if (matrix)
            cusparseDestroySpMat(matrix);
        if (x)
            cusparseDestroyDnMat(x);
        if (y)
            cusparseDestroyDnMat(y);
        ferry_free(queue, buffer);
    }

    /* The three calls of a product differ in their last argument alone. */
    template <typename Call, typename Last> ferry_status invoke(Call call, Last last) const
    {
        static const double alpha = 1, beta = 0;
        return check(call(handle, CUSPARSE_OPERATION_NON_TRANSPOSE,
                          CUSPARSE_OPERATION_NON_TRANSPOSE, &alpha, matrix, x, &beta, y, CUDA_R_64F,
                          algorithm, last));
    }
};

template <cusparseSpMMAlg_t algorithm> ferry_status prepare(const peer_product *given, void **state)
{
    block_product *p = new block_product{given->queue, algorithm};
    *state = p;
    if (!handle)
        FERRY_TRY(check(cusparseCreate(&handle)));
    FERRY_TRY(check(cusparseSetStream(handle, stream_of(given->queue))));
    const ferry_csr &a = given->matrix;
    const cusparseOrder_t order =
        given->order == FERRY_ROW_MAJOR ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL;
    FERRY_TRY(check(cusparseCreateConstCsr(
        &p->matrix, a.rows, a.cols, a.entries, a.offsets, a.columns, a.values, CUSPARSE_INDEX_32I,
        CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F)));
    FERRY_TRY(check(cusparseCreateConstDnMat(
        &p->x, a.cols, given->vectors, block_stride(given, a.cols), given->x, CUDA_R_64F, order)));
    FERRY_TRY(check(cusparseCreateDnMat(&p->y, a.rows, given->vectors, block_stride(given, a.rows),
                                        given->y, CUDA_R_64F, order)));
    size_t bytes = 0;
    FERRY_TRY(p->invoke(cusparseSpMM_bufferSize, &bytes));
    FERRY_TRY(ferry_allocate(given->queue, &p->buffer, 1, bytes + 1));
    FERRY_TRY(p->invoke(cusparseSpMM_preprocess, p->buffer));
    /* Only a product is sure to say whether the case is supported. */
    return p->invoke(cusparseSpMM, p->buffer);
}

ferry_status run(void *state)
{
    const block_product *p = static_cast<const block_product *>(state);
    return p->invoke(cusparseSpMM, p->buffer);
}

void release(void *state)
{
    delete static_cast<block_product *>(state);
}

} // namespace

const spmv_peer cusparse_block_alg1 = {"ALG1", prepare<CUSPARSE_SPMM_CSR_ALG1>, run, release};
const spmv_peer cusparse_block_alg2 = {"ALG2", prepare<CUSPARSE_SPMM_CSR_ALG2>, run, release};
const spmv_peer cusparse_block_alg3 = {"ALG3", prepare<CUSPARSE_SPMM_CSR_ALG3>, run, release};
