/* The copies of an OpenMP peer, one for each instruction set: see passes.cmake. */
#ifndef BENCH_PEERS_PASSES_H
#define BENCH_PEERS_PASSES_H

#include <ferry/ferry.h>

#include <string.h>

#define JOIN_PASS(name, pass) name##pass
#define WITH_PASS(name, pass) JOIN_PASS(name, pass)
#define IN_THIS_PASS(name) WITH_PASS(name, PASS)

#define IN_EACH_PASS(name) name##_baseline, name##_avx2, name##_avx512

/* The copy with the instruction set that the queue's kernels use. */
#ifdef __x86_64__
#define IN_PASS_OF(queue, name)                                           \
    (!strcmp(ferry_queue_device(queue)->target, "avx512") ? name##_avx512 \
     : !strcmp(ferry_queue_device(queue)->target, "avx2") ? name##_avx2   \
                                                          : name##_baseline)
#else
#define IN_PASS_OF(queue, name) name##_baseline
#endif

#endif
