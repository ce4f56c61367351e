#include "matrix/formats/csr_format.h"

#include "matrix/text/text_writer.h"

#include <stdio.h>

static char *separate(char *text, ferry_index item)
{
    *text = ' ';
    return text + (item > 0);
}

/* NULL stands for the default x. */
static char *format_reals(char *text, const void *items, ferry_index first, ferry_index end)
{
    const double *reals = items;
    for (ferry_index i = first; i < end; i++)
        text = ferry_format_real(separate(text, i), reals ? reals[i] : 1 + (double)(i % 7) / 8);
    return text;
}

static char *format_columns(char *text, const void *items, ferry_index first, ferry_index end)
{
    for (ferry_index i = first; i < end; i++)
        text = ferry_format_count(separate(text, i), (uint64_t)((const int32_t *)items)[i]);
    return text;
}

static char *format_offsets(char *text, const void *items, ferry_index first, ferry_index end)
{
    for (ferry_index i = first; i < end; i++)
        text = ferry_format_count(separate(text, i), (uint64_t)((const int64_t *)items)[i]);
    return text;
}

ferry_status ferry_write_csr(const char *path, const ferry_matrix *matrix)
{
    char title[128];
    snprintf(title, sizeof title, "%lld rows, %lld columns, %lld entries\n",
             (long long)matrix->rows, (long long)matrix->cols, (long long)matrix->entries);
    const ferry_text_run runs[] = {
        {title, matrix->entries, format_reals, matrix->values},
        {"\n", matrix->entries, format_columns, matrix->columns},
        {"\n", matrix->rows + 1, format_offsets, matrix->row_offsets},
        {"\n", matrix->cols, format_reals, matrix->x},
        {.heading = "\n"},
        {0},
    };
    return ferry_write_text(path, runs);
}
