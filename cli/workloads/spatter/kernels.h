/* The timed kernels: each variant has one for each move, and all take the same arguments. Each
 * team leaves the sum of the words that it loaded in `sums`.
 *
 * Every address depends on the layout, which is known only at run time, so a compiler cannot drop
 * a store as overwritten or keep a load in a register. Unless they are atomic, colliding stores
 * race as they do in Spatter, and the check confirms that a whole word won. */
#ifndef CLI_SPATTER_KERNELS_H
#define CLI_SPATTER_KERNELS_H

#include "layout.h"

typedef struct {
    FERRY_GLOBAL const int64_t *read_pattern, *write_pattern, *inner;
    FERRY_GLOBAL const uint64_t *source;
    FERRY_GLOBAL uint64_t *destination;
} spatter_arrays;

typedef struct {
    ferry_index block, first_entry, end_entry;
} spatter_share;

FERRY_FUNCTION spatter_share spatter_share_of(spatter_layout layout, ferry_index team)
{
    spatter_share mine;
    /* A plan has fewer than 2^32 teams, and a GPU divides 32 bits much sooner. */
    mine.block = layout.pieces == 1 ? team : (uint32_t)team / (uint32_t)layout.pieces;
    mine.first_entry = (team - mine.block * layout.pieces) * layout.piece_length;
    mine.end_entry = spatter_min(mine.first_entry + layout.piece_length, layout.length);
    return mine;
}

FERRY_FORCE_INLINE ferry_index spatter_read_offset(spatter_move move, bool nested,
                                                   spatter_arrays arrays, ferry_index j)
{
    return spatter_reads_sparse(move) ? arrays.read_pattern[nested ? arrays.inner[j] : j] : j;
}

FERRY_FORCE_INLINE ferry_index spatter_write_offset(spatter_move move, bool nested,
                                                    spatter_arrays arrays, ferry_index j)
{
    return spatter_writes_sparse(move) ? arrays.write_pattern[nested ? arrays.inner[j] : j] : j;
}

FERRY_FORCE_INLINE ferry_index spatter_read_base(spatter_move move, spatter_layout layout,
                                                 spatter_worker worker, ferry_index base_index)
{
    return spatter_reads_sparse(move) ? layout.read_delta * base_index : worker.place;
}

FERRY_FORCE_INLINE ferry_index spatter_write_base(spatter_move move, spatter_layout layout,
                                                  spatter_worker worker, ferry_index base_index)
{
    return spatter_writes_sparse(move) ? layout.write_delta * base_index
                                       : worker.dense_start + worker.place;
}

FERRY_FORCE_INLINE void spatter_store(spatter_move move, bool atomic, FERRY_GLOBAL uint64_t *cell,
                                      uint64_t word)
{
    if (spatter_writes_sparse(move) && atomic)
        (void)ferry_atomic_exchange(cell, word);
    else if (move != SPATTER_TO_NOWHERE)
        *cell = word;
}

/* The loop of Spatter's definition, over what is left of a worker's iterations. */
FERRY_FORCE_INLINE uint64_t spatter_walk(spatter_move move, spatter_layout layout,
                                         spatter_arrays arrays, spatter_worker worker,
                                         ferry_index first_entry, ferry_index end_entry)
{
    uint64_t sum = 0;
    for (; worker.i < worker.end; worker.i += layout.stride) {
        ferry_index base_index = spatter_base_index(layout.seed, layout.count, worker.i);
        FERRY_GLOBAL const uint64_t *from =
            arrays.source + spatter_read_base(move, layout, worker, base_index);
        FERRY_GLOBAL uint64_t *to =
            arrays.destination + spatter_write_base(move, layout, worker, base_index);
        for (ferry_index j = first_entry; j < end_entry; j++) {
            uint64_t word = from[spatter_read_offset(move, layout.nested, arrays, j)];
            spatter_store(move, layout.atomic,
                          to + spatter_write_offset(move, layout.nested, arrays, j), word);
            sum += word;
        }
        worker.place = spatter_next_place(layout, worker.place);
    }
    return sum;
}

/* `run_team` takes (FERRY_CONTEXT, move, layout, arrays, share) and returns the team's sum. */
#define SPATTER_KERNEL(name, move, run_team)                                                   \
    FERRY_KERNEL(name, (spatter_layout, layout), (FERRY_IN(int64_t), read_pattern),            \
                 (FERRY_IN(int64_t), write_pattern), (FERRY_IN(int64_t), inner),               \
                 (FERRY_IN(uint64_t), source), (FERRY_OUT(uint64_t), destination),             \
                 (FERRY_OUT(uint64_t), sums))                                                  \
    {                                                                                          \
        spatter_arrays arrays = {read_pattern, write_pattern, inner, source, destination};     \
        FERRY_TEAMS(team) {                                                                    \
            FERRY_NO_BARRIERS;                                                                 \
            uint64_t sum =                                                                     \
                run_team(ferry_context, move, layout, arrays, spatter_share_of(layout, team)); \
            FERRY_SINGLE sums[team] = sum;                                                     \
        }                                                                                      \
    }

#define SPATTER_VARIANT(name, run_team)                                    \
    SPATTER_KERNEL(spatter_##name##_gather, SPATTER_TO_DENSE, run_team)    \
    SPATTER_KERNEL(spatter_##name##_load, SPATTER_TO_NOWHERE, run_team)    \
    SPATTER_KERNEL(spatter_##name##_scatter, SPATTER_FROM_DENSE, run_team) \
    SPATTER_KERNEL(spatter_##name##_gs, SPATTER_BOTH_SPARSE, run_team)     \
    SPATTER_LAUNCHERS(name)

#if FERRY_HOST_CODE
typedef ferry_status spatter_launcher(ferry_queue *queue, ferry_shape shape, spatter_layout layout,
                                      const int64_t *read_pattern, const int64_t *write_pattern,
                                      const int64_t *inner, const uint64_t *source,
                                      uint64_t *destination, uint64_t *sums);

extern spatter_launcher *const spatter_loop_launchers[SPATTER_MOVES];
extern spatter_launcher *const spatter_streams_launchers[SPATTER_MOVES];
extern spatter_launcher *const spatter_even_lanes_launchers[SPATTER_MOVES];
extern spatter_launcher *const spatter_free_lanes_launchers[SPATTER_MOVES];

#define SPATTER_LAUNCHERS(name)                                                   \
    spatter_launcher *const spatter_##name##_launchers[SPATTER_MOVES] = {         \
        spatter_##name##_gather, spatter_##name##_load, spatter_##name##_scatter, \
        spatter_##name##_gs};
#else
#define SPATTER_LAUNCHERS(name)
#endif

#endif
