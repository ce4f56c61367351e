/* Entries in any order, and their assembly into compressed rows. */
#ifndef FERRY_MATRIX_TRIPLETS_H
#define FERRY_MATRIX_TRIPLETS_H

#include "matrix/matrix.h"

typedef enum {
    FERRY_GENERAL,
    FERRY_SYMMETRIC,
    FERRY_SKEW_SYMMETRIC,
    FERRY_HERMITIAN
} ferry_symmetry;

/* Unless the symmetry is general, an entry off the diagonal also stands for its mirror image. */
typedef struct {
    ferry_index rows, cols;
    ferry_symmetry symmetry;
    bool is_complex;
    int32_t *row_of, *column_of; /* from 0 */
    double *values;              /* as in a ferry_matrix */
    ferry_index count, capacity;
} ferry_triplets;

/* The most memory that holding and assembling `count` triplets takes at one time. */
double ferry_triplets_peak_bytes(const ferry_triplets *triplets, ferry_index count);

/* Makes room for `needed` triplets, and to spare in proportion, though not beyond `most`. */
ferry_status ferry_triplets_reserve(ferry_triplets *triplets, ferry_index needed, ferry_index most);

/* Copies all of `from` into room that `to` has at `place`. */
void ferry_triplets_copy(const ferry_triplets *to, ferry_index place, const ferry_triplets *from);

/* Mirrors and sorts the entries, and sums duplicates in the order given, with the same result on
 * any number of threads. The triplets are freed on the way, to keep the peak low. */
ferry_status ferry_triplets_assemble(ferry_triplets *triplets, ferry_matrix *matrix);

void ferry_triplets_free(ferry_triplets *triplets);

#endif
