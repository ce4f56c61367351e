/* Kernels that check and transpose a matrix. */
#ifndef FERRY_SPARSE_UPLOAD_KERNELS_H
#define FERRY_SPARSE_UPLOAD_KERNELS_H

#include "sparse/kernel_terms.h"

/* Over the offsets and the columns at once. Gives the lowest i at which an offset is wrong, or
 * else rows + 1 + the lowest at which a column is, or else INT64_MAX. */
FERRY_DECLARE_KERNEL(ferry_csr_find_fault, (ferry_index, rows), (ferry_index, cols),
                     (ferry_index, entries), POSITIONS_IN(offsets), (FERRY_IN(int32_t), columns),
                     (FERRY_RESULT(int64_t), fault));

/* One pass of a stable sort of the entries by column. Each lane owns a chunk of the order so far,
 * which is the entries' own where both its pointers are NULL. */
typedef struct {
    ferry_index entries, chunks, chunk_entries;
    int32_t shift, mask; /* of the columns' digit */
} sorting_pass;

/* Over chunks. `counts` is zeroed, and has a row for each digit. */
FERRY_DECLARE_KERNEL(ferry_csr_count_digits, (sorting_pass, pass), POSITIONS_IN(order),
                     (FERRY_IN(int32_t), columns), (FERRY_INOUT(int64_t), counts));

/* Over chunks. `places` is the exclusive scan of those counts. */
FERRY_DECLARE_KERNEL(ferry_csr_place_by_digit, (sorting_pass, pass), POSITIONS_IN(order),
                     (FERRY_IN(int32_t), columns), (FERRY_INOUT(int64_t), places),
                     POSITIONS_OUT(sorted));

/* Over the columns and one more: where each starts in the sorted order. */
FERRY_DECLARE_KERNEL(ferry_csr_find_column_starts, (ferry_index, entries), POSITIONS_IN(sorted),
                     (FERRY_IN(int32_t), columns), POSITIONS_OUT(starts));

/* Over entries: the row of each, in the sorted order. */
FERRY_DECLARE_KERNEL(ferry_csr_find_rows, (ferry_index, rows), POSITIONS_IN(offsets),
                     POSITIONS_IN(sorted), (FERRY_OUT(int32_t), found));

/* Over entries, for values of `parts` reals each. The second part is multiplied by `sign`. */
#define REORDER_PARAMETERS(T)                                                  \
    POSITIONS_IN(sources), (int32_t, parts), (T, sign), (FERRY_IN(T), values), \
        (FERRY_OUT(T), reordered)
FERRY_DECLARE_KERNEL(ferry_csr_reorder_floats, REORDER_PARAMETERS(float));
FERRY_DECLARE_KERNEL(ferry_csr_reorder_doubles, REORDER_PARAMETERS(double));

#endif
