/* Picks a part's rows from the offsets of a whole matrix, as a file gives them. */
#ifndef FERRY_MATRIX_FORMATS_OWN_ROWS_H
#define FERRY_MATRIX_FORMATS_OWN_ROWS_H

#include "matrix/matrix.h"
#include "matrix/split.h"

typedef struct {
    ferry_matrix whole; /* its entries; and its rows, if it has no entries */
    ferry_matrix_part *part;
    ferry_list offsets;             /* the part's, from 0 */
    int64_t first_entry, end_entry; /* the part's, within the whole */
    bool is_complete;
} ferry_own_rows;

/* Takes the offset of each row in turn, and then the last. The list must have room for it. */
static inline void ferry_offer_offset(ferry_own_rows *own, ferry_index row, int64_t offset)
{
    ferry_matrix_part *part = own->part;
    if (own->is_complete)
        return;
    if (own->offsets.count == 0) {
        if (!ferry_reaches_part(&own->whole, row, offset, part->number, part->count))
            return;
        part->first_row = row;
        own->first_entry = offset;
    }
    ((int64_t *)own->offsets.items)[own->offsets.count++] = offset - own->first_entry;
    own->end_entry = offset;
    own->is_complete = part->number + 1 < part->count &&
                       ferry_reaches_part(&own->whole, row, offset, part->number + 1, part->count);
}

/* The part's sizes, once all offsets have been offered. */
static inline ferry_matrix ferry_own_sizes(const ferry_own_rows *own)
{
    return (ferry_matrix){.rows = own->offsets.count - 1,
                          .cols = own->whole.cols,
                          .entries = own->end_entry - own->first_entry};
}

#endif
