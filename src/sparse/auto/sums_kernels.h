/* The typed kernels that finish rows from sums of their parts. */
#ifndef FERRY_SPARSE_AUTO_SUMS_KERNELS_H
#define FERRY_SPARSE_AUTO_SUMS_KERNELS_H

#include "sparse/auto/terms.h"

/* A team to each piece of a product with several vectors. That of a row's first piece works. */
#define ADD_PIECES(T)                                                                            \
    (FERRY_IN(piece), pieces), (FERRY_IN(T), sums), (spmv_factors, factors), (int32_t, vectors), \
        (FERRY_INOUT(T), y), (ferry_index, y_stride)
DECLARE_TYPED_KERNEL(ferry_spmm_add_pieces, ADD_PIECES);

/* `sums` has a packed block of y's size for each panel. A team takes FOLD_WIDTH elements, and needs
 * scratch for a sum from each lane. */
enum { FOLD_WIDTH = 8 };
#define FOLD_PANELS(T)                                                                        \
    (ferry_index, panels), (ferry_index, rows), (FERRY_IN(T), sums), (spmv_factors, factors), \
        (int32_t, vectors), (FERRY_INOUT(T), y), (ferry_index, y_stride)
DECLARE_TYPED_KERNEL(ferry_spmv_fold_panels, FOLD_PANELS);

/* Over rows and vectors: row i of y is updated with row `sources[i]` of `from`. */
#define PICK_ROWS(T)                                                               \
    (FERRY_IN(int32_t), sources), (FERRY_IN(T), from), (ferry_index, from_stride), \
        (spmv_factors, factors), (FERRY_INOUT(T), y), (ferry_index, y_stride)
DECLARE_TYPED_KERNEL(ferry_spmv_pick_rows, PICK_ROWS);

/* The same for one vector, over rows. */
#define PICK_ELEMENTS(T) \
    (FERRY_IN(int32_t), sources), (FERRY_IN(T), from), (spmv_factors, factors), (FERRY_INOUT(T), y)
DECLARE_TYPED_KERNEL(ferry_spmv_pick_elements, PICK_ELEMENTS);

#endif
