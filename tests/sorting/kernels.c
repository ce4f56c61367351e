#include "kernels.h"

/* Names that the macros use too. They must work, though they may be shadowed. */
#pragma GCC diagnostic ignored "-Wshadow"
#define LANES 3
typedef affine tile;

FERRY_FUNCTION bool b(shape one, shape other)
{
    return one.key < other.key;
}

FERRY_DEFINE_SORT(sort_shapes, shape, b);
FERRY_DEFINE_SORT(sort_particles, particle, comes_first);
FERRY_DEFINE_SELECT(select_particles, particle, is_in_marked_cell, (int32_t, cells),
                    (FERRY_IN(uint8_t), marks));
FERRY_DEFINE_SEGMENTS(compose, FERRY_CUSTOM(tile, end, first_then, no_change()));

FERRY_KERNEL(make_keys, (FERRY_OUT(uint32_t), keys))
{
    FERRY_FOR(i)
        keys[i] = key_at(i);
}

/* Pairs of key and source that rise strictly, each of which belongs together, are all of them. */
FERRY_KERNEL(count_misplaced, (ferry_index, n), (FERRY_IN(uint32_t), sorted),
             (FERRY_IN(int64_t), sources), (FERRY_RESULT(int64_t), faults))
{
    FERRY_REDUCE(i, FERRY_SUM(int64_t, faults)) {
        faults += sources[i] < 0 || sources[i] >= n || key_at(sources[i]) != sorted[i];
        if (i > 0)
            faults += sorted[i] < sorted[i - 1] ||
                      (sorted[i] == sorted[i - 1] && sources[i] <= sources[i - 1]);
    }
}
