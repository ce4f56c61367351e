/* The banner and the size line of a Matrix Market file. */
#ifndef FERRY_MATRIX_FORMATS_MARKET_HEADER_H
#define FERRY_MATRIX_FORMATS_MARKET_HEADER_H

#include "matrix/text/text.h"
#include "matrix/triplets.h"

typedef enum { FERRY_MARKET_COORDINATE, FERRY_MARKET_ARRAY } ferry_market_format;

/* Integers are read as reals. */
typedef enum { FERRY_MARKET_REAL, FERRY_MARKET_PATTERN, FERRY_MARKET_COMPLEX } ferry_market_field;

typedef struct {
    ferry_market_format format;
    ferry_market_field field;
    ferry_symmetry symmetry;
    ferry_index rows, cols;
    ferry_index entries; /* the lines that follow, before mirroring */
} ferry_market_header;

/* An empty list for the file's entries. */
static inline ferry_triplets ferry_market_triplets(const ferry_market_header *header)
{
    return (ferry_triplets){
        .rows = header->rows,
        .cols = header->cols,
        .symmetry = header->symmetry,
        .is_complex = header->field == FERRY_MARKET_COMPLEX,
        .is_pattern = ferry_has_only_ones(header->field == FERRY_MARKET_PATTERN, header->symmetry)};
}

/* Whether the current line starts with the first word of a banner. */
bool ferry_at_market_banner(const ferry_lines *lines);

/* Reads from the current line to the end of the size line. */
ferry_status ferry_read_market_header(ferry_text *text, ferry_market_header *header);

/* Fails, since the word at the cursor is no `what`, such as "row", from 1 to `most`. */
ferry_status ferry_refuse_market_index(const ferry_lines *lines, const char *what, int64_t most);

#endif
