#include "checks.h"

#include <stdio.h>
#include <string.h>

void assert_well_formed(const ferry_matrix *matrix)
{
    const int64_t *offsets = matrix->row_offsets;
    assert_int_equal(offsets[0], 0);
    assert_int_equal(offsets[matrix->rows], matrix->entries);
    for (ferry_index row = 0; row < matrix->rows; row++) {
        assert_true(offsets[row] <= offsets[row + 1]);
        int32_t previous = -1;
        for (int64_t i = offsets[row]; i < offsets[row + 1]; i++) {
            assert_true(previous < matrix->columns[i] && matrix->columns[i] < matrix->cols);
            previous = matrix->columns[i];
        }
    }
}

void assert_same_matrix(const ferry_matrix *first, const ferry_matrix *second)
{
    assert_int_equal(first->rows, second->rows);
    assert_int_equal(first->cols, second->cols);
    assert_int_equal(first->entries, second->entries);
    assert_int_equal(first->is_complex, second->is_complex);
    size_t parts = first->is_complex ? 2 : 1;
    size_t rows = (size_t)first->rows, entries = (size_t)first->entries;
    assert_memory_equal(first->row_offsets, second->row_offsets, (rows + 1) * sizeof(int64_t));
    assert_memory_equal(first->columns, second->columns, entries * sizeof(int32_t));
    assert_memory_equal(first->values, second->values, parts * entries * sizeof(double));
}

const double *find_entry(const ferry_matrix *matrix, ferry_index row, ferry_index column)
{
    for (int64_t i = matrix->row_offsets[row]; i < matrix->row_offsets[row + 1]; i++)
        if (matrix->columns[i] == column)
            return &matrix->values[matrix->is_complex ? 2 * i : i];
    return NULL;
}

ferry_status try_matrix(const char *source, const char *format, size_t limit, ferry_matrix *matrix)
{
    return ferry_matrix_read(source, &(ferry_matrix_read_options){format, .memory_limit = limit},
                             matrix);
}

ferry_status try_part(const char *source, int part, int parts, size_t limit, ferry_matrix *matrix)
{
    const ferry_matrix_read_options options = {.part = part, .parts = parts, .memory_limit = limit};
    return ferry_matrix_read(source, &options, matrix);
}

ferry_matrix read_matrix(const char *path)
{
    ferry_matrix matrix;
    assert_ok(try_matrix(path, NULL, NO_LIMIT, &matrix));
    assert_well_formed(&matrix);
    return matrix;
}

ferry_matrix read_matrix_text(const char *text)
{
    return read_matrix(write_temporary_text("matrix.mtx", text));
}

void assert_file_lists(const char *path, const char *wanted)
{
    ferry_matrix matrix = read_matrix(path);
    char listing[256] = "";
    FILE *stream = fmemopen(listing, sizeof listing, "w");
    fprintf(stream, "%dx%d", (int)matrix.rows, (int)matrix.cols);
    for (int row = 0; row < matrix.rows; row++) {
        for (int64_t i = matrix.row_offsets[row]; i < matrix.row_offsets[row + 1]; i++) {
            const double *value = &matrix.values[matrix.is_complex ? 2 * i : i];
            fprintf(stream, " %d,%d=%.17g", row + 1, matrix.columns[i] + 1, value[0]);
            if (matrix.is_complex)
                fprintf(stream, "%+.17gi", value[1]);
        }
    }
    fclose(stream);
    assert_string_equal(listing, wanted);
    ferry_matrix_free(&matrix);
}

uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}
