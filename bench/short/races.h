/* The races of the part `short`. x is SHORT_LENGTH random doubles of SHORT_SEED, on the device. */
#ifndef BENCH_SHORT_RACES_H
#define BENCH_SHORT_RACES_H

#include "../compare.h"

enum { SHORT_LENGTH = 16384, SHORT_SEED = 11 };

ferry_status race_chain(ferry_queue *queue, const double *x);

/* Only on CUDA, and if the build has its peers. */
ferry_status race_sum(ferry_queue *queue, const double *x);

ferry_status race_allocation(ferry_queue *queue);

#endif
