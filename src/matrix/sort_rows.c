/* Brings rows with columns in any order to the form that a ferry_matrix promises. */
#include "matrix/matrix.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_INSERTION_SORT = 32 };

typedef struct {
    int32_t *columns;
    double *values;
    bool is_complex;
} entry_arrays;

static entry_arrays from_entry(entry_arrays all, int64_t first)
{
    return (entry_arrays){all.columns + first,
                          all.values + ferry_value_parts(all.is_complex) * first, all.is_complex};
}

static inline void copy_entry(entry_arrays to, int64_t place, entry_arrays from, int64_t source)
{
    to.columns[place] = from.columns[source];
    if (to.is_complex)
        memmove(&to.values[2 * place], &from.values[2 * source], 2 * sizeof(double));
    else
        to.values[place] = from.values[source];
}

static void insertion_sort(entry_arrays row, int64_t length)
{
    int32_t column;
    double value[2] = {0};
    entry_arrays held = {&column, value, row.is_complex};
    for (int64_t i = 1; i < length; i++) {
        copy_entry(held, 0, row, i);
        int64_t place = i;
        for (; place > 0 && row.columns[place - 1] > column; place--)
            copy_entry(row, place, row, place - 1);
        copy_entry(row, place, held, 0);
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
    merge_sort(from_entry(row, half), length - half, scratch);
    if (row.columns[half - 1] <= row.columns[half])
        return;
    for (int64_t i = 0; i < half; i++)
        copy_entry(scratch, i, row, i);
    for (int64_t left = 0, right = half, place = 0; left < half; place++) {
        if (right < length && row.columns[right] < scratch.columns[left])
            copy_entry(row, place, row, right++);
        else
            copy_entry(row, place, scratch, left++);
    }
}

/* Fails for lack of memory. */
static bool sort_row(entry_arrays row, int64_t length)
{
    if (length <= LONGEST_INSERTION_SORT) {
        insertion_sort(row, length);
        return true;
    }
    size_t half = (size_t)length / 2, parts = (size_t)ferry_value_parts(row.is_complex);
    double *values = malloc(half * (parts * sizeof(double) + sizeof(int32_t)));
    if (!values)
        return false;
    merge_sort(row, length,
               (entry_arrays){(int32_t *)(values + half * parts), values, row.is_complex});
    free(values);
    return true;
}

static bool ascends(const int32_t *columns, int64_t length)
{
    for (int64_t i = 1; i < length; i++)
        if (columns[i - 1] >= columns[i])
            return false;
    return true;
}

static void sum_duplicates(ferry_matrix *matrix, entry_arrays all)
{
    int parts = ferry_value_parts(matrix->is_complex);
    int64_t kept = 0, next = 0;
    for (ferry_index row = 0; row < matrix->rows; row++) {
        int64_t first = kept;
        for (int64_t end = matrix->row_offsets[row + 1]; next < end; next++) {
            if (kept > first && all.columns[next] == all.columns[kept - 1])
                for (int part = 0; part < parts; part++)
                    all.values[parts * (kept - 1) + part] += all.values[parts * next + part];
            else
                copy_entry(all, kept++, all, next);
        }
        matrix->row_offsets[row + 1] = kept;
    }
}

ferry_status ferry_matrix_sort_rows(ferry_matrix *matrix)
{
    const int64_t *offsets = matrix->row_offsets;
    entry_arrays all = {matrix->columns, matrix->values, matrix->is_complex};
    bool failed = false, has_duplicates = false;
#pragma omp parallel for schedule(guided, 256) reduction(||                        \
                                                         : failed, has_duplicates) \
    num_threads(ferry_threads_for(offsets[matrix->rows]))
    for (ferry_index i = 0; i < matrix->rows; i++) {
        int64_t length = offsets[i + 1] - offsets[i];
        if (length < 2 || ascends(all.columns + offsets[i], length))
            continue;
        failed |= !sort_row(from_entry(all, offsets[i]), length);
        has_duplicates |= !ascends(all.columns + offsets[i], length);
    }
    if (failed)
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory for sorting a row");
    if (has_duplicates)
        sum_duplicates(matrix, all);
    ferry_matrix_trim(matrix);
    return FERRY_OK;
}
