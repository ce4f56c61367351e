/* The shape of a launch: what its kernel's outer loop runs over. */
#ifndef FERRY_SHAPE_H
#define FERRY_SHAPE_H

#include <ferry/base.h>
#include <ferry/lowering/core/launch.h>
#include <ferry/lowering/core/preprocessor.h>

/* Make one with the functions below; the fields are Ferry's own. */
typedef struct ferry_shape {
    int rank_;
    int team_size_;
    const char *label_;
    size_t scratch_bytes_;
    /* How many were given, and then one for each index. */
    int16_t lanes_[1 + FERRY_MAX_RANK], iterations_[1 + FERRY_MAX_RANK];
    int registers_;
    bool of_teams_, of_scan_;
    ferry_index bounds_[FERRY_MAX_RANK][2];
} ferry_shape;

/* ferry_range(n), ferry_range(rows, columns), ...: 1 to 6 extents, the slowest first. */
#define ferry_range(...) FERRY_RANGE_(FERRY_COUNT_(__VA_ARGS__), __VA_ARGS__, 0, 0, 0, 0, 0, ~)

/* ferry_bounds(1, n - 1, 1, m - 1): the same with a half-open pair for each index. */
#define ferry_bounds(...) \
    FERRY_BOUNDS_(FERRY_COUNT_(__VA_ARGS__), __VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, ~)

#define FERRY_RANGE_(rank, a, b, c, d, e, f, ...) \
    ferry_box_(2 * (rank), 0, a, 0, b, 0, c, 0, d, 0, e, 0, f)
#define FERRY_BOUNDS_(count, a, b, c, d, e, f, g, h, i, j, k, l, ...) \
    ferry_box_(count, a, b, c, d, e, f, g, h, i, j, k, l)

static inline ferry_shape ferry_box_(int bound_count, ferry_index a, ferry_index b, ferry_index c,
                                     ferry_index d, ferry_index e, ferry_index f, ferry_index g,
                                     ferry_index h, ferry_index i, ferry_index j, ferry_index k,
                                     ferry_index l)
{
    /* Rank 0 stands for an unpaired bound, which the launch refuses. */
    int rank = bound_count % 2 ? 0 : bound_count / 2;
    const ferry_index bounds[FERRY_MAX_RANK][2] = {{a, b}, {c, d}, {e, f}, {g, h}, {i, j}, {k, l}};
    /* In parts, since gcc clears a whole one with an instruction that is slow to start. */
    ferry_shape shape;
    __builtin_memset(&shape, 0, offsetof(ferry_shape, bounds_));
    __builtin_memcpy(shape.bounds_, bounds, sizeof bounds);
    shape.rank_ = rank;
    return shape;
}

/* Leaves the team size to the kernel, if it has one, or else to the device. */
#define FERRY_AUTO 0

/* `count` teams of `team_size` lanes. */
static inline ferry_shape ferry_teams(ferry_index count, int team_size)
{
    ferry_shape shape = ferry_range(count);
    shape.team_size_ = team_size;
    shape.of_teams_ = true;
    return shape;
}

/* Gives each team `bytes` for its FERRY_SCRATCH arrays. */
static inline ferry_shape ferry_with_scratch(ferry_shape shape, size_t bytes)
{
    shape.scratch_bytes_ = bytes;
    return shape;
}

/* ferry_with_lanes(ferry_range(rows, columns), 8, 32): a GPU's block, with a number for each index.
 * ferry_with_iterations(shape, 4, 1): how many iterations each of its lanes takes. */
#define ferry_with_lanes(shape, ...) FERRY_WITH_BLOCK_(shape, true, __VA_ARGS__)
#define ferry_with_iterations(shape, ...) FERRY_WITH_BLOCK_(shape, false, __VA_ARGS__)

#define FERRY_WITH_BLOCK_(shape, of_lanes, ...) \
    FERRY_WITH_SIX_(shape, of_lanes, FERRY_COUNT_(__VA_ARGS__), __VA_ARGS__, 0, 0, 0, 0, 0, ~)
#define FERRY_WITH_SIX_(shape, of_lanes, count, a, b, c, d, e, f, ...) \
    ferry_with_block_(shape, of_lanes, count, a, b, c, d, e, f)

static inline ferry_shape ferry_with_block_(ferry_shape shape, bool of_lanes, int count, int a,
                                            int b, int c, int d, int e, int f)
{
    const int given[] = {count, a, b, c, d, e, f};
    int16_t *kept = of_lanes ? shape.lanes_ : shape.iterations_;
    for (int k = 0; k <= FERRY_MAX_RANK; k++)
        kept[k] = (int16_t)(given[k] < 0 || given[k] > INT16_MAX ? -1 : given[k]);
    return shape;
}

/* The most registers that a GPU's compiler may give each lane. */
static inline ferry_shape ferry_with_registers(ferry_shape shape, int registers)
{
    shape.registers_ = registers;
    return shape;
}

/* Gives profilers a name for the launch, in place of its kernel's. It is read at the launch. */
static inline ferry_shape ferry_with_label(ferry_shape shape, const char *label)
{
    shape.label_ = label;
    return shape;
}

#endif
