/* A product whose rows are shared among several ranks. */
#ifndef CLI_SPMV_SHARED_PRODUCT_H
#define CLI_SPMV_SHARED_PRODUCT_H

#include "device_arrays.h"
#include "report.h"

/* Starts with the first two set, and the rest zero. */
typedef struct {
    spmv_device_arrays *arrays;
    const ferry_spmv_options *options;
    matrix_share *share;
    ferry_spmv_report plan; /* this rank's choice, with all ranks' bytes and their longest time */
} spmv_shared_product;

/* Fills in the row, which points into the product until that is freed. */
void spmv_measure_shared_product(harness *h, spmv_shared_product *product, spmv_row *row);
void spmv_free_shared_product(spmv_shared_product *product);

/* Rank 0 collects every rank's `host_y`, and writes them. */
ferry_status spmv_write_shared_y(const spmv_device_arrays *arrays, const char *path);

#endif
