/* A chase through one cycle of an array's lines. Each load gives the address of the next. */
#ifndef CLI_LATENCY_KERNELS_H
#define CLI_LATENCY_KERNELS_H

#include <ferry/kernel.h>

typedef struct {
    int32_t bits;    /* there are 2^bits lines */
    int32_t spacing; /* words in a line */
} chase_layout;

/* Its own inverse. It hides the short periods of a congruential generator's low bits, which a
 * prefetcher could learn. */
FERRY_FUNCTION uint64_t chase_fold(chase_layout layout, uint64_t line)
{
    return line ^ line >> (layout.bits + 1) / 2;
}

/* The factor is 1 modulo 4 and the increment odd, so the cycle has every line. */
FERRY_FUNCTION uint64_t chase_next(chase_layout layout, uint64_t line)
{
    uint64_t next = chase_fold(layout, line) * 0xd1342543de82ef95U + 0x9e3779b97f4a7c15U;
    return chase_fold(layout, next & (((uint64_t)1 << layout.bits) - 1));
}

/* Over the lines. */
FERRY_DECLARE_KERNEL(chase_link, (chase_layout, layout), (FERRY_OUT(uint64_t), words));

/* One lane goes on from the word at `*place`, and leaves there where it got to. */
FERRY_DECLARE_KERNEL(chase_follow, (int32_t, steps), (FERRY_IN(uint64_t), words),
                     (FERRY_OUT(uint64_t), place));

#endif
