/* A filter's output on a CPU. Chunks of the flat array are computed in scratch, and then stored
 * past the caches, so that the output is never read. That takes whole cache lines, so the border's
 * zeros are written too. */
#ifndef POLYBENCH_STREAMED_H
#define POLYBENCH_STREAMED_H

#include "workloads/polybench/blocks/spans.h"

enum { CHUNK = 512 / sizeof(real) };

/* Rows of `cols` cells. All of the interior is in `inner`, whose cells have all their neighbours.
 */
typedef struct {
    ferry_index cols, plane_rows; /* the latter may be 0, for one plane */
    span inner;
} flat_grid;

/* Where a team is in the grid. */
typedef struct {
    ferry_index row_start, row_in_plane;
} flat_cursor;

FERRY_FORCE_INLINE flat_cursor cursor_at(flat_grid g, ferry_index at)
{
    flat_cursor c = {at / g.cols * g.cols, at / g.cols % g.plane_rows};
    return c;
}

FERRY_FORCE_INLINE span team_chunks(flat_grid g, ferry_index team, ferry_index teams)
{
    ferry_index first = g.inner.first / CHUNK, count = divide_up(g.inner.end, CHUNK) - first;
    return span_of((first + count * team / teams) * CHUNK,
                   (first + count * (team + 1) / teams) * CHUNK);
}

FERRY_FUNCTION void stream_chunk(flat_grid g, flat_cursor *c, ferry_index start,
                                 FERRY_LOCAL real *chunk, FERRY_GLOBAL real *out)
{
    enum { WIDTH = FERRY_VECTOR_BYTES / sizeof(real) };
    typedef FERRY_VECTOR(real, WIDTH) vector;
    span cells = span_of(start, start + CHUNK);
    for (;;) {
        span row = span_of(c->row_start, c->row_start + g.cols);
        if (c->row_in_plane == 0 || c->row_in_plane == g.plane_rows - 1)
            for (ferry_index at = greater(row.first, start); at < lesser(row.end, cells.end); at++)
                chunk[at - start] = 0;
        if (row.first >= start)
            chunk[row.first - start] = 0;
        if (row.end > cells.end)
            break;
        chunk[row.end - 1 - start] = 0;
        c->row_start = row.end;
        c->row_in_plane = c->row_in_plane + 1 == g.plane_rows ? 0 : c->row_in_plane + 1;
        if (row.end == cells.end)
            break;
    }
    if (start >= g.inner.first && cells.end <= g.inner.end) {
        for (int k = 0; k < CHUNK; k += WIDTH)
            FERRY_STORE_STREAMING(vector, out + start + k, FERRY_LOAD_SCRATCH(vector, chunk + k));
    } else {
        for (ferry_index at = greater(start, g.inner.first); at < lesser(cells.end, g.inner.end);
             at++)
            out[at] = chunk[at - start];
    }
}

#endif
