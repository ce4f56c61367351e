/* A sparse matrix in host memory, in compressed rows. */
#ifndef FERRY_SPARSE_CSR_H
#define FERRY_SPARSE_CSR_H

#include <ferry/status.h>

/* Columns ascend within a row and never repeat. Neither dimension exceeds INT32_MAX. */
typedef struct ferry_csr {
    ferry_index rows, cols, entries;
    int64_t *row_offsets; /* rows + 1 */
    int32_t *columns;
    double *values;
} ferry_csr;

/* Frees the arrays and zeroes the struct. */
void ferry_csr_free(ferry_csr *matrix);

#endif
