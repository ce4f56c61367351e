/* Windows: the format for CPUs. It is SELL-C-sigma with little to decode for a slice or a row.
 *
 * A window is a run of rows, or one piece of a very long row. Adjacent rows with the same columns
 * make a node, which stores those once. Nodes are sorted by height and length, and a slice gives
 * one to each lane of a vector. A step of a slice has a code for each lane, and a vector of values
 * for each of the nodes' rows.
 *
 * A product leaves the sums in the slices' order. Each row then picks its own by its rank, so y is
 * written in order. Padding has the value 0 and the code 0, which is a valid one. */
#ifndef FERRY_SPARSE_AUTO_WINDOWS_LAYOUT_H
#define FERRY_SPARSE_AUTO_WINDOWS_LAYOUT_H

#include "sparse/auto/terms.h"

enum {
    SLICE_LANES = 8,
    MAX_HEIGHT = 4,
    WINDOW_ROWS = 1008,             /* a multiple of most nodes' heights */
    WINDOW_SUMS = WINDOW_ROWS + 96, /* the last slice of each height has idle lanes */
    WINDOW_PIECE_ENTRIES = 4096,
    WINDOW_PAGE_BITS = 8,
    WINDOW_PAGES = 1 << (16 - WINDOW_PAGE_BITS)
};

/* Wide codes are read this far ahead, so the words end with as much to spare. */
enum { CODES_AHEAD = 16 * SLICE_LANES };

/* Its words are the pages, the slices' headers, the rows' ranks and the codes. */
typedef struct {
    int64_t first_value, first_word;
    int32_t first_row;
    int32_t piece; /* its index, or -1 */
    int32_t base;  /* of direct codes */
    uint16_t rows, slices, pages, coding;
    int32_t unused;
} window;

typedef enum {
    SLICE_OF_NODES,
    SLICE_OF_DIAGONALS, /* each lane's columns are one beyond the last's: a step has one code */
    SLICE_OF_ONE_NODE   /* whose entries the lanes take in turn */
} window_slice_kind;

typedef struct {
    int32_t kind, height, steps;
} slice_header;

FERRY_FORCE_INLINE uint16_t pack_header(slice_header s)
{
    return (uint16_t)(s.steps << 4 | s.kind << 2 | (s.height - 1));
}

FERRY_FORCE_INLINE slice_header unpack_header(uint16_t bits)
{
    const slice_header s = {bits >> 2 & 3, (bits & 3) + 1, bits >> 4};
    return s;
}

FERRY_FORCE_INLINE int32_t values_of(slice_header s)
{
    return s.steps * s.height * SLICE_LANES;
}

/* An even number, so that they can be loaded in pairs. */
FERRY_FORCE_INLINE int32_t codes_of(slice_header s)
{
    return s.kind == SLICE_OF_DIAGONALS ? (s.steps + 1) & -2 : s.steps * SLICE_LANES;
}

/* They lie lane after lane for the nodes' first rows, then for their second, and so on. */
FERRY_FORCE_INLINE int32_t sums_of(slice_header s)
{
    return s.kind == SLICE_OF_ONE_NODE ? s.height : s.height * SLICE_LANES;
}

FERRY_FORCE_INLINE ferry_index headers_at(window w)
{
    return w.first_word + 2 * w.pages;
}

FERRY_FORCE_INLINE ferry_index ranks_at(window w)
{
    return headers_at(w) + w.slices;
}

FERRY_FORCE_INLINE ferry_index codes_at(window w)
{
    return (ranks_at(w) + w.rows + 1) & -2;
}

/* A page's entry in the table makes up for its number, so that the whole code is added. */
FERRY_FORCE_INLINE ferry_index column_of_code(int32_t coding, FERRY_GLOBAL const uint16_t *pages,
                                              ferry_index code)
{
    return coding == DIRECT_CODES
               ? code
               : ((FERRY_GLOBAL const int32_t *)pages)[code >> WINDOW_PAGE_BITS] + code;
}

FERRY_FORCE_INLINE ferry_index decoded(int32_t coding, FERRY_GLOBAL const uint16_t *pages,
                                       FERRY_GLOBAL const uint16_t *codes, ferry_index at)
{
    return coding == WIDE_CODES ? ((FERRY_GLOBAL const int32_t *)codes)[at]
                                : column_of_code(coding, pages, codes[at]);
}

/* The work before a row, in entries. Threads get equal shares of it. */
FERRY_FORCE_INLINE ferry_index cost_before(ferry_index row, ferry_index entries)
{
    return entries + 3 * row;
}

#endif
