#include "row_scans.h"

#define DEFINE_FILL_AND_SCAN(T, suffix)                                            \
    FILL_AND_SCAN(FERRY_KERNEL, T, suffix)                                         \
    {                                                                              \
        FERRY_TEAMS(r) {                                                           \
            FERRY_TEAM_FOR(i, 0, n)                                                \
                rows[r * n + i] = (T)(r * n + i);                                  \
            T total = 0;                                                           \
            FERRY_TEAM_SCAN(i, 0, n, FERRY_SUM(T, total), prefix, rows[r * n + i]) \
                sums[r * n + i] = prefix;                                          \
            if (totals)                                                            \
                FERRY_SINGLE totals[r] = total;                                    \
        }                                                                          \
    }

EACH_ROW_TYPE(DEFINE_FILL_AND_SCAN)
