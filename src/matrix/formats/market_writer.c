#include "matrix/formats/matrix_market.h"

#include "matrix/text/text_writer.h"

#include <stdio.h>

static char *format_entries(char *text, const void *items, ferry_index first, ferry_index end)
{
    const ferry_matrix *matrix = items;
    int parts = ferry_value_parts(matrix->is_complex);
    /* Counted from 1, an entry's row is the first that starts after it. */
    ferry_index row = ferry_first_row_from(matrix, first + 1);
    for (ferry_index i = first; i < end; i++) {
        while (matrix->row_offsets[row] <= i)
            row++;
        text = ferry_format_count(text, (uint64_t)row);
        *text++ = ' ';
        text = ferry_format_count(text, (uint64_t)matrix->columns[i] + 1);
        for (int part = 0; part < parts; part++) {
            *text++ = ' ';
            text = ferry_format_real(text, matrix->values[parts * i + part]);
        }
        *text++ = '\n';
    }
    return text;
}

ferry_status ferry_write_matrix_market(const char *path, const ferry_matrix *matrix)
{
    char header[128];
    snprintf(header, sizeof header,
             "%%%%MatrixMarket matrix coordinate %s general\n%lld %lld %lld\n",
             matrix->is_complex ? "complex" : "real", (long long)matrix->rows,
             (long long)matrix->cols, (long long)matrix->entries);
    return ferry_write_text(
        path, (ferry_text_run[]){{header, matrix->entries, format_entries, matrix}, {0}});
}
