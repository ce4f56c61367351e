/* A strategy defines `const spmv_strategy ferry_spmv_NAME`, and has a line here. */
#ifndef FERRY_SPARSE_STRATEGIES_H
#define FERRY_SPARSE_STRATEGIES_H

#include "sparse/plan.h"

// clang-format off
#define EACH_STRATEGY(X) \
    X(auto) \
    X(default) \
    X(thread_row) \
    X(block_row) \
    X(wavefront_row) \
    X(wavefront_row_lds) \
    X(wavefront_row_reg) \
    X(vector_row) \
    X(light) \
    X(line) \
    X(line_enhance) \
    X(flat) \
    X(flat_segment_sum) \
    X(adaptive) \
    X(adaptive_plus)
// clang-format on

#define DECLARE_STRATEGY(name) extern const spmv_strategy ferry_spmv_##name;
EACH_STRATEGY(DECLARE_STRATEGY)

#endif
