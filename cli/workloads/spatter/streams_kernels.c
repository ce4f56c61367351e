/* The `streams` variant, for CPUs. A thread runs a few distant stretches of iterations side by
 * side, which share each load of an index and keep more prefetchers busy. The dense side moves two
 * words at a time, and runs of neighbouring entries move as vectors. */
#include "kernels.h"

enum { WIDTH = FERRY_VECTOR_BYTES / sizeof(uint64_t) };
typedef FERRY_VECTOR(uint64_t, WIDTH) word_vector;
typedef FERRY_VECTOR(uint64_t, 2) word_pair;

/* The constant bound keeps clang from unrolling without end before `streams` is known. */
#define EACH_STREAM(s)                        \
    FERRY_UNROLL                              \
    for (int s = 0; s < SPATTER_STREAMS; s++) \
        if (s < streams)

typedef enum { BY_PAIRS, BY_NESTED_PAIRS, BY_LINES, BY_LINES_PAST_CACHE } grouping;

/* Where each stream started, and how far all have come since. */
typedef struct {
    FERRY_GLOBAL const uint64_t *from[SPATTER_STREAMS];
    FERRY_GLOBAL uint64_t *to[SPATTER_STREAMS];
    ferry_index read, write;
} cursor;

FERRY_FORCE_INLINE word_pair move_pair(spatter_move move, bool nested, int streams,
                                       spatter_arrays arrays, cursor at, ferry_index j)
{
    ferry_index read[2], write[2];
    FERRY_UNROLL
    for (int k = 0; k < 2; k++) {
        read[k] = at.read + spatter_read_offset(move, nested, arrays, j + k);
        write[k] = at.write + spatter_write_offset(move, nested, arrays, j + k);
    }
    word_pair sum = FERRY_SPLAT(word_pair, 0);
    EACH_STREAM(s)
    {
        word_pair words = {at.from[s][read[0]], at.from[s][read[1]]};
        if (move == SPATTER_FROM_DENSE)
            words = FERRY_LOAD_UNALIGNED(word_pair, at.from[s] + read[0]);
        if (move == SPATTER_TO_DENSE)
            FERRY_STORE_UNALIGNED(word_pair, at.to[s] + write[0], words);
        if (spatter_writes_sparse(move)) {
            at.to[s][write[0]] = words[0];
            at.to[s][write[1]] = words[1];
        }
        sum += words;
    }
    return sum;
}

FERRY_FORCE_INLINE word_vector move_line(spatter_move move, bool past_cache, int streams,
                                         spatter_arrays arrays, cursor at, ferry_index j)
{
    ferry_index read = at.read + spatter_read_offset(move, false, arrays, j);
    ferry_index write = at.write + spatter_write_offset(move, false, arrays, j);
    word_vector sum = FERRY_SPLAT(word_vector, 0);
    EACH_STREAM(s)
    {
        FERRY_UNROLL
        for (int k = 0; k < SPATTER_LINE; k += WIDTH) {
            word_vector words = FERRY_LOAD_UNALIGNED(word_vector, at.from[s] + read + k);
            if (past_cache)
                FERRY_STORE_STREAMING(word_vector, at.to[s] + write + k, words);
            else if (move != SPATTER_TO_NOWHERE)
                FERRY_STORE_UNALIGNED(word_vector, at.to[s] + write + k, words);
            sum += words;
        }
    }
    return sum;
}

FERRY_FORCE_INLINE uint64_t move_single(spatter_move move, bool nested, int streams,
                                        spatter_arrays arrays, cursor at, ferry_index j)
{
    ferry_index read = at.read + spatter_read_offset(move, nested, arrays, j);
    ferry_index write = at.write + spatter_write_offset(move, nested, arrays, j);
    uint64_t sum = 0;
    EACH_STREAM(s)
    {
        uint64_t word = at.from[s][read];
        spatter_store(move, false, at.to[s] + write, word);
        sum += word;
    }
    return sum;
}

FERRY_FORCE_INLINE void prefetch_step(spatter_move move, bool nested, int streams,
                                      spatter_layout layout, spatter_arrays arrays, cursor at,
                                      spatter_share mine)
{
    at.read += layout.steps_ahead * layout.read_delta;
    at.write += layout.steps_ahead * layout.write_delta;
    for (ferry_index j = mine.first_entry; j < mine.end_entry; j++) {
        ferry_index read = at.read + spatter_read_offset(move, nested, arrays, j);
        ferry_index write = at.write + spatter_write_offset(move, nested, arrays, j);
        EACH_STREAM(s)
        {
            if (spatter_reads_sparse(move))
                FERRY_PREFETCH(at.from[s] + read);
            if (spatter_writes_sparse(move))
                FERRY_PREFETCH(at.to[s] + write);
        }
    }
}

