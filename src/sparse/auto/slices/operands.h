/* A panel of slices, as its typed kernels hand it around. */
#ifndef FERRY_SPARSE_AUTO_SLICES_OPERANDS_H
#define FERRY_SPARSE_AUTO_SLICES_OPERANDS_H

#include "sparse/auto/operands.h"
#include "sparse/auto/slices/product_kernels.h"

typedef struct {
    FERRY_GLOBAL const uint64_t *records;
    FERRY_GLOBAL const uint16_t *indices;
    FERRY_GLOBAL const scalar *values;
} sliced_panel;

#endif
