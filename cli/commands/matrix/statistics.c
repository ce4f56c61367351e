#include "statistics.h"

#include "harness/machine.h"

#include <math.h>
#include <stdlib.h>

static int64_t greater(int64_t first, int64_t second)
{
    return first > second ? first : second;
}

static int64_t lesser(int64_t first, int64_t second)
{
    return first < second ? first : second;
}

double mean_length(ferry_index entries, ferry_index rows)
{
    return rows ? (double)entries / (double)rows : 0;
}

static void summarise_lengths(ferry_index rows, row_statistics *s)
{
    int64_t shorter_rows = 0;
    double squares = 0;
    for (int64_t length = 0; length <= s->longest; length++) {
        if (shorter_rows == 0)
            s->shortest = length;
        if (2 * shorter_rows < rows)
            s->median = length;
        shorter_rows += s->rows_of_length[length];
        double excess = (double)length - s->mean;
        squares += (double)s->rows_of_length[length] * excess * excess;
    }
    s->deviation = rows ? sqrt(squares / (double)rows) : 0;
}

ferry_status gather_statistics(const ferry_matrix *matrix, row_statistics *s)
{
    const int64_t *offsets = matrix->row_offsets;
    *s = (row_statistics){.mean = mean_length(matrix->entries, matrix->rows)};
    for (ferry_index row = 0; row < matrix->rows; row++) {
        if (offsets[row] == offsets[row + 1])
            continue;
        s->longest = greater(s->longest, offsets[row + 1] - offsets[row]);
        s->lower_band = greater(s->lower_band, row - matrix->columns[offsets[row]]);
        s->upper_band = greater(s->upper_band, matrix->columns[offsets[row + 1] - 1] - row);
    }
    for (ferry_index i = 0; i < matrix->entries; i++)
        s->zeros += matrix->is_complex
                        ? matrix->values[2 * i] == 0 && matrix->values[2 * i + 1] == 0
                        : matrix->values[i] == 0;

    s->rows_of_length = calloc((size_t)s->longest + 1, sizeof *s->rows_of_length);
    if (!s->rows_of_length)
        return out_of_host_memory();
    for (ferry_index row = 0; row < matrix->rows; row++)
        s->rows_of_length[offsets[row + 1] - offsets[row]]++;
    summarise_lengths(matrix->rows, s);
    return FERRY_OK;
}

matrix_part part_of(const ferry_matrix *matrix, int64_t parts, int64_t index)
{
    ferry_index run = (matrix->rows + parts - 1) / parts;
    ferry_index first = lesser(index * run, matrix->rows), end = lesser(first + run, matrix->rows);
    return (matrix_part){first, end - first, matrix->row_offsets[end] - matrix->row_offsets[first]};
}
