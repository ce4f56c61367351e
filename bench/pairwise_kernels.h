#ifndef BENCH_PAIRWISE_KERNELS_H
#define BENCH_PAIRWISE_KERNELS_H

#include "pairwise_problem.h"

#include <ferry/kernel.h>

enum { FORCE_LANES = 256 };

/* Takes a particle of scratch for each lane. */
FERRY_DECLARE_KERNEL(pairwise_forces, (int, target_count), (int, source_count),
                     (FERRY_IN(particle), targets), (FERRY_IN(particle), sources),
                     (FERRY_OUT(float), forces));

#endif
