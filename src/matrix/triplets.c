#include "matrix/triplets.h"

#include "matrix/build.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 4096, LONGEST_INSERTION_SORT = 32 };

typedef struct {
    int32_t *columns;
    double *values;
} entry_arrays;

double ferry_triplets_peak_bytes(const ferry_triplets *triplets, ferry_index count)
{
    double entries = (double)count * (triplets->symmetry == FERRY_GENERAL ? 1 : 2);
    return (double)count * sizeof(ferry_triplet) +
           ferry_matrix_bytes((double)triplets->rows, entries);
}

ferry_status ferry_triplets_grow(ferry_triplets *triplets, ferry_index most)
{
    ferry_index capacity = triplets->capacity ? 2 * triplets->capacity : FIRST_CAPACITY;
    if (capacity > most)
        capacity = most;
    ferry_triplet *items = ferry_resize_array(triplets->items, capacity, sizeof *items);
    if (!items)
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory for %lld entries",
                          (long long)capacity);
    triplets->items = items;
    triplets->capacity = capacity;
    return FERRY_OK;
}

void ferry_triplets_free(ferry_triplets *triplets)
{
    free(triplets->items);
    triplets->items = NULL;
    triplets->count = triplets->capacity = 0;
}

static bool has_mirror_image(const ferry_triplets *triplets, ferry_triplet entry)
{
    return triplets->symmetry != FERRY_GENERAL && entry.row != entry.column;
}

/* A stable counting sort: input ordered by row or by column leaves every row ordered. */
static ferry_status distribute_to_rows(const ferry_triplets *triplets, ferry_matrix *matrix)
{
    FERRY_TRY(ferry_matrix_allocate_rows(matrix, triplets->rows, triplets->cols));
    int64_t *offsets = matrix->row_offsets;
    for (ferry_index i = 0; i < triplets->count; i++) {
        ferry_triplet entry = triplets->items[i];
        offsets[entry.row + 1]++;
        if (has_mirror_image(triplets, entry))
            offsets[entry.column + 1]++;
    }
    ferry_matrix_sum_lengths(matrix);
    FERRY_TRY(ferry_matrix_allocate_entries(matrix));

    bool skew = triplets->symmetry == FERRY_SKEW_SYMMETRIC;
    for (ferry_index i = 0; i < triplets->count; i++) {
        ferry_triplet entry = triplets->items[i];
        int64_t place = offsets[entry.row]++;
        matrix->columns[place] = entry.column;
        matrix->values[place] = entry.value;
        if (has_mirror_image(triplets, entry)) {
            place = offsets[entry.column]++;
            matrix->columns[place] = entry.row;
            matrix->values[place] = skew ? -entry.value : entry.value;
        }
    }
    /* Each offset has advanced to the start of the next row. */
    memmove(offsets + 1, offsets, (size_t)matrix->rows * sizeof *offsets);
    offsets[0] = 0;
    return FERRY_OK;
}

static void insertion_sort(entry_arrays row, int64_t length)
{
    for (int64_t i = 1; i < length; i++) {
        int32_t column = row.columns[i];
        double value = row.values[i];
        int64_t place = i;
        for (; place > 0 && row.columns[place - 1] > column; place--) {
            row.columns[place] = row.columns[place - 1];
            row.values[place] = row.values[place - 1];
        }
        row.columns[place] = column;
        row.values[place] = value;
    }
}

/* Stable, so that duplicates and their mirror images are summed in the same order. The scratch
 * holds half a row. */
static void merge_sort(entry_arrays row, int64_t length, entry_arrays scratch)
{
    if (length <= LONGEST_INSERTION_SORT) {
        insertion_sort(row, length);
        return;
    }
    int64_t half = length / 2;
    merge_sort(row, half, scratch);
    merge_sort((entry_arrays){row.columns + half, row.values + half}, length - half, scratch);
    if (row.columns[half - 1] <= row.columns[half])
        return;
    memcpy(scratch.columns, row.columns, (size_t)half * sizeof *row.columns);
    memcpy(scratch.values, row.values, (size_t)half * sizeof *row.values);
    for (int64_t left = 0, right = half, place = 0; left < half; place++) {
        if (right < length && row.columns[right] < scratch.columns[left]) {
            row.columns[place] = row.columns[right];
            row.values[place] = row.values[right++];
        } else {
            row.columns[place] = scratch.columns[left];
            row.values[place] = scratch.values[left++];
        }
    }
}

static ferry_status sort_rows(ferry_matrix *matrix)
{
    const int64_t *offsets = matrix->row_offsets;
    int64_t longest = 0;
    for (ferry_index row = 0; row < matrix->rows; row++)
        if (offsets[row + 1] - offsets[row] > longest)
            longest = offsets[row + 1] - offsets[row];

    size_t room = (size_t)longest / 2 + 1;
    entry_arrays scratch = {malloc(room * sizeof(int32_t)), malloc(room * sizeof(double))};
    bool allocated = scratch.columns && scratch.values;
    for (ferry_index row = 0; allocated && row < matrix->rows; row++)
        merge_sort((entry_arrays){matrix->columns + offsets[row], matrix->values + offsets[row]},
                   offsets[row + 1] - offsets[row], scratch);
    free(scratch.columns);
    free(scratch.values);
    if (!allocated)
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory for sorting a row of %lld entries",
                          (long long)longest);
    return FERRY_OK;
}

static void sum_duplicates(ferry_matrix *matrix)
{
    int64_t kept = 0, next = 0;
    for (ferry_index row = 0; row < matrix->rows; row++) {
        int32_t previous_column = -1;
        for (int64_t end = matrix->row_offsets[row + 1]; next < end; next++) {
            if (matrix->columns[next] == previous_column) {
                matrix->values[kept - 1] += matrix->values[next];
            } else {
                previous_column = matrix->columns[kept] = matrix->columns[next];
                matrix->values[kept++] = matrix->values[next];
            }
        }
        matrix->row_offsets[row + 1] = kept;
    }
    ferry_matrix_trim(matrix);
}

ferry_status ferry_triplets_assemble(ferry_triplets *triplets, ferry_matrix *matrix)
{
    ferry_status status = distribute_to_rows(triplets, matrix);
    ferry_triplets_free(triplets);
    if (status == FERRY_OK)
        status = sort_rows(matrix);
    if (status == FERRY_OK)
        sum_duplicates(matrix);
    else
        ferry_matrix_free(matrix);
    return status;
}
