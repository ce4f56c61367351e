/* The matrix product for callers that choose the type or the variant at run time. */
#ifndef FERRY_DENSE_GEMM_H
#define FERRY_DENSE_GEMM_H

#include <ferry/gemm.h>

typedef enum { GEMM_BEST, GEMM_LARGE_TILES, GEMM_SMALL_TILES, GEMM_PACKED } gemm_variant;

typedef struct {
    const void *data;
    ferry_index stride;
    ferry_operation operation;
} gemm_operand;

typedef struct {
    ferry_type type;
    ferry_index m, n, k;
    double alpha, beta;
    gemm_operand a, b;
    void *c;
    ferry_index c_stride;
} gemm_call;

/* A variant whose scratch or team does not fit the device gives FERRY_ERROR_UNSUPPORTED. */
ferry_status ferry_gemm_as(ferry_queue *queue, gemm_variant variant, gemm_call call);

#endif
