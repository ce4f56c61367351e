/* A coarse operator of algebraic multigrid. Each point of a grid stands for an aggregate of random
 * size, and the larger two aggregates are, the further apart they may be and still be coupled. */
#include "matrix/generators/grid.h"

enum { REACH = 2 };
static const double entries_per_row = 18.3;

static double aggregate_size(int32_t point)
{
    return (double)(int64_t)(ferry_draw_stream(FERRY_DRAW_GROUP, point) >> 56) / 256;
}

/* Sizes have 8 bits, so none of this is rounded. */
static bool are_coupled(double a, double b, int squared_distance)
{
    if (squared_distance <= 3)
        return (squared_distance <= 1) | (a + b > 1.04);
    return a * a * a * a + b * b * b * b > 0.99;
}

static int32_t list_coarse_row(const void *context, int32_t node, int32_t *columns)
{
    const ferry_grid *grid = context;
    const int32_t side = grid->side, point = grid->point_of_node[node];
    const int x = point % side, y = point / side % side, z = point / side / side;
    const double size = aggregate_size(point);
    int32_t coupled[FERRY_MOST_NEIGHBOURS];
    int count = 0;
#pragma GCC unroll 5
    for (int k = -REACH; k <= REACH; k++)
#pragma GCC unroll 5
        for (int j = -REACH; j <= REACH; j++)
#pragma GCC unroll 5
            for (int i = -REACH; i <= REACH; i++) {
                const int squared_distance = i * i + j * j + k * k;
                if (squared_distance > REACH * REACH + 1 || x + i < 0 || x + i >= side ||
                    y + j < 0 || y + j >= side || z + k < 0 || z + k >= side)
                    continue;
                coupled[count] = point + (k * side + j) * side + i;
                count += are_coupled(size, aggregate_size(coupled[count]), squared_distance);
            }
    if (!columns)
        return count;
    for (int i = 0; i < count; i++)
        coupled[i] = grid->node_of_point[coupled[i]];
    return ferry_sort_neighbours(coupled, count, columns);
}

static ferry_size_estimate estimate_coarse(int side)
{
    double nodes = (double)side * side * side;
    return (ferry_size_estimate){nodes, entries_per_row * nodes};
}

static ferry_status make_coarse(const ferry_pattern_request *request, ferry_matrix *matrix)
{
    return ferry_grid_pattern(list_coarse_row, 3, FERRY_BANDED_ORDER, request, matrix);
}

const ferry_matrix_family ferry_coarse_family = {.name = "coarse",
                                                 .least_size = 1,
                                                 .greatest_size = 1290,
                                                 .estimate = estimate_coarse,
                                                 .table_bytes = ferry_cubic_grid_bytes,
                                                 .make_pattern = make_coarse};
