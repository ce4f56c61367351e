/* How the ranks' times for one case compare. */
#ifndef CLI_HARNESS_RANKS_SPREAD_H
#define CLI_HARNESS_RANKS_SPREAD_H

#include "terminal/terminal.h"

#include <jansson.h>

/* Of each rank's median time for its own work. */
typedef struct {
    double fastest_seconds, slowest_seconds;
    int slowest_rank;
} rank_spread;

ferry_status find_spread(double own_seconds, rank_spread *spread);

/* For the end of a table's row. */
short_text format_spread(const rank_spread *spread);

json_t *describe_spread(const rank_spread *spread);

#endif
