/* Whether x stays in the cache while a product runs. */
#ifndef FERRY_SPARSE_AUTO_LOCALITY_H
#define FERRY_SPARSE_AUTO_LOCALITY_H

#include "sparse/plan.h"

enum { MAX_PANELS = 16 };

/* Into how many ranges of columns to cut the matrix, so that each finds its part of x there. */
ferry_status ferry_count_panels(ferry_spmv_plan *plan, int *count);

/* Long rows that are scattered over all columns miss a GPU's first cache at every entry. They gain
 * from narrow panels, which are stacked as the rows of one. Gives 1 for other matrices. */
ferry_status ferry_count_stacked_panels(ferry_spmv_plan *plan, ferry_index *count);

/* The share of entries that need a cache line of x which no entry near them does. Gives 0 where x
 * is small or rows are short, since nothing could be gained. */
ferry_status ferry_measure_scatter(ferry_spmv_plan *plan, double *share);

#endif
