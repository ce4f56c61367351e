#include "kernels.h"

#define DEFINE_SCAN_KERNELS(suffix, T)                                             \
    SCAN_INPUT(FERRY_KERNEL, suffix, T)                                            \
    {                                                                              \
        FERRY_FOR(i)                                                               \
            x[i] = (T)scan_term_at(i);                                             \
    }                                                                              \
                                                                                   \
    SCAN_ROWS(FERRY_KERNEL, suffix, T)                                             \
    {                                                                              \
        FERRY_TEAMS(row) {                                                         \
            T total = 0;                                                           \
            FERRY_TEAM_SCAN(j, 0, n, FERRY_SUM(T, total), prefix, in[row * n + j]) \
                out[row * n + j] = prefix;                                         \
        }                                                                          \
    }

EACH_SCAN_TYPE(DEFINE_SCAN_KERNELS)
