/* C = op(A) op(B), for row-major matrices without gaps. For gemv, n is 1. */
#ifndef BENCH_PEERS_DENSE_CALL_H
#define BENCH_PEERS_DENSE_CALL_H

#include <ferry/type.h>

#include <stdbool.h>

typedef struct {
    ferry_type type;
    int m, n, k;
    bool transposes_a, transposes_b;
    void *a, *b, *c;
} dense_call;

static inline int a_rows_of(const dense_call *call)
{
    return call->transposes_a ? call->k : call->m;
}

static inline int a_stride_of(const dense_call *call)
{
    return call->transposes_a ? call->m : call->k;
}

static inline int b_stride_of(const dense_call *call)
{
    return call->transposes_b ? call->k : call->n;
}

#endif
