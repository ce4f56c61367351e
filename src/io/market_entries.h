/* The lines of a Matrix Market file that follow its header, parsed on all threads. */
#ifndef FERRY_IO_MARKET_ENTRIES_H
#define FERRY_IO_MARKET_ENTRIES_H

#include "io/market_header.h"

/* Appends the entries to `triplets`; those of an array get no position. Neither they nor a message
 * depend on the number of threads. Afterwards `text` has only its name and last line's number. */
ferry_status ferry_read_market_entries(ferry_text *text, const ferry_market_header *header,
                                       ferry_triplets *triplets);

#endif
