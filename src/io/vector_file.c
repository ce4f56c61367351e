#include "io/vector_file.h"

#include "io/market_header.h"
#include "io/output.h"

static ferry_status read_array_header(ferry_text *text, ferry_index count)
{
    ferry_market_header header;
    FERRY_TRY(ferry_read_market_header(text, &header));
    if (header.format != FERRY_MARKET_ARRAY)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE,
                                "a vector must be in the array format, not coordinate");
    if ((header.rows > 1 && header.cols > 1) || header.entries != count)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE,
                                "expected one row or column of %lld values, found %lld x %lld",
                                (long long)count, (long long)header.rows, (long long)header.cols);
    return FERRY_OK;
}

static ferry_status read_values(ferry_text *text, ferry_index count, double *values)
{
    ferry_lines *lines = &text->lines;
    if (ferry_at_market_banner(lines))
        FERRY_TRY(read_array_header(text, count));
    for (ferry_index found = 0; found < count; found++) {
        FERRY_TRY(ferry_text_next_data(text));
        if (text->ended)
            return ferry_lines_fail(lines, FERRY_ERROR_FILE, "expected %lld values, found %lld",
                                    (long long)count, (long long)found);
        if (!ferry_take_real(lines, &values[found]))
            return ferry_lines_expected(lines, "a number");
        if (!ferry_at_line_end(lines))
            return ferry_lines_expected(lines, "only one number on the line");
    }
    FERRY_TRY(ferry_text_next_data(text));
    if (!text->ended)
        return ferry_lines_expected(lines, "no more than %lld values", (long long)count);
    return FERRY_OK;
}

ferry_status ferry_read_vector(const char *path, ferry_index count, double *values)
{
    ferry_text text;
    ferry_status status = ferry_text_open(path, &text);
    if (status == FERRY_OK)
        status = read_values(&text, count, values);
    ferry_text_close(&text);
    return status;
}

typedef struct {
    ferry_index count;
    const double *values;
} vector;

static void write_values(FILE *file, const void *content)
{
    const vector *source = content;
    for (ferry_index i = 0; i < source->count && !ferror(file); i++)
        fprintf(file, "%.17g\n", source->values[i]);
}

ferry_status ferry_write_vector(const char *path, ferry_index count, const double *values)
{
    return ferry_write_file(path, write_values, &(vector){count, values});
}
