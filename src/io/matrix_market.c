#include "io/matrix_market.h"

#include "io/market_entries.h"
#include "matrix/build.h"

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

static ferry_status read_triplets(ferry_text *text, ferry_matrix_limit limit,
                                  ferry_triplets *triplets)
{
    ferry_market_header header;
    FERRY_TRY(ferry_read_market_header(text, &header));
    *triplets = (ferry_triplets){.rows = header.rows,
                                 .cols = header.cols,
                                 .symmetry = header.symmetry,
                                 .is_complex = header.field == FERRY_MARKET_COMPLEX};
    const ferry_matrix outline = {.rows = header.rows,
                                  .cols = header.cols,
                                  .entries = header.entries,
                                  .is_complex = triplets->is_complex};
    if (ferry_admit_matrix(limit, ferry_triplets_peak_bytes(triplets, header.entries), outline) !=
        FERRY_OK)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_MEMORY,
                                "with %lld rows and %lld entries, %s", (long long)header.rows,
                                (long long)header.entries, ferry_error());

    FERRY_TRY(ferry_read_market_entries(text, &header, triplets));
    if (triplets->count < header.entries)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE, "%lld %s promised, %lld found",
                                (long long)header.entries,
                                header.entries == 1 ? "entry" : "entries",
                                (long long)triplets->count);
    if (header.format == FERRY_MARKET_ARRAY)
        place_array_entries(triplets);
    return FERRY_OK;
}

ferry_status ferry_read_matrix_market(const char *path, ferry_matrix_limit limit,
                                      ferry_matrix *matrix)
{
    *matrix = (ferry_matrix){0};
    ferry_text text;
    ferry_triplets triplets = {0};
    ferry_status status = ferry_text_open(path, &text);
    if (status == FERRY_OK)
        status = read_triplets(&text, limit, &triplets);
    if (status == FERRY_OK && ferry_triplets_assemble(&triplets, matrix) != FERRY_OK)
        status = ferry_fail(FERRY_ERROR_MEMORY, "%s: %s", text.lines.name, ferry_error());
    ferry_triplets_free(&triplets);
    ferry_text_close(&text);
    return status;
}
