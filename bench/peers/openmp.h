/* Loops as one would write them by hand for a CPU. Arrays are aligned to 64 bytes. */
#ifndef BENCH_PEERS_OPENMP_H
#define BENCH_PEERS_OPENMP_H

#include <stdint.h>

void openmp_triad(int64_t n, double *a, const double *b, const double *c, double s);

/* n is a multiple of 8. Off x86 this is the plain loop. */
void openmp_streaming_triad(int64_t n, double *a, const double *b, const double *c, double s);

void openmp_copy(int64_t words, uint64_t *to, const uint64_t *from);

#endif
