/* For kernels that hold a tile of an array in scratch, where each lane takes a run of it. */
#ifndef FERRY_DETAIL_STAGING_H
#define FERRY_DETAIL_STAGING_H

#include <ferry/kernel.h>

/* Narrow types make long runs, and large ones need room for the runs' totals. */
#define FERRY_STAGING_LANES_(type) FERRY_LANES_FOR_BYTES_(sizeof(type))
#define FERRY_LANES_FOR_BYTES_(bytes) ((bytes) <= 4 ? 256 : (bytes) <= 16 ? 128 : 64)
enum { FERRY_STAGING_GROUPS_ = 8 }; /* at most, in a team */

/* Elements of any type move as pieces of 16 bytes. */
typedef FERRY_VECTOR(uint32_t, 4) ferry_piece_;
#define FERRY_PIECE_(space, elements, k) ((space uint32_t *)(space void *)(elements) + 4 * (k))

/* How many of the first elements can move so. */
FERRY_FUNCTION int ferry_in_pieces_(FERRY_GLOBAL const void *elements, int count)
{
    return (uintptr_t)elements % 16 == 0 ? count / 16 * 16 : 0;
}

/* A team loop that starts copying the elements from `first` to `end`, both multiples of 16. */
#define FERRY_STAGE_PIECES_(items, in, first, end)                            \
    FERRY_TEAM_FOR(ferry_k, (first) * (int)sizeof *(items) / 16,              \
                   (end) * (int)sizeof *(items) / 16)                         \
    FERRY_COPY_ASYNC(ferry_piece_, FERRY_PIECE_(FERRY_LOCAL, items, ferry_k), \
                     FERRY_PIECE_(FERRY_GLOBAL const, in, ferry_k))

/* A team loop that starts loading so many elements into the cache, unless they pass the array's
 * end. */
#define FERRY_PREFETCH_TILE_(in, first, count, end)                                   \
    FERRY_TEAM_FOR(ferry_line, 0,                                                     \
                   (first) + (count) > (end) ? 0 : (count) * (int)sizeof *(in) / 128) \
    FERRY_PREFETCH((FERRY_GLOBAL const char *)((in) + (first)) + 128 * ferry_line)

// clang-format off
/* A team loop that turns each 32 of the runs' totals into an exclusive scan, with its total in
 * `groups`. It takes a quarter of the shuffles that a team scan would. */
#define FERRY_SCAN_RUNS_(reducer, runs, groups, lanes)                                             \
    FERRY_GROUPS(ferry_group, 0, (lanes) / 32, 32) {                                               \
        FERRY_TYPE_(reducer) FERRY_VARIABLE_(reducer) = FERRY_IDENTITY_(reducer);                  \
        FERRY_GROUP_EXCLUSIVE_SCAN(ferry_j, 32 * ferry_group, 32 * ferry_group + 32, reducer,      \
                                   ferry_p, runs[ferry_j])                                         \
            runs[ferry_j] = ferry_p;                                                               \
        FERRY_GROUP_SINGLE groups[ferry_group] = FERRY_VARIABLE_(reducer);                         \
    }
// clang-format on

#endif
