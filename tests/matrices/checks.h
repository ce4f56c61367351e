/* What the tests of matrices share. */
#ifndef TESTS_MATRICES_CHECKS_H
#define TESTS_MATRICES_CHECKS_H

#include "matrix/matrix.h"
#include "support/cases.h"

#define NO_LIMIT SIZE_MAX
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Offsets run from 0 to the entry count, and columns are in range and strictly ascend. */
void assert_well_formed(const ferry_matrix *matrix);

void assert_same_matrix(const ferry_matrix *first, const ferry_matrix *second);

/* The value stored at (row, column), or NULL. */
const double *find_entry(const ferry_matrix *matrix, ferry_index row, ferry_index column);

ferry_status try_matrix(const char *source, const char *format, size_t limit, ferry_matrix *matrix);
ferry_status try_part(const char *source, int part, int parts, size_t limit, ferry_matrix *matrix);

/* Reads a file that must be good. */
ferry_matrix read_matrix(const char *path);
ferry_matrix read_matrix_text(const char *text);

/* `wanted` is the size, then each stored entry as "row,column=value", counted from 1. */
void assert_file_lists(const char *path, const char *wanted);

/* Puts a position on the one side of the diagonal that its pair may have, which varies. */
static inline void choose_side(int *row, int *column)
{
    if ((*row > *column) == ((*row + *column) % 3 == 0)) {
        int other = *row;
        *row = *column;
        *column = other;
    }
}

uint64_t bits_of(double value);

#endif
