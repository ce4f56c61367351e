/* Where the parts of a matrix begin. Each part finds its own two ends, and its neighbours find the
 * same. A matrix without entries is split by rows. */
#ifndef FERRY_MATRIX_SPLIT_H
#define FERRY_MATRIX_SPLIT_H

#include "matrix/matrix.h"

/* How much of `total` lies before part `number` of `count` even ones. */
static inline int64_t ferry_before_part(int64_t total, int number, int count)
{
    return total / count * number + total % count * number / count;
}

/* Whether a row that starts at the entry `offset` lies in part `number` or a later one. The row
 * `whole->rows` lies in part `count`. */
static inline bool ferry_reaches_part(const ferry_matrix *whole, ferry_index row, int64_t offset,
                                      int number, int count)
{
    if (number == count || whole->entries == 0)
        return row >= ferry_before_part(whole->rows, number, count);
    return offset >= ferry_before_part(whole->entries, number, count);
}

/* The sizes of an average part, which are all that a header tells. */
ferry_matrix ferry_average_part(ferry_matrix whole, int count);

/* The entries in each run of 2^shift rows, from `first_row` up to `end_row`. */
typedef struct {
    ferry_index first_row, end_row;
    int shift;
    int64_t *counts;
} ferry_row_histogram;

static inline void ferry_count_entry(const ferry_row_histogram *histogram, ferry_index row)
{
    if (row >= histogram->first_row && row < histogram->end_row)
        histogram->counts[(row - histogram->first_row) >> histogram->shift]++;
}

/* Calls ferry_count_entry for every entry of a matrix. */
typedef ferry_status ferry_entry_counter(void *context, const ferry_row_histogram *histogram);

/* For entries that come in any order. Given `all_rows`, sets the part's first row and the numbers
 * of its own rows and entries. They are counted once, and again for an end that falls among
 * dense rows. */
ferry_status ferry_split_by_counting(ferry_entry_counter *count_entries, void *context,
                                     ferry_matrix_part *part);

#endif
