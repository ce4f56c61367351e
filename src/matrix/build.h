/* What the code that builds a ferry_matrix shares. After a failure, ferry_matrix_free cleans up. */
#ifndef FERRY_MATRIX_BUILD_H
#define FERRY_MATRIX_BUILD_H

#include "matrix/matrix.h"

/* realloc for arrays that may be huge or empty. NULL always means failure. */
void *ferry_resize_array(void *old, ferry_index count, size_t element_bytes);

/* The size of the three arrays. In floating point, so that no header can make it overflow. */
double ferry_matrix_bytes(double rows, double entries);

/* Fails with FERRY_ERROR_MEMORY, naming both figures, unless `bytes` is within the limit. */
ferry_status ferry_check_matrix_memory(double bytes, size_t memory_limit);

/* Sets the dimensions, and allocates row offsets that are all zero. */
ferry_status ferry_matrix_allocate_rows(ferry_matrix *matrix, ferry_index rows, ferry_index cols);

/* Given the length of row i in row_offsets[i + 1], makes the offsets. */
void ferry_matrix_sum_lengths(ferry_matrix *matrix);

/* Allocates columns and values for row_offsets[rows] entries, and leaves them unset. */
ferry_status ferry_matrix_allocate_entries(ferry_matrix *matrix);

/* Gives back the room beyond row_offsets[rows] entries. */
void ferry_matrix_trim(ferry_matrix *matrix);

#endif
