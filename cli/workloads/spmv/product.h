/* One problem on one device with one strategy. */
#ifndef CLI_SPMV_PRODUCT_H
#define CLI_SPMV_PRODUCT_H

#include "harness.h"
#include "problem.h"

memory_need spmv_memory_need(const spmv_problem *problem);

/* Measures and reports the product. If `*output_path` is not NULL and the result is right, y is
 * written there and `*output_path` becomes NULL. */
ferry_status spmv_run_product(harness *h, const target *on, const spmv_problem *problem,
                              const char *strategy, const char **output_path);

#endif