/* Runs the workers in step until the last one ends, which none does sooner. They all reach the end
 * of their dense slots together, so the first one's place serves for all. */
FERRY_FORCE_INLINE uint64_t run_in_step(spatter_move move, grouping by, int streams,
                                        spatter_layout layout, spatter_arrays arrays,
                                        spatter_share mine, spatter_worker *workers)
{
    ferry_index steps = workers[streams - 1].end - workers[streams - 1].i;
    if (steps <= 0)
        return 0;
    spatter_worker leader = workers[0];
    cursor at = {{0}, {0}, 0, 0};
    EACH_STREAM(s)
    {
        workers[s].place -= leader.place;
        at.from[s] = arrays.source + spatter_read_base(move, layout, workers[s], workers[s].i);
        at.to[s] = arrays.destination + spatter_write_base(move, layout, workers[s], workers[s].i);
    }

    bool nested = by == BY_NESTED_PAIRS;
    word_vector line_sum = FERRY_SPLAT(word_vector, 0);
    word_pair pair_sum = FERRY_SPLAT(word_pair, 0);
    uint64_t sum = 0;
    for (ferry_index step = 0; step < steps; step++) {
        at.read = spatter_reads_sparse(move) ? layout.read_delta * step : leader.place;
        at.write = spatter_writes_sparse(move) ? layout.write_delta * step : leader.place;
        leader.place = spatter_next_place(layout, leader.place);
        ferry_index j = mine.first_entry;
        if (by >= BY_LINES) {
            do
                line_sum += move_line(move, by == BY_LINES_PAST_CACHE, streams, arrays, at, j);
            while ((j += SPATTER_LINE) < mine.end_entry);
            continue;
        }
        if (layout.steps_ahead && step + layout.steps_ahead < steps)
            prefetch_step(move, nested, streams, layout, arrays, at, mine);
        for (; j + 3 < mine.end_entry; j += 4) {
            pair_sum += move_pair(move, nested, streams, arrays, at, j);
            pair_sum += move_pair(move, nested, streams, arrays, at, j + 2);
        }
        for (; j < mine.end_entry; j++)
            sum += move_single(move, nested, streams, arrays, at, j);
    }

    EACH_STREAM(s)
    {
        workers[s].i += steps;
        workers[s].place = leader.place;
    }
    for (int k = 0; k < WIDTH; k++)
        sum += line_sum[k];
    return sum + pair_sum[0] + pair_sum[1];
}

FERRY_FORCE_INLINE uint64_t run_grouped(spatter_move move, int streams, spatter_layout layout,
                                        spatter_arrays arrays, spatter_share mine,
                                        spatter_worker *workers)
{
    if (spatter_writes_sparse(move) && layout.past_cache)
        return run_in_step(move, BY_LINES_PAST_CACHE, streams, layout, arrays, mine, workers);
    if (layout.by_lines)
        return run_in_step(move, BY_LINES, streams, layout, arrays, mine, workers);
    if (move != SPATTER_BOTH_SPARSE && layout.nested)
        return run_in_step(move, BY_NESTED_PAIRS, streams, layout, arrays, mine, workers);
    return run_in_step(move, BY_PAIRS, streams, layout, arrays, mine, workers);
}

/* A block has SPATTER_STREAMS rows or one, with a stride of 1, in order and without atomics. */
FERRY_FORCE_INLINE uint64_t run_streams(FERRY_CONTEXT, spatter_move move, spatter_layout layout,
                                        spatter_arrays arrays, spatter_share mine)
{
    uint64_t sum = 0;
    FERRY_TEAM_BROADCAST(uint64_t, sum) {
        spatter_worker workers[SPATTER_STREAMS];
        FERRY_UNROLL
        for (int s = 0; s < SPATTER_STREAMS; s++)
            workers[s] = spatter_start_worker(move, layout, mine.block, s);
        if (layout.rows == SPATTER_STREAMS)
            sum = run_grouped(move, SPATTER_STREAMS, layout, arrays, mine, workers);
        for (int s = 0; s < layout.rows; s++) {
            spatter_worker rest = workers[s];
            sum += run_grouped(move, 1, layout, arrays, mine, &rest);
        }
    }
    return sum;
}

SPATTER_VARIANT(streams, run_streams)
