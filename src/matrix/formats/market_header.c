#include "matrix/formats/market_header.h"

typedef struct {
    const char *word;
    int meaning;
} keyword;

static const keyword formats[] = {
    {"coordinate", FERRY_MARKET_COORDINATE},
    {"array", FERRY_MARKET_ARRAY},
    {NULL, 0},
};

static const keyword fields[] = {
    {"real", FERRY_MARKET_REAL},
    {"double", FERRY_MARKET_REAL},
    {"integer", FERRY_MARKET_REAL},
    {"pattern", FERRY_MARKET_PATTERN},
    {"complex", FERRY_MARKET_COMPLEX},
    {"unsigned-integer", FERRY_MARKET_REAL},
    {NULL, 0},
};

static const keyword symmetries[] = {
    {"general", FERRY_GENERAL},
    {"symmetric", FERRY_SYMMETRIC},
    {"skew-symmetric", FERRY_SKEW_SYMMETRIC},
    {"hermitian", FERRY_HERMITIAN},
    {NULL, 0},
};

static ferry_status read_choice(ferry_lines *lines, const keyword *choices, const char *wanted,
                                int *meaning)
{
    for (; choices->word; choices++) {
        if (ferry_take_keyword(lines, choices->word)) {
            *meaning = choices->meaning;
            return FERRY_OK;
        }
    }
    return ferry_lines_expected(lines, "%s", wanted);
}

static bool take_banner_word(ferry_lines *lines)
{
    return ferry_take_keyword(lines, "%%matrixmarket") ||
           ferry_take_keyword(lines, "%matrixmarket");
}

bool ferry_at_market_banner(const ferry_lines *lines)
{
    ferry_lines copy = *lines;
    return take_banner_word(&copy);
}

/* After any comments come two whole numbers, and perhaps a weight. */
static bool starts_like_edges(ferry_lines lines)
{
    while (*lines.cursor == '#' || *lines.cursor == '%')
        if (!ferry_lines_advance(&lines))
            return false;
    int64_t from, to;
    double weight;
    return ferry_take_count(&lines, 0, INT64_MAX, &from) &&
           ferry_take_count(&lines, 0, INT64_MAX, &to) &&
           (ferry_at_line_end(&lines) ||
            (ferry_take_real(&lines, &weight) && ferry_at_line_end(&lines)));
}

static ferry_status refuse_missing_banner(const ferry_lines *lines)
{
    ferry_status status = ferry_lines_expected(lines, "the banner %%%%MatrixMarket");
    if (!starts_like_edges(*lines))
        return status;
    return ferry_fail(status,
                      "%s; this looks like an edge list, which Ferry does not read: put a banner "
                      "and a size line first, and count from 1",
                      ferry_error());
}

static ferry_status read_banner(ferry_lines *lines, ferry_market_header *header)
{
    if (!take_banner_word(lines))
        return refuse_missing_banner(lines);
    if (!ferry_take_keyword(lines, "matrix"))
        return ferry_lines_expected(lines, "the object matrix");

    int format = 0, field = 0, symmetry = 0;
    FERRY_TRY(read_choice(lines, formats, "the format coordinate or array", &format));
    FERRY_TRY(read_choice(lines, fields, "the field real, integer, complex or pattern", &field));
    if (field == FERRY_MARKET_PATTERN && format == FERRY_MARKET_ARRAY)
        return ferry_lines_fail(lines, FERRY_ERROR_FILE, "an array cannot be a pattern");
    FERRY_TRY(read_choice(lines, symmetries,
                          "the symmetry general, symmetric, skew-symmetric or hermitian",
                          &symmetry));
    *header = (ferry_market_header){.format = (ferry_market_format)format,
                                    .field = (ferry_market_field)field,
                                    .symmetry = (ferry_symmetry)symmetry};
    /* Programs add words of their own. A number is more likely a size line that lost its place. */
    if (ferry_is_digit(*lines->cursor))
        return ferry_expect_line_end(lines);
    lines->cursor = lines->next - 1;
    return FERRY_OK;
}

/* Dimensions below 2^31 keep these products from overflowing. */
static ferry_index array_entries(const ferry_market_header *header)
{
    if (header->symmetry == FERRY_GENERAL)
        return header->rows * header->cols;
    return header->rows * (header->rows + (header->symmetry == FERRY_SKEW_SYMMETRIC ? -1 : 1)) / 2;
}

static ferry_status read_sizes(ferry_lines *lines, ferry_market_header *header)
{
    if (!ferry_take_count(lines, 0, INT32_MAX, &header->rows))
        return ferry_lines_expected(lines, "a row count from 0 to %d", INT32_MAX);
    if (!ferry_take_count(lines, 0, INT32_MAX, &header->cols))
        return ferry_lines_expected(lines, "a column count from 0 to %d", INT32_MAX);
    if (header->symmetry != FERRY_GENERAL && header->rows != header->cols)
        return ferry_lines_fail(lines, FERRY_ERROR_FILE,
                                "a matrix with a symmetry must be square, not %lld x %lld",
                                (long long)header->rows, (long long)header->cols);
    if (header->format == FERRY_MARKET_ARRAY)
        header->entries = array_entries(header);
    else if (!ferry_take_count(lines, 0, INT64_MAX, &header->entries))
        return ferry_lines_expected(lines, "an entry count from 0 to 2^63 - 1");
    return ferry_expect_line_end(lines);
}

ferry_status ferry_read_market_header(ferry_text *text, ferry_market_header *header)
{
    if (text->ended)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE, "the file is empty");
    FERRY_TRY(read_banner(&text->lines, header));
    FERRY_TRY(ferry_text_next_data(text));
    if (text->ended)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE,
                                "the file ends before the size line");
    return read_sizes(&text->lines, header);
}

ferry_status ferry_refuse_market_index(const ferry_lines *lines, const char *what, int64_t most)
{
    ferry_lines word = *lines;
    int64_t index;
    ferry_status status = ferry_lines_expected(lines, "a %s from 1 to %lld", what, (long long)most);
    if (!ferry_take_count(&word, 0, 0, &index))
        return status;
    return ferry_fail(status, "%s" FERRY_COUNTS_FROM_ZERO, ferry_error());
}
