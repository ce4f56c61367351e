/* A mesh whose nodes are numbered at random misses the caches at every entry. In a better order, it
 * is worth permuting x before each product, and y after it. */
#ifndef FERRY_SPARSE_AUTO_REORDERING_H
#define FERRY_SPARSE_AUTO_REORDERING_H

#include "sparse/auto/panel.h"

typedef struct {
    int32_t *order;  /* the row at each place */
    int32_t *places; /* of each row */
} reordering;

/* For a square matrix. If it finds an order that pays, sets `found`, and the rows, spans and
 * columns of `whole`. The columns are then the caller's to release. */
ferry_status ferry_try_reordering(ferry_spmv_plan *plan, reordering *found, panel *whole);

#endif
