#include "io/matrix_market.h"

#include "io/market_header.h"
#include "matrix/build.h"

/* An array's entries get their positions later, so that no line depends on those before it. */
static ferry_status read_entry(ferry_lines *lines, const ferry_market_header *header,
                               ferry_triplets *triplets)
{
    int64_t row = 1, column = 1, place = triplets->count++;
    if (header->format == FERRY_MARKET_COORDINATE) {
        if (!ferry_take_count(lines, 1, header->rows, &row))
            return ferry_lines_expected(lines, "a row from 1 to %lld", (long long)header->rows);
        if (!ferry_take_count(lines, 1, header->cols, &column))
            return ferry_lines_expected(lines, "a column from 1 to %lld", (long long)header->cols);
    }
    triplets->row_of[place] = (int32_t)(row - 1);
    triplets->column_of[place] = (int32_t)(column - 1);
    double *value = triplets->values + ferry_value_parts(triplets->is_complex) * place;
    if (header->field == FERRY_MARKET_PATTERN)
        *value = 1;
    else if (!ferry_take_real(lines, value))
        return ferry_lines_expected(lines, "a number");
    if (triplets->is_complex && !ferry_take_real(lines, value + 1))
        return ferry_lines_expected(lines, "the imaginary part");
    return ferry_expect_line_end(lines);
}

static ferry_status read_block(ferry_lines *lines, const ferry_market_header *header,
                               ferry_triplets *triplets)
{
    while (ferry_lines_advance(lines)) {
        if (ferry_at_line_end(lines))
            continue;
        if (triplets->count == header->entries)
            return ferry_lines_expected(lines, "no more entries than the %lld promised",
                                        (long long)header->entries);
        if (triplets->count == triplets->capacity &&
            ferry_triplets_reserve(triplets, triplets->count + 1, header->entries) != FERRY_OK)
            return ferry_lines_fail(lines, FERRY_ERROR_MEMORY, "%s", ferry_error());
        FERRY_TRY(read_entry(lines, header, triplets));
    }
    return FERRY_OK;
}

/* Column by column; with a symmetry, from the diagonal down, or from just below it. */
static void place_array_entries(ferry_triplets *triplets)
{
    ferry_index placed = 0;
    for (int32_t column = 0; placed < triplets->count; column++) {
        int32_t row = triplets->symmetry == FERRY_GENERAL
                          ? 0
                          : column + (triplets->symmetry == FERRY_SKEW_SYMMETRIC);
        for (; row < triplets->rows; row++, placed++) {
            triplets->row_of[placed] = row;
            triplets->column_of[placed] = column;
        }
    }
}

static ferry_status read_triplets(ferry_text *text, size_t memory_limit, ferry_triplets *triplets)
{
    ferry_market_header header;
    FERRY_TRY(ferry_read_market_header(text, &header));
    *triplets = (ferry_triplets){.rows = header.rows,
                                 .cols = header.cols,
                                 .symmetry = header.symmetry,
                                 .is_complex = header.field == FERRY_MARKET_COMPLEX};
    if (ferry_check_matrix_memory(ferry_triplets_peak_bytes(triplets, header.entries),
                                  memory_limit) != FERRY_OK)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_MEMORY,
                                "with %lld rows and %lld entries, %s", (long long)header.rows,
                                (long long)header.entries, ferry_error());

    while (!text->ended) {
        FERRY_TRY(read_block(&text->lines, &header, triplets));
        FERRY_TRY(ferry_text_next_block(text));
    }
    if (triplets->count < header.entries)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE, "%lld %s promised, %lld found",
                                (long long)header.entries,
                                header.entries == 1 ? "entry" : "entries",
                                (long long)triplets->count);
    if (header.format == FERRY_MARKET_ARRAY)
        place_array_entries(triplets);
    return FERRY_OK;
}

ferry_status ferry_read_matrix_market(const char *path, size_t memory_limit, ferry_matrix *matrix)
{
    *matrix = (ferry_matrix){0};
    ferry_text text;
    ferry_triplets triplets = {0};
    ferry_status status = ferry_text_open(path, &text);
    if (status == FERRY_OK)
        status = read_triplets(&text, memory_limit, &triplets);
    if (status == FERRY_OK && ferry_triplets_assemble(&triplets, matrix) != FERRY_OK)
        status = ferry_fail(FERRY_ERROR_MEMORY, "%s: %s", text.lines.name, ferry_error());
    ferry_triplets_free(&triplets);
    ferry_text_close(&text);
    return status;
}
