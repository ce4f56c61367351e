/* Two entries of a file with a symmetry that are each other's mirror image. Such a file holds both
 * triangles, and mirroring would double its values. */
#ifndef FERRY_MATRIX_FORMATS_MIRRORED_PAIR_H
#define FERRY_MATRIX_FORMATS_MIRRORED_PAIR_H

#include "matrix/formats/market_entries.h"

typedef struct {
    bool is_found;
    ferry_index earlier, later; /* among the file's entries, from 0 */
    int32_t row, column;        /* of the later one, from 0 */
} ferry_mirrored_pair;

/* Shows the positions of all entries to the visitor, in the order of the file, until it fails. */
typedef ferry_status ferry_entry_replay(void *context, const ferry_block_visitor *visitor);

/* `part` has been assembled from those entries. Finds the first pair to be complete, among those
 * whose entry below the diagonal lies in its rows. */
ferry_status ferry_find_mirrored_pair(const ferry_matrix_part *part, ferry_entry_replay *replay,
                                      void *context, ferry_mirrored_pair *pair);

#endif
