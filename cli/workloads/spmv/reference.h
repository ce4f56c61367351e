/* Checking a product on the host, by plain loops on all its threads. */
#ifndef CLI_SPMV_REFERENCE_H
#define CLI_SPMV_REFERENCE_H

#include "harness/ranks/transport.h"
#include "sums.h"

#include <ferry/sparse.h>

/* The two arguments that sums.h takes for an array. */
#define AS_NUMBERS(array) (void *)(array), (void *)(array)

typedef struct {
    array_run x;
    ferry_index vectors;
    spmv_steps x_steps, y_steps;
} spmv_block;

/* Fills in the sum for each element of y. */
void spmv_sum_on_host(spmv_rules rules, ferry_operation operation, const ferry_csr *a,
                      spmv_block block, spmv_sum *sums);

/* `old_y` is the y that the product starts from. */
void spmv_poison_on_host(spmv_rules rules, ferry_index count, const spmv_sum *sums,
                         const void *old_y, void *y);

/* The lowest wrong index, or INT64_MAX. */
int64_t spmv_find_wrong_on_host(spmv_rules rules, ferry_index count, const spmv_sum *sums,
                                const void *old_y, const void *y);

#endif
