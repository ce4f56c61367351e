#include "io/csr_format.h"

#include "io/market_header.h"
#include "matrix/build.h"

#include <stdlib.h>

enum { TITLE_LINE = 1, VALUE_LINE, COLUMN_LINE, OFFSET_LINE, X_LINE };

typedef struct {
    ferry_list values, columns, offsets, x;
    int64_t last_offset, greatest_column;
    size_t memory_limit;
} csr_content;

static double bytes_of(const ferry_list *list)
{
    return (double)list->count * (double)list->item_bytes;
}

/* For the rest of the current line, in which a number and its blank take at least two bytes. */
static ferry_status make_room(const ferry_lines *lines, const csr_content *content,
                              ferry_list *list)
{
    double held = bytes_of(&content->values) + bytes_of(&content->columns) +
                  bytes_of(&content->offsets) + bytes_of(&content->x);
    ferry_index needed = list->count + (lines->next - lines->cursor) / 2;
    ferry_status status = ferry_check_matrix_memory(held, content->memory_limit);
    if (status == FERRY_OK)
        status = ferry_list_reserve(list, needed, INT64_MAX);
    if (status != FERRY_OK)
        ferry_lines_fail(lines, status, "up to here, %s", ferry_error());
    return status;
}

static ferry_status read_reals(ferry_lines *lines, const csr_content *content, ferry_list *list)
{
    FERRY_TRY(make_room(lines, content, list));
    for (double real; *lines->cursor != '\n'; ((double *)list->items)[list->count++] = real)
        if (!ferry_take_real(lines, &real))
            return ferry_lines_expected(lines, "a number as item %lld", (long long)list->count + 1);
    return FERRY_OK;
}

static ferry_status read_columns(ferry_lines *lines, csr_content *content)
{
    ferry_list *list = &content->columns;
    FERRY_TRY(make_room(lines, content, list));
    while (*lines->cursor != '\n') {
        int64_t column;
        if (!ferry_take_count(lines, 0, INT32_MAX - 1, &column))
            return ferry_lines_expected(lines, "a column from 0 to %d as item %lld", INT32_MAX - 1,
                                        (long long)list->count + 1);
        ((int32_t *)list->items)[list->count++] = (int32_t)column;
        if (column > content->greatest_column)
            content->greatest_column = column;
    }
    return FERRY_OK;
}

static ferry_status read_offsets(ferry_lines *lines, csr_content *content)
{
    ferry_list *list = &content->offsets;
    FERRY_TRY(make_room(lines, content, list));
    while (*lines->cursor != '\n') {
        int64_t least = content->last_offset, most = list->count ? content->values.count : 0;
        if (!ferry_take_count(lines, least, most, &content->last_offset))
            return list->count
                       ? ferry_lines_expected(lines, "a row offset from %lld to %lld as item %lld",
                                              (long long)least, (long long)most,
                                              (long long)list->count + 1)
                       : ferry_lines_expected(lines, "0 as the first row offset");
        ((int64_t *)list->items)[list->count++] = content->last_offset;
    }
    return FERRY_OK;
}

static ferry_status read_line(ferry_lines *lines, csr_content *content)
{
    switch (lines->number) {
    case TITLE_LINE:
        return FERRY_OK;
    case VALUE_LINE:
        return read_reals(lines, content, &content->values);
    case COLUMN_LINE:
        return read_columns(lines, content);
    case OFFSET_LINE:
        return read_offsets(lines, content);
    case X_LINE:
        return read_reals(lines, content, &content->x);
    default:
        return ferry_lines_expected(lines, "the end of the file after five lines");
    }
}

/* Whether the lines agree with each other. */
static ferry_status check_counts(const char *name, const csr_content *content)
{
    long long entries = content->values.count, cols = content->x.count;
    ferry_lines columns = {.name = name, .number = COLUMN_LINE},
                offsets = {.name = name, .number = OFFSET_LINE},
                x = {.name = name, .number = X_LINE};
    if (content->columns.count != entries)
        return ferry_lines_fail(
            &columns, FERRY_ERROR_FILE,
            "expected a column for each of the %lld values on line 2, found %lld", entries,
            (long long)content->columns.count);
    if (content->offsets.count == 0)
        return ferry_lines_fail(&offsets, FERRY_ERROR_FILE, "the row offsets are missing");
    if (content->last_offset != entries)
        return ferry_lines_fail(&offsets, FERRY_ERROR_FILE,
                                "the last row offset must be the number of values, %lld, not %lld",
                                entries, (long long)content->last_offset);
    if (content->greatest_column >= cols)
        return ferry_lines_fail(&x, FERRY_ERROR_FILE,
                                "x has %lld values, too few for column %lld on line 3", cols,
                                (long long)content->greatest_column);
    if (content->offsets.count - 1 > INT32_MAX || cols > INT32_MAX)
        return ferry_lines_fail(cols > INT32_MAX ? &x : &offsets, FERRY_ERROR_FILE,
                                "a matrix has at most %d rows and columns", INT32_MAX);
    return FERRY_OK;
}

static ferry_status read_content(ferry_text *text, csr_content *content)
{
    if (text->ended)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE, "the file is empty");
    if (ferry_at_market_banner(&text->lines))
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE,
                                "this is a Matrix Market file, of the format mtx and not csr");
    while (!text->ended) {
        FERRY_TRY(read_line(&text->lines, content));
        FERRY_TRY(ferry_text_next_line(text));
    }
    FERRY_TRY(check_counts(text->lines.name, content));
    /* Without columns, x is empty, yet there. */
    return ferry_list_reserve(&content->x, 0, 0);
}

ferry_status ferry_read_csr(const char *path, size_t memory_limit, ferry_matrix *matrix, double **x)
{
    csr_content content = {.values.item_bytes = sizeof(double),
                           .columns.item_bytes = sizeof(int32_t),
                           .offsets.item_bytes = sizeof(int64_t),
                           .x.item_bytes = sizeof(double),
                           .greatest_column = -1,
                           .memory_limit = memory_limit};
    ferry_text text;
    ferry_status status = ferry_text_open_split(path, &text);
    if (status == FERRY_OK)
        status = read_content(&text, &content);
    ferry_text_close(&text);

    *matrix = (ferry_matrix){.rows = content.offsets.count - 1,
                             .cols = content.x.count,
                             .row_offsets = content.offsets.items,
                             .columns = content.columns.items,
                             .values = content.values.items};
    if (status == FERRY_OK && ferry_matrix_sort_rows(matrix) != FERRY_OK)
        status = ferry_fail(FERRY_ERROR_MEMORY, "%s: %s", text.lines.name, ferry_error());
    if (status != FERRY_OK)
        ferry_matrix_free(matrix);
    if (status == FERRY_OK && x)
        *x = content.x.items;
    else
        free(content.x.items);
    return status;
}
