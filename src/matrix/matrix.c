#include "matrix/matrix.h"

#include <omp.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE_BYTES = 2 << 20, FIRST_CAPACITY = 1024, LEAST_PARALLEL_ENTRIES = 1 << 15 };

void *ferry_resize_array(void *old, ferry_index count, size_t element_bytes)
{
    size_t length = count ? (size_t)count : 1;
    char *array = reallocarray(old, length, element_bytes);
    /* Faulting in small pages costs more than filling them. The advice covers the first page too:
     * splitting the mapping would make the next resize a copy. */
    if (array && length * element_bytes >= 2 * HUGE_PAGE_BYTES) {
        size_t lead = (uintptr_t)array % (size_t)sysconf(_SC_PAGESIZE);
        madvise(array - lead, lead + length * element_bytes, MADV_HUGEPAGE);
    }
    return array;
}

static void *shrink_array(void *array, ferry_index count, size_t element_bytes)
{
    void *smaller = ferry_resize_array(array, count, element_bytes);
    return smaller ? smaller : array;
}

ferry_status ferry_list_reserve(ferry_list *list, ferry_index needed, ferry_index most)
{
    if (list->items && needed <= list->capacity)
        return FERRY_OK;
    ferry_index capacity = 2 * list->capacity + FIRST_CAPACITY;
    if (capacity > most)
        capacity = most;
    if (capacity < needed)
        capacity = needed;
    void *items = ferry_resize_array(list->items, capacity, list->item_bytes);
    if (!items)
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory for %lld numbers",
                          (long long)capacity);
    list->items = items;
    list->capacity = capacity;
    return FERRY_OK;
}

static size_t value_bytes(const ferry_matrix *matrix)
{
    return (size_t)ferry_value_parts(matrix->is_complex) * sizeof *matrix->values;
}

int ferry_threads_for(ferry_index entries)
{
    return entries < LEAST_PARALLEL_ENTRIES ? 1 : omp_get_max_threads();
}

double ferry_matrix_bytes(double rows, double entries)
{
    return (rows + 1) * sizeof(int64_t) + entries * (sizeof(int32_t) + sizeof(double));
}

ferry_status ferry_check_matrix_memory(const ferry_matrix_read_options *options, double bytes,
                                       const ferry_matrix *sizes)
{
    if (options->check_memory)
        return options->check_memory(options->context, bytes, sizes);
    if (bytes <= (double)options->memory_limit)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_MEMORY,
                      "the matrix needs %.0f bytes of memory, and the limit is %zu bytes", bytes,
                      options->memory_limit);
}

ferry_status ferry_matrix_allocate_rows(ferry_matrix *matrix, ferry_index rows, ferry_index cols)
{
    *matrix = (ferry_matrix){.rows = rows, .cols = cols};
    matrix->row_offsets = calloc((size_t)rows + 1, sizeof *matrix->row_offsets);
    if (!matrix->row_offsets)
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory for %lld rows", (long long)rows);
    return FERRY_OK;
}

void ferry_matrix_sum_lengths(ferry_matrix *matrix)
{
    for (ferry_index row = 0; row < matrix->rows; row++)
        matrix->row_offsets[row + 1] += matrix->row_offsets[row];
}

ferry_status ferry_matrix_allocate_entries(ferry_matrix *matrix)
{
    matrix->entries = matrix->row_offsets[matrix->rows];
    matrix->columns = ferry_resize_array(NULL, matrix->entries, sizeof *matrix->columns);
    matrix->values = ferry_resize_array(NULL, matrix->entries, value_bytes(matrix));
    if (!matrix->columns || !matrix->values)
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory for %lld entries",
                          (long long)matrix->entries);
    return FERRY_OK;
}

void ferry_matrix_trim(ferry_matrix *matrix)
{
    matrix->entries = matrix->row_offsets[matrix->rows];
    matrix->columns = shrink_array(matrix->columns, matrix->entries, sizeof *matrix->columns);
    matrix->values = shrink_array(matrix->values, matrix->entries, value_bytes(matrix));
}

ferry_index ferry_first_row_from(const ferry_matrix *matrix, int64_t place)
{
    ferry_index low = 0, high = matrix->rows;
    while (low < high) {
        ferry_index middle = (low + high) / 2;
        if (matrix->row_offsets[middle] < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

ferry_csr ferry_matrix_csr(const ferry_matrix *matrix)
{
    if (!matrix)
        return (ferry_csr){0};
    return (ferry_csr){.rows = matrix->rows,
                       .cols = matrix->cols,
                       .entries = matrix->entries,
                       .offset_type = FERRY_I64,
                       .value_type = matrix->is_complex ? FERRY_C64 : FERRY_F64,
                       .offsets = matrix->row_offsets,
                       .columns = matrix->columns,
                       .values = matrix->values};
}

void ferry_matrix_free(ferry_matrix *matrix)
{
    if (!matrix)
        return;
    free(matrix->row_offsets);
    free(matrix->columns);
    free(matrix->values);
    free(matrix->x);
    *matrix = (ferry_matrix){0};
}
