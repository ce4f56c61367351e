/* What other algorithms need of selections. */
#ifndef FERRY_ALGORITHMS_SELECTION_H
#define FERRY_ALGORITHMS_SELECTION_H

#include "algorithms/arrays.h"

#include <ferry/select.h>

/* Finds the runs of equal keys. The arrays have been checked, and more than `room` runs fail. */
typedef struct {
    ferry_type type;
    ferry_index count, room;
    const void *keys;
    void *unique;               /* may be NULL, but not `keys` */
    int32_t *offsets;           /* NULL, or room + 1 of position_bytes(count) */
    ferry_index *runs;          /* a user's, or NULL */
    ferry_selection_ selection; /* its `total` will have the number of runs */
} run_search;

void ferry_carve_run_search(ferry_queue *queue, run_search *search, carving *memory);
ferry_status ferry_find_runs(ferry_queue *queue, const run_search *search);

/* Refuses the address for a count, unless it is NULL or a result may go there. */
ferry_status ferry_check_total(const char *call, const ferry_index *total);

#endif
