/* The kernels that lay out windows. A team has one lane. */
#ifndef FERRY_SPARSE_AUTO_WINDOWS_PLANNING_KERNELS_H
#define FERRY_SPARSE_AUTO_WINDOWS_PLANNING_KERNELS_H

#include "sparse/auto/windows/walk.h"

enum {
    LONG_NODE = 256, /* from this length on, a node has a slice to itself */
    SORTING_KEYS = MAX_HEIGHT * (LONG_NODE + 1),
    PAGE_BUCKETS = 4 * WINDOW_PAGES
};

/* A window that is being laid out, in scratch. Rows count from its first. */
typedef struct {
    int32_t pages[PAGE_BUCKETS]; /* a hash table, with -1 where it is free */
    uint16_t page_numbers[PAGE_BUCKETS];
    uint16_t lengths[WINDOW_ROWS], heights[WINDOW_ROWS]; /* a height is 0 within a node */
    uint16_t key_starts[SORTING_KEYS], sorted[WINDOW_ROWS];
    uint16_t headers[WINDOW_ROWS], ranks[WINDOW_ROWS];
    int16_t row_of_rank[WINDOW_SUMS];
} window_draft;

/* A team to a share of the matrix, which has these `offsets`. Without `windows` it only counts into
 * `totals`. With them, `totals` holds the sums of the shares before. */
#define CUT_WINDOWS                                                              \
    (ferry_index, rows), (ferry_index, shares), POSITIONS_IN(offsets), SPANS_IN, \
        (FERRY_IN(int32_t), columns), (FERRY_INOUT(unit_totals), totals),        \
        (FERRY_OUT(window), windows), (FERRY_INOUT(uint16_t), words), (FERRY_INOUT(piece), pieces)
FERRY_DECLARE_KERNEL(ferry_spmv_cut_windows, CUT_WINDOWS);

#define WINDOWS_IN (FERRY_IN(window), windows), (FERRY_IN(uint16_t), words), SPANS_IN

/* A team to a window, with scratch for a walk. */
FERRY_DECLARE_KERNEL(ferry_windows_add_diagonal, WINDOWS_IN, DIAGONAL_TERMS);

#endif
