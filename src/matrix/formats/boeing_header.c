/* The fields are taken as words, since few programs keep to the header's columns. */
#include "matrix/formats/boeing_header.h"

#include "matrix/text/endings.h"

#include <string.h>

static bool at_type(const ferry_lines *lines)
{
    return ferry_starts_with_boeing_type(lines->cursor) && ferry_ends_word(lines->cursor[3]);
}

/* The lines are copies, which only look ahead. */
static bool precedes_type(ferry_lines lines)
{
    return ferry_lines_advance(&lines) && at_type(&lines);
}

static bool precedes_vector_line(ferry_lines lines)
{
    return ferry_lines_advance(&lines) && *lines.cursor && strchr("FfMm", *lines.cursor);
}

bool ferry_at_boeing_header(const ferry_lines *lines)
{
    ferry_lines ahead = *lines;
    if (!precedes_type(ahead) && !(ferry_lines_advance(&ahead) && precedes_type(ahead)))
        return false;
    return ferry_is_digit(*ahead.cursor);
}

static ferry_status next_header_line(ferry_text *text)
{
    FERRY_TRY(ferry_text_next_line(text));
    if (text->ended)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE, "the file ends within its header");
    return FERRY_OK;
}

/* Writers often get these counts wrong, and the sizes imply them. */
static ferry_status read_line_counts(ferry_lines *lines, ferry_boeing_header *header)
{
    enum { ALL, POINTERS, INDICES, VALUES, VECTORS, COUNTS };
    int64_t counts[COUNTS] = {0};
    for (int k = 0; k < COUNTS && (k <= INDICES || *lines->cursor != '\n'); k++)
        if (!ferry_take_count(lines, 0, INT64_MAX, &counts[k]))
            return ferry_lines_expected(lines, "the line counts of a Rutherford-Boeing header");
    header->has_vectors = counts[VECTORS] > 0;
    return FERRY_OK;
}

static ferry_status read_type(ferry_lines *lines, ferry_boeing_header *header)
{
    if (!at_type(lines))
        return ferry_lines_expected(lines, "a matrix type such as rua or RSA");
    const char *type = lines->cursor;
    char field = ferry_lower_case(type[0]), symmetry = ferry_lower_case(type[1]);
    if (ferry_lower_case(type[2]) == 'e')
        return ferry_lines_fail(lines, FERRY_ERROR_UNSUPPORTED,
                                "the type %.3s is an elemental matrix, which Ferry does not read; "
                                "assemble it first",
                                type);
    header->is_pattern = field == 'p' || field == 'q';
    header->is_complex = field == 'c';
    header->symmetry = symmetry == 's'   ? FERRY_SYMMETRIC
                       : symmetry == 'h' ? FERRY_HERMITIAN
                       : symmetry == 'z' ? FERRY_SKEW_SYMMETRIC
                                         : FERRY_GENERAL;
    ferry_take_until(lines, type + 3);
    return FERRY_OK;
}

/* A fourth number counts only for elemental matrices. */
static ferry_status read_sizes(ferry_lines *lines, ferry_boeing_header *header)
{
    header->sizes_line = lines->number;
    if (!ferry_take_count(lines, 0, INT32_MAX, &header->rows))
        return ferry_lines_expected(lines, "a row count from 0 to %d", INT32_MAX);
    if (!ferry_take_count(lines, 0, INT32_MAX, &header->cols))
        return ferry_lines_expected(lines, "a column count from 0 to %d", INT32_MAX);
    if (!ferry_take_count(lines, 0, (INT64_C(1) << 53) - 1, &header->entries))
        return ferry_lines_expected(lines, "an entry count from 0 to 2^53 - 1");
    if (header->symmetry != FERRY_GENERAL && header->rows != header->cols)
        return ferry_lines_fail(lines, FERRY_ERROR_FILE,
                                "a matrix with a symmetry must be square, not %lld x %lld",
                                (long long)header->rows, (long long)header->cols);
    return FERRY_OK;
}

static ferry_status read_formats(ferry_lines *lines, ferry_boeing_header *header)
{
    if (!ferry_take_fortran_format(lines, &header->pointer_format))
        return ferry_lines_expected(lines, "the column pointers' format, such as (10I8)");
    if (!ferry_take_fortran_format(lines, &header->index_format))
        return ferry_lines_expected(lines, "the row indices' format, such as (10I8)");
    bool has_values = !header->is_pattern && header->entries > 0;
    if (has_values && !ferry_take_fortran_format(lines, &header->value_format))
        return ferry_lines_expected(lines, "the values' format, such as (4E20.12)");
    return FERRY_OK;
}

ferry_status ferry_read_boeing_header(ferry_text *text, ferry_boeing_header *header)
{
    ferry_lines *lines = &text->lines;
    *header = (ferry_boeing_header){0};
    if (text->ended)
        return ferry_lines_fail(lines, FERRY_ERROR_FILE, "the file is empty");
    /* A blank title has been passed over already. */
    if (!ferry_is_digit(*lines->cursor) || !precedes_type(*lines))
        FERRY_TRY(next_header_line(text));
    FERRY_TRY(read_line_counts(lines, header));
    FERRY_TRY(next_header_line(text));
    FERRY_TRY(read_type(lines, header));
    FERRY_TRY(read_sizes(lines, header));
    FERRY_TRY(next_header_line(text));
    FERRY_TRY(read_formats(lines, header));
    if (!precedes_vector_line(*lines))
        return FERRY_OK;
    header->has_vectors = true;
    return next_header_line(text);
}
