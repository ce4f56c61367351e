#include "shapes.h"

#include "runtime/tiles.h"
#include "support/support.h"

enum { SCRATCH_BYTES = 512 * sizeof(double) };

/* The rows for each value of the first index. */
static int rows_of_slice(const trial *kernel)
{
    return kernel->shape == RANGE_OF_PLANES ? ROWS_OF_PLANE : 1;
}

static int rank_of(const trial *kernel)
{
    return kernel->shape == RANGE_1D ? 1 : kernel->shape == RANGE_2D ? 2 : 3;
}

extents few_rows(const trial *kernel, ferry_index most_columns, uint64_t *seed)
{
    if (kernel->most_columns && kernel->most_columns < most_columns)
        most_columns = kernel->most_columns;
    const ferry_index rows = (1 + random_below(seed, 5)) * rows_of_slice(kernel);
    return (extents){rows, 1 + most_columns / 2 + random_below(seed, most_columns / 2)};
}

/* A row is a little short of whole tiles, since a version must not leave many lanes idle. */
extents long_range(const ferry_device *gpu, range_length length, uint64_t *seed)
{
    static const ferry_index iterations_of_unit[] = {
        [FOR_128_REGISTERS] = 200, [FOR_64_REGISTERS] = 600, [FOR_DEEPENING] = 8192};
    const ferry_index columns = 450 + random_below(seed, 62);
    const ferry_index count = gpu->compute_units * iterations_of_unit[length];
    const ferry_index planes = count / (columns * ROWS_OF_PLANE) + 1;
    return (extents){planes * ROWS_OF_PLANE, columns};
}

ferry_shape shape_for(const trial *kernel, extents size, uint64_t *seed)
{
    static const int team_sizes[] = {FERRY_AUTO, 1, 33};
    const int team_size = team_sizes[random_below(seed, 3)];
    const ferry_index rows = size.rows, columns = size.columns;
    switch (kernel->shape) {
    case RANGE_1D:
        return ferry_range(rows * columns);
    case RANGE_2D:
        return ferry_bounds(FIRST_ROW, FIRST_ROW + rows, FIRST_COLUMN, FIRST_COLUMN + columns);
    case RANGE_3D:
        return ferry_range(rows, 1, columns);
    case RANGE_OF_PLANES:
        return ferry_bounds(FIRST_ROW, FIRST_ROW + rows / ROWS_OF_PLANE, 0, ROWS_OF_PLANE,
                            FIRST_COLUMN, FIRST_COLUMN + columns);
    case TEAMS:
        return ferry_with_scratch(ferry_teams(rows, team_size), SCRATCH_BYTES);
    default:
        return ferry_teams(rows, (int)columns);
    }
}

static ferry_shape with_tiles(ferry_shape range, int rank, tile_shape tiles)
{
    const int *lanes = tiles.lanes, *depth = tiles.depth;
    if (rank == 1)
        return ferry_with_iterations(ferry_with_lanes(range, lanes[0]), depth[0]);
    if (rank == 2)
        return ferry_with_iterations(ferry_with_lanes(range, lanes[0], lanes[1]), depth[0],
                                     depth[1]);
    range = ferry_with_lanes(range, lanes[0], lanes[1], lanes[2]);
    return ferry_with_iterations(range, depth[0], depth[1], depth[2]);
}

ferry_shape with_any_tiles(ferry_shape shape, const trial *kernel, uint64_t *seed)
{
    enum { BY_HAND = 4 };
    static const struct {
        int lanes_down, lanes_across, down, across;
    } tiles[BY_HAND] = {{3, 7, 1, 1}, {1, 32, 2, 1}, {2, 32, 1, 4}, {2, 5, 2, 3}};
    const int64_t choice = random_below(seed, BY_HAND + 1);
    if (choice == BY_HAND || kernel->shape >= TEAMS)
        return shape;
    const int high = tiles[choice].lanes_down, wide = tiles[choice].lanes_across;
    const int down = tiles[choice].down, across = tiles[choice].across;
    const tile_shape by_rank[] = {{{high * wide}, {down * across}, 0},
                                  {{high, wide}, {down, across}, 0},
                                  {{high, 1, wide}, {down, 1, across}, 0}};
    return with_tiles(shape, rank_of(kernel), by_rank[rank_of(kernel) - 1]);
}

/* The smallest makes most bodies spill. */
ferry_shape with_any_budget(ferry_shape shape, uint64_t *seed)
{
    static const int budgets[] = {24, 24, 40, 255};
    return ferry_with_registers(shape, budgets[random_below(seed, 4)]);
}

static ferry_index past_one_tile(const tile_shape *tiles, int d, uint64_t *seed)
{
    const int span = tiles->lanes[d] * tiles->depth[d];
    return span + 1 + random_below(seed, span);
}

ferry_shape deepened_by_hand(const ferry_device *gpu, const trial *kernel, int number,
                             extents *size, uint64_t *seed)
{
    enum { LONG = 1 << 20 };
    const int rank = rank_of(kernel), middle = rank == 3 ? rows_of_slice(kernel) : LONG;
    const ferry_work_ work = {.rank = rank, .count = INT32_MAX, .extent = {LONG, middle, LONG}};
    const deepening deepened = {.depth = (uint8_t)(2 << number / 2), .is_across = number % 2};
    tile_shape tiles;
    assert_true(ferry_deep_tiles(gpu, &work, deepened, &tiles));
    size->rows = rank == 1 ? 1 : past_one_tile(&tiles, 0, seed) * rows_of_slice(kernel);
    size->columns = past_one_tile(&tiles, rank - 1, seed);
    return with_tiles(shape_for(kernel, *size, seed), rank, tiles);
}
