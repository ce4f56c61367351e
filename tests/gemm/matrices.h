/* Matrices of small whole numbers, on the host and the device. Any order of their sums is exact. */
#ifndef TESTS_GEMM_MATRICES_H
#define TESTS_GEMM_MATRICES_H

#include "support/cases.h"

#include <ferry/type.h>

extern ferry_queue *queue;

/* Its allocation ends with its last element. All that is not an element is NaN. */
typedef struct {
    ferry_type type;
    ferry_index lead, stride, count;
    bool is_transposed;
    double *host;
    char *device;
} matrix;

void *start_of(const matrix *m);

typedef struct {
    ferry_type type;
    ferry_index m, n, k;
    double alpha, beta;
    matrix a, b, c;
} product;

/* The two lowest bits of `transposes` are for A and B. */
product new_product(ferry_type type, ferry_index m, ferry_index n, ferry_index k, int transposes,
                    uint64_t *seed);

/* Checks C against the triple loop, and frees all three. */
void finish_product(product *p);

bool is_emulated(void);

#endif
