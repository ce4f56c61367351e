/* A square sparse matrix in compressed rows. */
#ifndef MATRIX_H
#define MATRIX_H

#include <ferry/ferry.h>

typedef struct {
    ferry_index rows;
    ferry_index *offsets; /* row i has the entries from offsets[i] up to offsets[i + 1] */
    int32_t *columns;
    double *values;
} matrix;

#endif
