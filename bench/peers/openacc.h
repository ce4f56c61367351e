/* Triads as an OpenACC programmer writes them, over the device's memory, in an async queue. */
#ifndef BENCH_PEERS_OPENACC_H
#define BENCH_PEERS_OPENACC_H

#include <stdint.h>

/* gcc chooses the gangs and their shape. */
void openacc_triad(int queue, int64_t n, double *a, const double *b, const double *c, double s);

/* With workers too, and an element for each lane. */
void openacc_wide_triad(int queue, int64_t n, double *a, const double *b, const double *c,
                        double s);

#endif
