/* cuSPARSE's two CSR algorithms, and its sliced ELL. */
#include "spmv_peer.h"

#include "common.cuh"

#include <cusparse.h>

#include <algorithm>
#include <vector>

namespace
{

constexpr int slice_rows = 32;
constexpr int most_padding = 3; /* slots an entry, beyond which sliced ELL sits out */

ferry_status check(cusparseStatus_t error)
{
    return error ? ferry_fail(FERRY_ERROR_DEVICE, "cuSPARSE: %s", cusparseGetErrorString(error))
                 : FERRY_OK;
}

struct product {
    const peer_product &given;
    const cusparseSpMVAlg_t algorithm;
    const bool is_single = given.matrix.value_type == FERRY_F32;
    const cudaDataType type = is_single ? CUDA_R_32F : CUDA_R_64F;
    cusparseHandle_t handle = nullptr;
    cusparseConstSpMatDescr_t matrix = nullptr;
    cusparseConstDnVecDescr_t x = nullptr;
    cusparseDnVecDescr_t y = nullptr;
    void *buffer = nullptr;
    std::vector<void *> arrays;

    product(const peer_product &given, cusparseSpMVAlg_t algorithm)
        : given(given), algorithm(algorithm)
    {
    }

    ~product()
    {
        if (matrix)
            cusparseDestroySpMat(matrix);
        if (x)
            cusparseDestroyDnVec(x);
        if (y)
            cusparseDestroyDnVec(y);
        for (void *array : arrays)
            ferry_free(given.queue, array);
    }

    template <typename T> ferry_status allocate(T **array, int64_t count)
    {
        FERRY_TRY(ferry_allocate(given.queue, array, count, sizeof(T)));
        arrays.push_back(*array);
        return FERRY_OK;
    }

    /* The three calls of a product differ in their last argument alone. */
    template <typename Call, typename Last> ferry_status invoke(Call call, Last last) const
    {
        static const float singles[] = {1, 0};
        static const double doubles[] = {1, 0};
        const void *alpha = is_single ? static_cast<const void *>(singles) : doubles;
        const void *beta = is_single ? static_cast<const void *>(singles + 1) : doubles + 1;
        return check(call(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, alpha, matrix, x, beta, y, type,
                          algorithm, last));
    }
};

/* All that follows the matrix's description. */
ferry_status bind(product &p)
{
    static cusparseHandle_t handle;
    if (!handle)
        FERRY_TRY(check(cusparseCreate(&handle)));
    p.handle = handle;
    FERRY_TRY(check(cusparseSetStream(handle, stream_of(p.given.queue))));
    FERRY_TRY(check(cusparseCreateConstDnVec(&p.x, p.given.matrix.cols, p.given.x, p.type)));
    FERRY_TRY(check(cusparseCreateDnVec(&p.y, p.given.matrix.rows, p.given.y, p.type)));
    size_t bytes = 0;
    FERRY_TRY(p.invoke(cusparseSpMV_bufferSize, &bytes));
    char *buffer;
    FERRY_TRY(p.allocate(&buffer, static_cast<int64_t>(bytes) + 1));
    p.buffer = buffer;
    return FERRY_OK;
}

template <cusparseSpMVAlg_t algorithm>
ferry_status prepare_csr(const peer_product *given, void **state)
{
    product *p = new product(*given, algorithm);
    *state = p;
    const ferry_csr &a = given->matrix;
    FERRY_TRY(check(cusparseCreateConstCsr(&p->matrix, a.rows, a.cols, a.entries, a.offsets,
                                           a.columns, a.values, CUSPARSE_INDEX_32I,
                                           CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, p->type)));
    FERRY_TRY(bind(*p));
    return p->invoke(cusparseSpMV_preprocess, p->buffer);
}

/* A slice is stored column by column. Padding has the column -1. */
template <typename T>
__global__ void fill_slices(ferry_csr a, int64_t slices, const int32_t *starts, int32_t *columns,
                            T *values)
{
    int64_t row = int64_t{blockIdx.x} * block + threadIdx.x, slice = row / slice_rows;
    if (slice >= slices)
        return;
    const int32_t *offsets = static_cast<const int32_t *>(a.offsets);
    int64_t k = row < a.rows ? offsets[row] : 0, end = row < a.rows ? offsets[row + 1] : 0;
    for (int64_t slot = starts[slice] + row % slice_rows; slot < starts[slice + 1];
         slot += slice_rows, k++) {
        columns[slot] = k < end ? a.columns[k] : -1;
        values[slot] = k < end ? static_cast<const T *>(a.values)[k] : 0;
    }
}

ferry_status find_slice_starts(const peer_product &given, std::vector<int32_t> &starts)
{
    const ferry_csr &a = given.matrix;
    std::vector<int32_t> offsets(a.rows + 1);
    FERRY_TRY(ferry_copy(given.queue, offsets.data(), a.offsets, offsets.size() * sizeof(int32_t)));
    starts = {0};
    for (int64_t first = 0; first < a.rows; first += slice_rows) {
        int32_t longest = 0;
        for (int64_t row = first; row < std::min(first + slice_rows, a.rows); row++)
            longest = std::max(longest, offsets[row + 1] - offsets[row]);
        int64_t slots = starts.back() + int64_t{longest} * slice_rows;
        if (slots > std::min<int64_t>(most_padding * a.entries, INT32_MAX))
            return FERRY_ERROR_UNSUPPORTED;
        starts.push_back(static_cast<int32_t>(slots));
    }
    return FERRY_OK;
}

template <typename T>
ferry_status describe_slices(product &p, const std::vector<int32_t> &host_starts)
{
    const ferry_csr &a = p.given.matrix;
    int64_t slices = static_cast<int64_t>(host_starts.size()) - 1, slots = host_starts.back();
    int32_t *starts, *columns;
    T *values;
    FERRY_TRY(p.allocate(&starts, slices + 1));
    FERRY_TRY(p.allocate(&columns, slots));
    FERRY_TRY(p.allocate(&values, slots));
    FERRY_TRY(ferry_copy(p.given.queue, starts, host_starts.data(),
                         host_starts.size() * sizeof(int32_t)));
    fill_slices<<<blocks_for(slices * slice_rows), block, 0, stream_of(p.given.queue)>>>(
        a, slices, starts, columns, values);
    FERRY_TRY(check(cudaGetLastError()));
    return check(cusparseCreateConstSlicedEll(
        &p.matrix, a.rows, a.cols, a.entries, slots, slice_rows, starts, columns, values,
        CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, p.type));
}

ferry_status prepare_slices(const peer_product *given, void **state)
{
    std::vector<int32_t> starts;
    FERRY_TRY(find_slice_starts(*given, starts));
    product *p = new product(*given, CUSPARSE_SPMV_SELL_ALG1);
    *state = p;
    FERRY_TRY(p->is_single ? describe_slices<float>(*p, starts)
                           : describe_slices<double>(*p, starts));
    return bind(*p);
}

ferry_status run(void *state)
{
    const product *p = static_cast<const product *>(state);
    return p->invoke(cusparseSpMV, p->buffer);
}

void release(void *state)
{
    delete static_cast<product *>(state);
}

} // namespace

const spmv_peer cusparse_alg1 = {"ALG1", prepare_csr<CUSPARSE_SPMV_CSR_ALG1>, run, release};
const spmv_peer cusparse_alg2 = {"ALG2", prepare_csr<CUSPARSE_SPMV_CSR_ALG2>, run, release};
const spmv_peer cusparse_sliced_ell = {"SELL", prepare_slices, run, release};
