#ifndef TESTS_SPARSE_BLOCKS_H
#define TESTS_SPARSE_BLOCKS_H

#include "trial.h"

/* Multiplies random vectors, and checks each result and the memory around them. */
void check_block_product(const trial *t, ferry_index vectors, ferry_storage_order order,
                         uint64_t *seed);

#endif
