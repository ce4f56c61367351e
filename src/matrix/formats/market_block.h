/* The entries in one block of a Matrix Market file. */
#ifndef FERRY_MATRIX_FORMATS_MARKET_BLOCK_H
#define FERRY_MATRIX_FORMATS_MARKET_BLOCK_H

#include "matrix/formats/market_header.h"

/* Replaces `entries` with those of the lines after the current one, of which there may be `most`.
 * An array's entries get no position, so that no line depends on those before it. A pattern's
 * line may have a weight, which is dropped: `*weight_line`, if 0, becomes the first such line. */
ferry_status ferry_parse_market_block(ferry_lines *lines, const ferry_market_header *header,
                                      ferry_index most, ferry_triplets *entries,
                                      int64_t *weight_line);

#endif
