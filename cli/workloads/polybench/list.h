/* Every benchmark, family by family. */
#ifndef POLYBENCH_LIST_H
#define POLYBENCH_LIST_H

#include "benchmark.h"

enum { MAX_BENCHMARKS = 64 };

/* `type` is FERRY_F32 or FERRY_F64, and the integer benchmarks ignore it. Both give NULL if there
 * is no such benchmark. */
const benchmark *benchmark_at(int index, ferry_type type);
const benchmark *benchmark_named(const char *name, ferry_type type);

typedef enum { VARIANT_REFERENCE, VARIANT_NAIVE, VARIANT_TUNED, VARIANT_COUNT } variant_kind;

/* Ends with NULL. */
extern const char *const variant_names[];

static inline bool is_in_gpu_tree(const benchmark *b)
{
    return b->sizes->datasets[1][0];
}

/* The place in the benchmark's table of the `length` bytes at `name`, or -1. */
int find_size(const benchmark *b, const char *name, size_t length);
int find_block(const benchmark *b, const char *name, size_t length);

#endif
