#ifndef CONFORMANCE_GROUPS_H
#define CONFORMANCE_GROUPS_H

#include "operators.h"

/* Team t has the items from first_items[t] to first_items[t + 1], and item i has the elements from
 * offsets[i] to offsets[i + 1]. */
#define ITEM_PARAMETERS (int, width), (FERRY_IN(int64_t), first_items), (FERRY_IN(int64_t), offsets)

enum { SHUFFLE_RESULTS = 3 };

FERRY_DECLARE_KERNEL(branch_on_items, ITEM_PARAMETERS, (FERRY_INOUT(int64_t), x),
                     (FERRY_OUT(int64_t), results), (FERRY_OUT(int64_t), team_sums));
FERRY_DECLARE_KERNEL(scan_items, ITEM_PARAMETERS, (FERRY_IN(affine), maps),
                     (FERRY_OUT(affine), inclusive), (FERRY_OUT(uint32_t), exclusive),
                     (FERRY_INOUT(affine), totals));
FERRY_DECLARE_KERNEL(shuffle_lanes, (int, width), (FERRY_IN(int64_t), first_items),
                     (FERRY_IN(int64_t), x), (FERRY_OUT(int64_t), out));

#endif
