/* A filter's output on a CPU. Chunks of the flat array are computed in scratch, and then stored
 * past the caches, so that the output is never read. That takes whole cache lines, so the border's
 * zeros are written too. */
#ifndef POLYBENCH_STREAMED_H
#define POLYBENCH_STREAMED_H

#include "workloads/polybench/blocks/spans.h"

enum { CHUNK = 16 * CACHE_LINE, CHUNK_LEAD = 4 * CHUNK };

/* One or more planes, as one array. */
typedef struct {
    ferry_index rows, cols;
    span inner; /* from the first cell of the interior to its last */
    ferry_index teams;
} flat_grid;

/* A team's way through its share of the chunks. */
typedef struct {
    ferry_index start, end;     /* of the present chunk, and of the share */
    ferry_index row_start, row; /* the row that the chunk starts in, and its place in the plane */
} chunk_walk;

FERRY_FORCE_INLINE chunk_walk start_walk(flat_grid g, ferry_index team)
{
    ferry_index first = g.inner.first / CHUNK, count = divide_up(g.inner.end, CHUNK) - first;
    ferry_index start = (first + count * team / g.teams) * CHUNK, row = start / g.cols;
    chunk_walk walk = {start, (first + count * (team + 1) / g.teams) * CHUNK, row * g.cols,
                       row % g.rows};
    return walk;
}

FERRY_FORCE_INLINE span chunk_cells(flat_grid g, chunk_walk walk)
{
    return overlap(span_of(walk.start, walk.start + CHUNK), g.inner);
}

/* Asks for the input that a later chunk will be the first to read. */
FERRY_FORCE_INLINE void prefetch_input(flat_grid g, chunk_walk walk, FERRY_GLOBAL const real *in)
{
    for (int k = 0; k < CHUNK; k += CACHE_LINE)
        FERRY_PREFETCH(in + walk.start + g.inner.first + CHUNK_LEAD + k);
}

/* Zeroes the chunk's cells on the border, and moves on to the row of the next chunk. */
FERRY_FORCE_INLINE void clear_border(flat_grid g, chunk_walk *walk, FERRY_LOCAL real *chunk)
{
    for (ferry_index first = walk->row_start - walk->start; first < CHUNK; first += g.cols) {
        ferry_index end = first + g.cols;
        if (walk->row == 0 || walk->row == g.rows - 1)
            for (ferry_index k = greater(first, 0); k < lesser(end, CHUNK); k++)
                chunk[k] = 0;
        if (first >= 0)
            chunk[first] = 0;
        if (end <= CHUNK) {
            chunk[end - 1] = 0;
            walk->row_start += g.cols;
            walk->row = walk->row + 1 == g.rows ? 0 : walk->row + 1;
        }
    }
}

/* Stores the present chunk, and goes to the next. */
FERRY_FORCE_INLINE void stream_chunk(flat_grid g, chunk_walk *walk, FERRY_LOCAL real *chunk,
                                     FERRY_GLOBAL real *out)
{
    enum { WIDTH = FERRY_VECTOR_BYTES / sizeof(real) };
    typedef FERRY_VECTOR(real, WIDTH) vector;
    span cells = chunk_cells(g, *walk);
    clear_border(g, walk, chunk);
    if (cells.end - cells.first == CHUNK) {
        for (int k = 0; k < CHUNK; k += WIDTH)
            FERRY_STORE_STREAMING(vector, out + cells.first + k,
                                  FERRY_LOAD_SCRATCH(vector, chunk + k));
    } else {
        for (ferry_index at = cells.first; at < cells.end; at++)
            out[at] = chunk[at - walk->start];
    }
    walk->start += CHUNK;
}

#if FERRY_HOST_CODE
static inline ferry_shape streaming_teams(flat_grid g)
{
    return ferry_with_scratch(ferry_teams(g.teams, 1), bytes_of(CHUNK));
}
#endif

#endif
