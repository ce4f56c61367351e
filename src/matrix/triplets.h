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
    bool is_pattern;             /* every value is 1, and none is stored */
    bool keeps_positions;        /* through assembly; only with a symmetry */
    int32_t *row_of, *column_of; /* from 0 */
    double *values;              /* as in a ferry_matrix */
    ferry_index count, capacity;
} ferry_triplets;

/* The mirror images of a skew pattern are -1, so its values have to be stored. */
static inline bool ferry_has_only_ones(bool is_pattern, ferry_symmetry symmetry)
{
    return is_pattern && symmetry != FERRY_SKEW_SYMMETRIC;
}

/* Stores the value of the i-th entry, or of its mirror image, as the `place`-th of `values`.
 * Not for a pattern. */
static inline void ferry_store_value(const ferry_triplets *triplets, ferry_index i, bool is_image,
                                     double *values, int64_t place)
{
    bool negates = is_image & (triplets->symmetry == FERRY_SKEW_SYMMETRIC);
    bool conjugates = is_image & (triplets->symmetry == FERRY_HERMITIAN);
    if (triplets->is_complex) {
        double real = triplets->values[2 * i], imaginary = triplets->values[2 * i + 1];
        values[2 * place] = negates ? -real : real;
        values[2 * place + 1] = negates || conjugates ? -imaginary : imaginary;
    } else {
        values[place] = negates ? -triplets->values[i] : triplets->values[i];
    }
}

static inline bool ferry_has_image(const ferry_triplets *triplets, ferry_index i)
{
    return triplets->symmetry != FERRY_GENERAL && triplets->row_of[i] != triplets->column_of[i];
}

/* The most memory that holding and assembling `count` triplets takes at one time. */
double ferry_triplets_peak_bytes(const ferry_triplets *triplets, ferry_index count);

/* Makes room for `needed` triplets, and to spare in proportion, though not beyond `most`. */
ferry_status ferry_triplets_reserve(ferry_triplets *triplets, ferry_index needed, ferry_index most);

/* Copies all of `from` into room that `to` has at `place`. */
void ferry_triplets_copy(const ferry_triplets *to, ferry_index place, const ferry_triplets *from);

/* Appends the entries and mirror images of `from` that fall in the rows of `to`, which is general
 * and starts at `first_row`. Fails if `to` has no room for them. */
bool ferry_triplets_pick(ferry_triplets *to, ferry_index first_row, const ferry_triplets *from);

/* Mirrors and sorts the entries, and sums duplicates in the order given, with the same result on
 * any number of threads. To keep the peak low, the triplets are freed on the way, or only their
 * values if they keep their positions. */
ferry_status ferry_triplets_assemble(ferry_triplets *triplets, ferry_matrix *matrix);

void ferry_triplets_free(ferry_triplets *triplets);

#endif
