/* Gather and scatter. Their elements are 8-byte words: they move as Spatter's doubles do, and
 * their sum is exact in any order. */
#ifndef CLI_SPATTER_KERNELS_H
#define CLI_SPATTER_KERNELS_H

#include "random.h"

/* How a config is shared out. A team takes one piece of the pattern, through one block of
 * iterations, `rows` iterations at a time. */
typedef struct {
    ferry_index length, count, delta;
    ferry_index pieces, piece_length;
    ferry_index blocks, block_length;
    ferry_index rows;

    /* A dense buffer has `slots` copies of the pattern's length. A scatter reads slot i mod slots
     * of a single buffer. A gather gives each block a buffer, `dense_stride` after the one before,
     * and counts slots from the block's first iteration; no two rows share a slot. */
    ferry_index slots, dense_stride;
} spatter_layout;

FERRY_FUNCTION uint64_t spatter_sparse_word(ferry_index cell)
{
    return random_word_at(5, cell);
}

/* A word times this and then its inverse is unchanged, so a scattered word tells its source. */
#define SPATTER_MULTIPLIER 0x9e3779b97f4a7c15U
#define SPATTER_INVERSE 0xf1de83e19937733dU

FERRY_FUNCTION uint64_t spatter_dense_word(ferry_index place)
{
    return (uint64_t)(place + 1) * SPATTER_MULTIPLIER;
}

FERRY_DECLARE_KERNEL(spatter_fill_sparse, (FERRY_OUT(uint64_t), sparse));
FERRY_DECLARE_KERNEL(spatter_fill_dense, (FERRY_OUT(uint64_t), dense));

FERRY_DECLARE_KERNEL(spatter_gather_blocks, (spatter_layout, layout), (FERRY_IN(int64_t), pattern),
                     (FERRY_IN(uint64_t), sparse), (FERRY_OUT(uint64_t), dense),
                     (FERRY_RESULT(uint64_t), checksum));
FERRY_DECLARE_KERNEL(spatter_gather_lanes, (spatter_layout, layout), (FERRY_IN(int64_t), pattern),
                     (FERRY_IN(uint64_t), sparse), (FERRY_OUT(uint64_t), dense),
                     (FERRY_RESULT(uint64_t), checksum));
FERRY_DECLARE_KERNEL(spatter_scatter_blocks, (spatter_layout, layout), (FERRY_IN(int64_t), pattern),
                     (FERRY_OUT(uint64_t), sparse), (FERRY_IN(uint64_t), dense));
FERRY_DECLARE_KERNEL(spatter_scatter_lanes, (spatter_layout, layout), (FERRY_IN(int64_t), pattern),
                     (FERRY_OUT(uint64_t), sparse), (FERRY_IN(uint64_t), dense));

#endif
