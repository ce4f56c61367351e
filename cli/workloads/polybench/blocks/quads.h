/* Four neighbouring cells of a row, which a GPU's lane moves at once where they are aligned. */
#ifndef POLYBENCH_QUADS_H
#define POLYBENCH_QUADS_H

#include "workloads/polybench/blocks/spans.h"

enum { QUAD = 4, WHOLE_QUAD = (1 << QUAD) - 1 };

typedef FERRY_VECTOR(real, QUAD) quad;

/* The cells that have a bit in `chosen`, and zeros for the rest. */
FERRY_FORCE_INLINE quad load_cells(FERRY_GLOBAL const real *first, uint32_t chosen)
{
    quad cells = {chosen & 1 ? first[0] : 0, chosen & 2 ? first[1] : 0, chosen & 4 ? first[2] : 0,
                  chosen & 8 ? first[3] : 0};
    return cells;
}

FERRY_FORCE_INLINE void store_cells(FERRY_GLOBAL real *first, uint32_t chosen, quad cells)
{
    FERRY_UNROLL
    for (int c = 0; c < QUAD; c++)
        if (chosen >> c & 1)
            first[c] = cells[c];
}

/* Each cell's left neighbour, given the first one's. */
FERRY_FORCE_INLINE quad lefts(real beyond, quad cells)
{
    quad moved = {beyond, cells[0], cells[1], cells[2]};
    return moved;
}

FERRY_FORCE_INLINE quad rights(quad cells, real beyond)
{
    quad moved = {cells[1], cells[2], cells[3], beyond};
    return moved;
}

#endif
