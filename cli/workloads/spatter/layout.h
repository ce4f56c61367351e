/* What kernels and checks agree on: the words that move, and who moves which. */
#ifndef CLI_SPATTER_LAYOUT_H
#define CLI_SPATTER_LAYOUT_H

#include "harness/random.h"

/* Every kernel loads from a source and stores to a destination. A sparse side is addressed through
 * a pattern; a dense side is a few slots of the pattern's length. */
typedef enum {
    SPATTER_TO_DENSE,
    SPATTER_TO_NOWHERE, /* a gather that only loads */
    SPATTER_FROM_DENSE,
    SPATTER_BOTH_SPARSE,
    SPATTER_MOVES
} spatter_move;

/* The entries that make a cache line. */
enum { SPATTER_LINE = 8 };

/* The rows that a team of the `streams` variant, and the steps that a lane, runs at once. */
enum { SPATTER_STREAMS = 4, SPATTER_LANE_DEPTH = 8 };

typedef struct {
    ferry_index length, count, read_delta, write_delta;
    uint64_t seed; /* of a random order, or 0 */

    /* A team takes one piece of the pattern through one block of iterations. A block has `rows`
     * workers, and each runs up to `steps` iterations that lie `stride` apart. */
    ferry_index pieces, piece_length;
    ferry_index blocks, block_step;
    ferry_index rows, row_step;
    ferry_index steps, stride;

    /* A dense source is shared, and iteration i reads slot i mod `slots`. In a dense destination
     * each worker has `slots` of its own to use in turn, and blocks lie `dense_stride` apart. */
    ferry_index slots, dense_stride;
    ferry_index place_step, place_limit; /* how a worker's place among its slots cycles */

    int32_t nested;      /* entry j is pattern[inner[j]] */
    int32_t atomic;      /* sparse stores are exchanges */
    int32_t by_lines;    /* the entries come in runs of SPATTER_LINE neighbours */
    int32_t past_cache;  /* those runs are whole cache lines that are stored only once */
    int32_t steps_ahead; /* by which the sparse sides are prefetched, or 0 */
} spatter_layout;

FERRY_FUNCTION bool spatter_reads_sparse(spatter_move move)
{
    return move != SPATTER_FROM_DENSE;
}

FERRY_FUNCTION bool spatter_writes_sparse(spatter_move move)
{
    return move == SPATTER_FROM_DENSE || move == SPATTER_BOTH_SPARSE;
}

FERRY_FUNCTION ferry_index spatter_min(ferry_index a, ferry_index b)
{
    return a < b ? a : b;
}

/* Elements are 8-byte words, which move as doubles do but add up exactly. A source holds this
 * quadratic of the index, so the host can tell a checksum without repeating the loads. The words
 * are distinct and even; the marks below are odd. */
#define SPATTER_SQUARE_FACTOR 0x9e3779b97f4a7c14U
#define SPATTER_LINEAR_FACTOR 0xd6e8feb86659fd92U
#define SPATTER_CONSTANT_TERM 0x2545f4914f6cdd1cU

FERRY_FUNCTION uint64_t spatter_word_at(ferry_index index)
{
    uint64_t x = (uint64_t)index;
    return (SPATTER_SQUARE_FACTOR * x + SPATTER_LINEAR_FACTOR) * x + SPATTER_CONSTANT_TERM;
}

/* What outputs hold before the timed runs, and what the check leaves in a sparse destination. */
#define SPATTER_POISON UINT64_MAX
#define SPATTER_ACCEPTED (UINT64_MAX - 2)
#define SPATTER_MISSED (UINT64_MAX - 4)

/* The multiple of the delta at which iteration i starts. */
FERRY_FUNCTION ferry_index spatter_base_index(uint64_t seed, ferry_index count, ferry_index i)
{
    if (!seed)
        return i;
    uint64_t bits = random_word_at(1, (ferry_index)(random_word_at(2, i) + seed));
    uint64_t range = (uint64_t)count;
    if (range >> 32)
        return (ferry_index)(bits % range);
    return (ferry_index)(((bits >> 32) * range + ((bits & UINT32_MAX) * range >> 32)) >> 32);
}

/* A worker's next iteration, and its place in the dense buffer. */
typedef struct {
    ferry_index i, end;
    ferry_index dense_start, place;
} spatter_worker;

FERRY_FUNCTION spatter_worker spatter_start_worker(spatter_move move, spatter_layout layout,
                                                   ferry_index block, ferry_index row)
{
    spatter_worker worker = {0, 0, 0, 0};
    worker.i = block * layout.block_step + row * layout.row_step;
    worker.end = spatter_min(worker.i + layout.steps * layout.stride, layout.count);
    if (move == SPATTER_TO_DENSE)
        worker.dense_start = block * layout.dense_stride + row * layout.length;
    if (move == SPATTER_FROM_DENSE && layout.slots > 1)
        worker.place = worker.i % layout.slots * layout.length;
    return worker;
}

FERRY_FUNCTION ferry_index spatter_next_place(spatter_layout layout, ferry_index place)
{
    place += layout.place_step;
    return place < layout.place_limit ? place : place - layout.place_limit;
}

#endif
