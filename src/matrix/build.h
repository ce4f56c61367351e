/* What the code that builds a ferry_matrix shares. After a failure, ferry_matrix_free cleans up. */
#ifndef FERRY_MATRIX_BUILD_H
#define FERRY_MATRIX_BUILD_H

#include "matrix/matrix.h"

/* realloc for arrays that may be huge or empty. NULL always means failure. */
void *ferry_resize_array(void *old, ferry_index count, size_t element_bytes);

/* An array that grows with what a file turns out to hold. */
typedef struct {
    size_t item_bytes;
    void *items;
    ferry_index count, capacity;
} ferry_list;

/* Makes room for `needed` items, and to spare in proportion, though not beyond `most`. */
ferry_status ferry_list_reserve(ferry_list *list, ferry_index needed, ferry_index most);

/* The size of a real matrix's arrays. In floating point, so that no header can make it overflow. */
double ferry_matrix_bytes(double rows, double entries);

/* Fails with FERRY_ERROR_MEMORY, naming both figures, unless `bytes` is within the limit. */
ferry_status ferry_check_matrix_memory(double bytes, size_t memory_limit);

/* The same, and then the limit's own check of a matrix that has sizes but no arrays yet. */
ferry_status ferry_admit_matrix(ferry_matrix_limit limit, double bytes, ferry_matrix outline);

/* Sets the dimensions, and allocates row offsets that are all zero. */
ferry_status ferry_matrix_allocate_rows(ferry_matrix *matrix, ferry_index rows, ferry_index cols);

/* Given the length of row i in row_offsets[i + 1], makes the offsets. */
void ferry_matrix_sum_lengths(ferry_matrix *matrix);

/* Allocates columns and values for row_offsets[rows] entries, and leaves them unset. */
ferry_status ferry_matrix_allocate_entries(ferry_matrix *matrix);

/* Gives back the room beyond row_offsets[rows] entries. */
void ferry_matrix_trim(ferry_matrix *matrix);

/* Sorts each row by column, sums duplicates in the order given, and trims. */
ferry_status ferry_matrix_sort_rows(ferry_matrix *matrix);

/* All of OpenMP's threads, or one if the work is not worth waking them. */
int ferry_threads_for(ferry_index entries);

#endif
