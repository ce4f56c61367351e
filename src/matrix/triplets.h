/* Entries in any order, and their assembly into compressed rows. */
#ifndef FERRY_MATRIX_TRIPLETS_H
#define FERRY_MATRIX_TRIPLETS_H

#include "matrix/matrix.h"

typedef enum { FERRY_GENERAL, FERRY_SYMMETRIC, FERRY_SKEW_SYMMETRIC } ferry_symmetry;

typedef struct {
    int32_t row, column; /* from 0 */
    double value;
} ferry_triplet;

/* Unless the symmetry is general, an entry off the diagonal also stands for its mirror image. */
typedef struct {
    ferry_index rows, cols;
    ferry_symmetry symmetry;
    ferry_triplet *items;
    ferry_index count, capacity;
} ferry_triplets;

/* The most memory that holding and assembling `count` triplets takes at one time. */
double ferry_triplets_peak_bytes(const ferry_triplets *triplets, ferry_index count);

/* Makes room for more triplets, in proportion to those held and for at most `most` in all. */
ferry_status ferry_triplets_grow(ferry_triplets *triplets, ferry_index most);

/* Mirrors and sorts the entries, and sums duplicates in the order given. The triplets are freed
 * on the way, to keep the peak low. */
ferry_status ferry_triplets_assemble(ferry_triplets *triplets, ferry_matrix *matrix);

void ferry_triplets_free(ferry_triplets *triplets);

#endif
