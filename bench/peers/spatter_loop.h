/* The loops of Spatter's definition, as one would write them with OpenMP. */
#ifndef BENCH_PEERS_SPATTER_LOOP_H
#define BENCH_PEERS_SPATTER_LOOP_H

#include <stdint.h>

typedef struct {
    const int64_t *pattern;
    int64_t length, delta, count, wrap;
} plain_config;

/* Each thread has its own dense buffer, `dense_stride` after the one before. */
void openmp_gather(plain_config config, const double *sparse, double *dense, int64_t dense_stride);
void openmp_scatter(plain_config config, double *sparse, const double *dense);

#endif
