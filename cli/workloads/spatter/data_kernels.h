/* The untimed kernels, which fill buffers and inspect a sparse destination. */
#ifndef CLI_SPATTER_DATA_KERNELS_H
#define CLI_SPATTER_DATA_KERNELS_H

#include "layout.h"

/* Team t fills the t-th `share` words, so that a CPU thread is the first to touch the pages that
 * it will use. The words are a source's, or poison. */
FERRY_DECLARE_KERNEL(spatter_fill, (ferry_index, length), (ferry_index, share), (int32_t, poisons),
                     (FERRY_OUT(uint64_t), words));

/* Over (iterations, entries): marks each cell that holds a word sent to it as accepted, and each
 * that should have been written and was not as missed. */
FERRY_DECLARE_KERNEL(spatter_mark_cells, (spatter_layout, layout), (int32_t, reads_sparse),
                     (FERRY_IN(int64_t), read_pattern), (FERRY_IN(int64_t), write_pattern),
                     (FERRY_IN(int64_t), inner), (FERRY_INOUT(uint64_t), cells));

/* Over the cells: the first that is neither accepted nor untouched, or INT64_MAX. */
FERRY_DECLARE_KERNEL(spatter_find_wrong_cell, (FERRY_IN(uint64_t), cells),
                     (FERRY_RESULT(int64_t), first_wrong));

#endif
