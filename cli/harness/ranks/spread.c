#include "spread.h"

#include "ranks.h"

#include <math.h>

ferry_status find_spread(double own_seconds, rank_spread *spread)
{
    double highest[] = {own_seconds, -own_seconds};
    FERRY_TRY(combine_over_ranks(RANKS_HIGHEST, highest, 2));
    double rank = own_seconds == highest[0] ? own_rank() : rank_count() - 1;
    FERRY_TRY(combine_over_ranks(RANKS_LOWEST, &rank, 1));
    *spread = (rank_spread){fabs(highest[1]), highest[0], (int)rank};
    return FERRY_OK;
}

short_text format_spread(const rank_spread *spread)
{
    short_text fastest = format_seconds_in_prose(spread->fastest_seconds);
    short_text slowest = format_seconds_in_prose(spread->slowest_seconds);
    return format_text("ranks %s to %s, slowest %d on %s", fastest.text, slowest.text,
                       spread->slowest_rank, host_of_rank(spread->slowest_rank));
}

json_t *describe_spread(const rank_spread *spread)
{
    return json_pack("{s:i, s:f, s:f, s:i, s:s}", "count", rank_count(), "fastest_seconds",
                     spread->fastest_seconds, "slowest_seconds", spread->slowest_seconds,
                     "slowest_rank", spread->slowest_rank, "slowest_host",
                     host_of_rank(spread->slowest_rank));
}
