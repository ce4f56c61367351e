/* The four or five lines that start a Harwell-Boeing or Rutherford-Boeing file. */
#ifndef FERRY_MATRIX_FORMATS_BOEING_HEADER_H
#define FERRY_MATRIX_FORMATS_BOEING_HEADER_H

#include "matrix/formats/fortran_cards.h"
#include "matrix/triplets.h"

typedef struct {
    ferry_index rows, cols;
    ferry_index entries; /* before mirroring */
    int64_t sizes_line;
    ferry_symmetry symmetry;
    bool is_pattern, is_complex;
    bool has_vectors; /* such as right-hand sides, after the matrix */
    ferry_fortran_format pointer_format, index_format, value_format;
} ferry_boeing_header;

/* Whether a header starts at the current line. The title is any text, so later lines tell. */
bool ferry_at_boeing_header(const ferry_lines *lines);

/* Reads from the current line to the header's last. */
ferry_status ferry_read_boeing_header(ferry_text *text, ferry_boeing_header *header);

#endif
