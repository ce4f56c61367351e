/* A part is a function bench_NAME, and a line here. Users write its underscores as dashes. */
#ifndef BENCH_PARTS_H
#define BENCH_PARTS_H

#include "compare.h"

// clang-format off
#define EACH_PART(X) \
    X(everyday) \
    X(stream) \
    X(openacc) \
    X(opencl) \
    X(launch) \
    X(short) \
    X(conduction) \
    X(scan) \
    X(sort) \
    X(select) \
    X(segments) \
    X(spmv) \
    X(spmv_medium) \
    X(spmv_synthetic) \
    X(spmv_f32) \
    X(spmv_small) \
    X(spmv_strategies) \
    X(spmm) \
    X(cg) \
    X(cg_small) \
    X(cg_ranks) \
    X(cg_memory) \
    X(gemm) \
    X(gemv) \
    X(polybench) \
    X(spatter) \
    X(reading) \
    X(report) \
    X(fleet) \
    X(alarms) \
    X(views) \
    X(pairwise) \
    X(compile)
// clang-format on

#define DECLARE_PART(name) ferry_status bench_##name(void);
EACH_PART(DECLARE_PART)

/* Runs `part` on the first CUDA device, if the build has the CUDA peers. */
#if HAS_CUDA_PEERS
#define ON_CUDA(part) on_device("cuda", part)
#else
#include <stdio.h>
#define ON_CUDA(part) (puts("skipped: the CUDA peers need nvcc at build time"), FERRY_OK)
#endif

#endif
