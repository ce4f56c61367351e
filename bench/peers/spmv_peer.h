/* Other implementations of y = A x, for f32 and f64 with 32-bit indices. */
#ifndef BENCH_PEERS_SPMV_PEER_H
#define BENCH_PEERS_SPMV_PEER_H

#include <ferry/ferry.h>
#include <ferry/sparse.h>

FERRY_BEGIN_C_

/* The arrays are in the queue's memory. */
typedef struct {
    ferry_queue *queue;
    ferry_csr matrix;
    const void *x;
    void *y;
    int vectors; /* of a block, which is in f64 and has no gaps; or else 0 */
    ferry_storage_order order;
} peer_product;

static inline ferry_index block_stride(const peer_product *product, ferry_index length)
{
    return product->order == FERRY_ROW_MAJOR ? product->vectors : length;
}

typedef struct {
    const char *name;
    /* FERRY_ERROR_UNSUPPORTED sits this matrix out. Any state is released, even after a failure. */
    ferry_status (*prepare)(const peer_product *product, void **state);
    ferry_status (*run)(void *state);
    void (*release)(void *state);
} spmv_peer;

extern const spmv_peer cusparse_alg1, cusparse_alg2, cusparse_sliced_ell;
extern const spmv_peer cusparse_block_alg1, cusparse_block_alg2, cusparse_block_alg3;

/* These take one vector or a block. */
extern const spmv_peer mkl_optimised, mkl_plain, csr_loop;

/* Looks on the library path and in MKLROOT. The MKL peers sit out until this has succeeded. */
ferry_status load_mkl(int threads);

FERRY_END_C_

#endif
