/* The lines of a Matrix Market file that follow its header, parsed on all threads. */
#ifndef FERRY_MATRIX_FORMATS_MARKET_ENTRIES_H
#define FERRY_MATRIX_FORMATS_MARKET_ENTRIES_H

#include "matrix/formats/entry_lines.h"
#include "matrix/formats/market_header.h"

/* Gets the entries of each block, one block at a time and in the order of the file. */
typedef struct {
    ferry_status (*visit)(void *context, ferry_triplets *block);
    void *context;
} ferry_block_visitor;

/* What is noticed on the way through the entries. */
typedef struct {
    ferry_index below, above;  /* the diagonal, in coordinates with a symmetry */
    ferry_entry_lines *lines;  /* set by the caller, or NULL if they are not wanted */
    int64_t first_weight_line; /* where a pattern has a value after all, or 0 */
} ferry_entry_notes;

/* Appends the entries to `triplets`, or with a visitor only counts them there. Those of an array
 * get no position. Neither they nor a message depend on the number of threads. Afterwards `text`
 * has only its name and last line's number. */
ferry_status ferry_read_market_entries(ferry_text *text, const ferry_market_header *header,
                                       const ferry_block_visitor *visitor, ferry_triplets *triplets,
                                       ferry_entry_notes *notes);

#endif
