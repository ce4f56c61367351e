#include "scenarios.h"
#include "support/support.h"

#include <ferry/matrix.h>

#include <stdlib.h>
#include <string.h>

enum { LIMIT_BYTES = 1 << 28 };

static void note_matrix(const ferry_matrix *matrix)
{
    double sum = 0;
    for (ferry_index i = 0; i < matrix->rows; i++)
        for (int64_t k = matrix->row_offsets[i]; k < matrix->row_offsets[i + 1]; k++)
            sum += matrix->values[k] * (double)(3 * i + matrix->columns[k] + 1);
    note("%ld by %ld with %ld entries, %a", (long)matrix->rows, (long)matrix->cols,
         (long)matrix->entries, sum);
}

static void play_generated_matrix(const fixture *on)
{
    ferry_matrix matrix;
    STEP(ferry_matrix_read(on->detail, &(ferry_matrix_read_options){.memory_limit = LIMIT_BYTES},
                           &matrix));
    note_matrix(&matrix);
    ferry_matrix_free(&matrix);
}

static void play_matrix_file(const fixture *on)
{
    int64_t offsets[] = {0, 2, 2, 4};
    int32_t columns[] = {0, 2, 1, 2};
    double values[] = {1.5, -2, 0.25, 8};
    ferry_matrix written = {3, 3, 4, offsets, columns, .values = values}, read;
    const char *path = temporary_path(on->detail);
    STEP(ferry_matrix_write(path, NULL, &written));
    STEP(ferry_matrix_read(path, &(ferry_matrix_read_options){.memory_limit = LIMIT_BYTES}, &read));
    EXPECT(read.rows == 3 && read.cols == 3 && read.entries == 4);
    EXPECT(memcmp(read.row_offsets, offsets, sizeof offsets) == 0);
    for (int k = 0; k < 4; k++)
        EXPECT(read.columns[k] == columns[k] && read.values[k] == values[k]);
    note("%s", read.x ? "with x" : "without x");
    ferry_matrix_free(&read);
}

static void play_vector_file(const fixture *on)
{
    int32_t values[] = {3, -1, 4};
    ferry_vector read;
    const char *path = temporary_path(on->detail);
    STEP(ferry_vector_write(path, &(ferry_vector){FERRY_I32, 3, values}));
    STEP((read = (ferry_vector){FERRY_I32, -1, NULL}, ferry_vector_read(path, LIMIT_BYTES, &read)));
    EXPECT(read.count == 3 && memcmp(read.values, values, sizeof values) == 0);
    free(read.values);
}

const scenario matrix_file = {"the matrix file", play_matrix_file, false},
               vector_file = {"the vector file", play_vector_file, false},
               generated_matrix = {"the matrix", play_generated_matrix, false};
