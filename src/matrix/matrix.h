/* What the code that builds a ferry_matrix shares. After a failure, ferry_matrix_free cleans up. */
#ifndef FERRY_MATRIX_MATRIX_H
#define FERRY_MATRIX_MATRIX_H

#include <ferry/matrix.h>

/* One of `count` runs of rows that hold about as many entries each. It may have no rows. */
typedef struct {
    int number, count;
    ferry_matrix own; /* its offsets start at 0, and its columns are those of the whole matrix */
    ferry_index first_row, all_rows;
} ferry_matrix_part;

/* The doubles in one value. */
static inline int ferry_value_parts(bool is_complex)
{
    return is_complex ? 2 : 1;
}

/* The first row that starts at or after the entry at `place`; `rows` if none does. */
ferry_index ferry_first_row_from(const ferry_matrix *matrix, int64_t place);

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

/* Applies the caller's check, or else the limit. `sizes` is NULL while they are unknown. */
ferry_status ferry_check_matrix_memory(const ferry_matrix_read_options *options, double bytes,
                                       const ferry_matrix *sizes);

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
