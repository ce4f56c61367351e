#include "spatter_loop.h"

#include <omp.h>

/* Slots are counted and not divided for, and nothing aliases, so that the peer is at its best. */
static void gather_span(plain_config c, int64_t begin, int64_t end, const int64_t *restrict pattern,
                        const double *restrict sparse, double *restrict dense)
{
    for (int64_t i = begin, slot = begin % c.wrap; i < end; i++) {
        for (int64_t j = 0; j < c.length; j++)
            dense[j + c.length * slot] = sparse[pattern[j] + c.delta * i];
        slot = slot + 1 < c.wrap ? slot + 1 : 0;
    }
}

static void scatter_span(plain_config c, int64_t begin, int64_t end,
                         const int64_t *restrict pattern, double *restrict sparse,
                         const double *restrict dense)
{
    for (int64_t i = begin, slot = begin % c.wrap; i < end; i++) {
        for (int64_t j = 0; j < c.length; j++)
            sparse[pattern[j] + c.delta * i] = dense[j + c.length * slot];
        slot = slot + 1 < c.wrap ? slot + 1 : 0;
    }
}

void openmp_gather(plain_config config, const double *sparse, double *dense, int64_t dense_stride)
{
#pragma omp parallel
    {
        int64_t threads = omp_get_num_threads(), me = omp_get_thread_num();
        gather_span(config, config.count * me / threads, config.count * (me + 1) / threads,
                    config.pattern, sparse, dense + me * dense_stride);
    }
}

void openmp_scatter(plain_config config, double *sparse, const double *dense)
{
#pragma omp parallel
    {
        int64_t threads = omp_get_num_threads(), me = omp_get_thread_num();
        scatter_span(config, config.count * me / threads, config.count * (me + 1) / threads,
                     config.pattern, sparse, dense);
    }
}
