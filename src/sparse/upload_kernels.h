/* Kernels that check, assemble and transpose a matrix. */
#ifndef FERRY_SPARSE_UPLOAD_KERNELS_H
#define FERRY_SPARSE_UPLOAD_KERNELS_H

#include "sparse/kernel_terms.h"

/* Over the offsets and the columns at once. Gives the lowest i at which an offset is wrong, or
 * else rows + 1 + the lowest at which a column is, or else INT64_MAX. */
FERRY_DECLARE_KERNEL(ferry_csr_find_fault, (ferry_index, rows), (ferry_index, cols),
                     (ferry_index, entries), POSITIONS_IN(offsets), (FERRY_IN(int32_t), columns),
                     (FERRY_RESULT(int64_t), fault));

/* Over lines and one more: where each starts among ascending keys, of which a line has `width`. */
FERRY_DECLARE_KERNEL(ferry_csr_find_starts, (ferry_index, entries), (ferry_index, width),
                     POSITIONS_IN(keys), POSITIONS_OUT(starts));

/* Over triplets. A key counts places by rows. Gives the first triplet outside the matrix, or
 * INT64_MAX. */
FERRY_DECLARE_KERNEL(ferry_csr_make_keys, (ferry_index, rows), (ferry_index, cols),
                     (FERRY_IN(int32_t), row_indices), (FERRY_IN(int32_t), columns),
                     POSITIONS_OUT(keys), (FERRY_RESULT(int64_t), stray));

/* Over such keys. */
FERRY_DECLARE_KERNEL(ferry_csr_find_columns, (ferry_index, cols), POSITIONS_IN(keys),
                     (FERRY_OUT(int32_t), columns));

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
