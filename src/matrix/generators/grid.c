/* Each point has a random priority, and the diagonal of each square and each cube goes through its
 * lowest corner. That is a pulling triangulation: six tetrahedra a cube, whose faces match. */
#include "matrix/generators/grid.h"

#include <stdlib.h>

enum { STAY = FERRY_GRID_STEPS / 2, SHUFFLED_RUN = 64, TABLES = 3 };

static uint64_t lower(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint32_t find_edges(const ferry_grid *grid, int x, int y, int z)
{
    const int32_t point = (z * grid->side + y) * grid->side + x;
    uint64_t priority[FERRY_GRID_STEPS] = {0}, lowest[FERRY_GRID_STEPS] = {0};
    uint32_t inside = 0, edges = 0;
    for (int k = z == 0; k < 2 + (z < grid->layers - 1); k++)
        for (int j = y == 0; j < 2 + (y < grid->side - 1); j++)
            for (int i = x == 0; i < 2 + (x < grid->side - 1); i++) {
                int step = 9 * k + 3 * j + i;
                priority[step] = lowest[step] =
                    ferry_draw_stream(FERRY_DRAW_PRIORITY, point + grid->steps[step]);
                inside |= 1U << step;
            }
            /* Axis by axis, `lowest` comes to cover the box that each step spans. */
#pragma GCC unroll 3
    for (int stride = 1; stride <= 9; stride *= 3)
#pragma GCC unroll 27
        for (int step = 0; step < FERRY_GRID_STEPS; step++)
            lowest[step] = lower(lowest[step], lowest[step - (step / stride % 3 - 1) * stride]);
    for (int step = 0; step < FERRY_GRID_STEPS; step++)
        edges |= (uint32_t)(lowest[step] == lower(priority[step], priority[STAY])) << step;
    return edges & inside;
}

static void triangulate(ferry_grid *grid)
{
    const int side = grid->side;
    for (int step = 0; step < FERRY_GRID_STEPS; step++)
        grid->steps[step] = ((step / 9 - 1) * side + step / 3 % 3 - 1) * side + step % 3 - 1;
#pragma omp parallel for schedule(static)
    for (int line = 0; line < side * grid->layers; line++)
        for (int x = 0; x < side; x++)
            grid->edges_of_point[line * side + x] = find_edges(grid, x, line % side, line / side);
}

/* Lists the points of the cube at (x, y, z), whose width is a power of two. Returns their end. */
static int32_t *list_in_morton_order(const ferry_grid *grid, int x, int y, int z, int width,
                                     int32_t *points)
{
    if (width == 1) {
        *points = (z * grid->side + y) * grid->side + x;
        return points + 1;
    }
    const int half = width / 2;
    for (int k = z; k < z + width && k < grid->layers; k += half)
        for (int j = y; j < y + width && j < grid->side; j += half)
            for (int i = x; i < x + width && i < grid->side; i += half)
                points = list_in_morton_order(grid, i, j, k, half, points);
    return points;
}

static void order_in_shuffled_runs(ferry_grid *grid, int32_t run)
{
    int width = 1;
    while (width < grid->side)
        width *= 2;
    list_in_morton_order(grid, 0, 0, 0, width, grid->point_of_node);
#pragma omp parallel for schedule(static)
    for (int64_t first = 0; first < grid->nodes; first += run) {
        int32_t *points = grid->point_of_node + first;
        uint64_t stream = ferry_draw_stream(FERRY_DRAW_ORDER, first);
        for (int32_t i = 1; i < run && first + i < grid->nodes; i++) {
            int32_t other = ferry_draw_below(&stream, i + 1), point = points[i];
            points[i] = points[other];
            points[other] = point;
        }
    }
}

static int degree_of(const ferry_grid *grid, int32_t point)
{
    return __builtin_popcount(grid->edges_of_point[point]);
}

/* Breadth first from a corner, taking each point's new neighbours by rising degree. Until it is
 * filled, node_of_point marks the points that were reached. */
static void order_by_cuthill_mckee(ferry_grid *grid)
{
    int32_t *queue = grid->point_of_node, *is_reached = grid->node_of_point, end = 1;
    queue[0] = 0;
    is_reached[0] = true;
    for (int32_t next = 0; next < end; next++) {
        const int32_t point = queue[next], first_new = end;
        for (uint32_t edges = grid->edges_of_point[point]; edges; edges &= edges - 1) {
            int32_t other = point + grid->steps[__builtin_ctz(edges)];
            if (is_reached[other])
                continue;
            is_reached[other] = true;
            int32_t place = end++;
            for (; place > first_new && degree_of(grid, queue[place - 1]) > degree_of(grid, other);
                 place--)
                queue[place] = queue[place - 1];
            queue[place] = other;
        }
    }
}

static void number_points(ferry_grid *grid, ferry_node_order order)
{
    if (order == FERRY_BANDED_ORDER)
        order_by_cuthill_mckee(grid);
    else
        order_in_shuffled_runs(grid, order == FERRY_RANDOM_ORDER ? grid->nodes : SHUFFLED_RUN);
#pragma omp parallel for schedule(static)
    for (int32_t node = 0; node < grid->nodes; node++)
        grid->node_of_point[grid->point_of_node[node]] = node;
}

double ferry_square_grid_bytes(int side)
{
    return (double)side * side * TABLES * sizeof(int32_t);
}

double ferry_cubic_grid_bytes(int side)
{
    return side * ferry_square_grid_bytes(side);
}

ferry_status ferry_grid_pattern(ferry_row_lister *list_row, int dimensions, ferry_node_order order,
                                const ferry_pattern_request *request, ferry_matrix *matrix)
{
    ferry_grid grid = {.side = request->size, .layers = dimensions == 3 ? request->size : 1};
    grid.nodes = grid.side * grid.side * grid.layers;
    int32_t *tables = calloc((size_t)grid.nodes, TABLES * sizeof *tables);
    if (!tables)
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory for numbering the nodes");
    grid.point_of_node = tables;
    grid.node_of_point = tables + grid.nodes;
    grid.edges_of_point = (uint32_t *)grid.node_of_point + grid.nodes;
    triangulate(&grid);
    number_points(&grid, order);
    ferry_status status = ferry_listed_pattern(list_row, &grid, request, matrix);
    free(tables);
    return status;
}

int32_t ferry_list_grid_edges(const void *context, int32_t node, int32_t *neighbours)
{
    const ferry_grid *grid = context;
    const int32_t point = grid->point_of_node[node];
    if (!neighbours)
        return degree_of(grid, point);
    int32_t linked[FERRY_GRID_STEPS];
    int count = 0;
    for (uint32_t edges = grid->edges_of_point[point]; edges; edges &= edges - 1)
        linked[count++] = grid->node_of_point[point + grid->steps[__builtin_ctz(edges)]];
    return ferry_sort_neighbours(linked, count, neighbours);
}
