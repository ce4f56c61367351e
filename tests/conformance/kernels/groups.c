#include "groups.h"

FERRY_KERNEL(branch_on_items, ITEM_PARAMETERS, (FERRY_INOUT(int64_t), x),
             (FERRY_OUT(int64_t), results), (FERRY_OUT(int64_t), team_sums))
{
    FERRY_TEAMS(team) {
        FERRY_GROUPS(item, first_items[team], first_items[team + 1], width) {
            ferry_index lo = offsets[item], hi = offsets[item + 1];
            int64_t sum = item;
            if (item % 3 == 0) {
                peak top = no_peak();
                FERRY_GROUP_REDUCE(k, lo, hi, FERRY_SUM(int64_t, sum),
                                   FERRY_CUSTOM(peak, top, higher_peak, no_peak())) {
                    if (x[k] % 5 == 0)
                        continue;
                    sum += x[k];
                    top = higher_peak(top, peak_at(x[k], k));
                }
                sum += 1000 * top.place;
            } else if (lo == hi) {
                FERRY_GROUP_SINGLE results[item] = -1;
                continue;
            }
            /* Each step reads what another lane wrote, or overwrites what it read. */
            for (ferry_index round = 0; round < item % 3; round++) {
                int64_t last = x[hi - 1];
                FERRY_GROUP_FOR(k, lo, hi)
                    x[k] += last;
                FERRY_GROUP_BROADCAST(int64_t, sum)
                    sum += x[hi - 1]++;
            }
            FERRY_GROUP_FOR(k, lo, hi)
                x[k] -= sum;
            FERRY_GROUP_SINGLE results[item] = sum + (lo < hi ? x[hi - 1] : 0);
        }
        int64_t total = 0;
        FERRY_TEAM_REDUCE(item, first_items[team], first_items[team + 1], FERRY_SUM(int64_t, total))
            total += results[item];
        FERRY_SINGLE team_sums[team] = total;
    }
}

FERRY_KERNEL(scan_items, ITEM_PARAMETERS, (FERRY_IN(affine), maps), (FERRY_OUT(affine), inclusive),
             (FERRY_OUT(uint32_t), exclusive), (FERRY_INOUT(affine), totals))
{
    FERRY_TEAMS(team) {
        FERRY_GROUPS(item, first_items[team], first_items[team + 1], width) {
            ferry_index lo = offsets[item], hi = offsets[item + 1];
            affine total = totals[item];
            FERRY_GROUP_SCAN(k, lo, hi, FERRY_CUSTOM(affine, total, compose, affine_of(1, 0)),
                             prefix, maps[k])
                inclusive[k] = prefix;
            uint32_t sum = total.shift;
            if (item % 4 != 1) {
                FERRY_GROUP_EXCLUSIVE_SCAN(k, lo, hi, FERRY_SUM(uint32_t, sum), before,
                                           inclusive[lo + hi - 1 - k].shift) {
                    if (k % 3 == 0)
                        continue;
                    exclusive[k] = before;
                }
            }
            FERRY_GROUP_LANES(lane) {
                if (lane == width - 1)
                    totals[item] = affine_of(total.factor, sum);
            }
        }
    }
}

FERRY_KERNEL(shuffle_lanes, (int, width), (FERRY_IN(int64_t), first_items), (FERRY_IN(int64_t), x),
             (FERRY_OUT(int64_t), out))
{
    FERRY_TEAMS(team) {
        FERRY_GROUPS(item, first_items[team], first_items[team + 1], width) {
            FERRY_GROUP_PRIVATE(int64_t, value);
            FERRY_GROUP_PRIVATE(int64_t, mirrored);
            FERRY_GROUP_PRIVATE(float, origin);
            FERRY_GROUP_LANES(lane) {
                FERRY_MINE(value) = x[item * width + lane];
                FERRY_MINE(origin) = (float)lane;
            }
            FERRY_GROUP_SHUFFLE(int64_t, mirrored, value, lane, width - 1 - lane);
            for (ferry_index round = 0; round < item % 3; round++)
                FERRY_GROUP_SHUFFLE(int64_t, value, value, lane, lane + item);
            FERRY_GROUP_SHUFFLE(float, origin, origin, lane, lane / 2 - 3);
            FERRY_GROUP_LANES(lane) {
                FERRY_GLOBAL int64_t *results = out + (item * width + lane) * SHUFFLE_RESULTS;
                results[0] = FERRY_MINE(mirrored);
                results[1] = FERRY_MINE(value);
                results[2] = (int64_t)FERRY_MINE(origin);
            }
        }
    }
}
