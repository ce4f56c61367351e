/* Matrices on a cubic grid: the stencils and the mesh. */
#include "matrix/generate_families.h"

#include <math.h>
#include <stdlib.h>

enum { MESH_BLOCK_SIZE = 3 };
static const double mesh_link_probability = 0.55;

static double cube(double side)
{
    return side * side * side;
}

/* Points are numbered with x running fastest. */
static int list_27_points(const void *context, int32_t point, int32_t *neighbours)
{
    const int side = *(const int *)context;
    int x = point % side, y = point / side % side, z = point / side / side, count = 0;
    for (int k = z - (z > 0); k <= z + (z < side - 1); k++)
        for (int j = y - (y > 0); j <= y + (y < side - 1); j++)
            for (int i = x - (x > 0); i <= x + (x < side - 1); i++)
                neighbours[count++] = (k * side + j) * side + i;
    return count;
}

static int list_7_points(const void *context, int32_t point, int32_t *neighbours)
{
    const int side = *(const int *)context;
    const int strides[] = {1, side, side * side};
    const int position[] = {point % side, point / side % side, point / side / side};
    int count = 0;
    for (int axis = 2; axis >= 0; axis--)
        if (position[axis] > 0)
            neighbours[count++] = point - strides[axis];
    neighbours[count++] = point;
    for (int axis = 0; axis < 3; axis++)
        if (position[axis] < side - 1)
            neighbours[count++] = point + strides[axis];
    return count;
}

static ferry_forecast forecast_stencil27(int side)
{
    return (ferry_forecast){cube(side), cube(3 * side - 2), 0};
}

static ferry_forecast forecast_stencil7(int side)
{
    return (ferry_forecast){cube(side), 7 * cube(side) - 6.0 * side * side, 0};
}

static ferry_status make_stencil27(int side, ferry_matrix *matrix)
{
    return ferry_graph_pattern(&(ferry_graph){side * side * side, 1, list_27_points, &side},
                               matrix);
}

static ferry_status make_stencil7(int side, ferry_matrix *matrix)
{
    return ferry_graph_pattern(&(ferry_graph){side * side * side, 1, list_7_points, &side}, matrix);
}

/* The nodes of the mesh are the points of the grid, in Morton order. */
typedef struct {
    int side;
    int32_t nodes;
    int32_t *point_of_node, *node_of_point;
} morton_grid;

/* Numbers the points of the cube at (x, y, z) whose width is a power of two. */
static void number_points(morton_grid *grid, int x, int y, int z, int width)
{
    if (x >= grid->side || y >= grid->side || z >= grid->side)
        return;
    if (width == 1) {
        int32_t point = (z * grid->side + y) * grid->side + x;
        grid->node_of_point[point] = grid->nodes;
        grid->point_of_node[grid->nodes++] = point;
        return;
    }
    int half = width / 2;
    for (int octant = 0; octant < 8; octant++)
        number_points(grid, x + (octant & 1) * half, y + (octant >> 1 & 1) * half,
                      z + (octant >> 2) * half, half);
}

static int list_mesh_links(const void *context, int32_t node, int32_t *neighbours)
{
    const morton_grid *grid = context;
    int32_t points[FERRY_MOST_NEIGHBOURS], linked[FERRY_MOST_NEIGHBOURS];
    int candidates = list_27_points(&grid->side, grid->point_of_node[node], points), count = 0;
    for (int i = 0; i < candidates; i++) {
        int32_t other = grid->node_of_point[points[i]];
        /* Both ends of a link make the same draw. */
        double draw = ferry_draw_real(FERRY_DRAW_LINK, node < other ? node : other,
                                      node < other ? other : node);
        linked[count] = other;
        count += other == node || draw < mesh_link_probability;
    }
    return ferry_sort_neighbours(linked, count, neighbours);
}

static ferry_forecast forecast_mesh(int side)
{
    double nodes = cube(side), candidates = (cube(3 * side - 2) - nodes) / 2;
    /* Six standard deviations above the mean. */
    double links = mesh_link_probability * candidates + 3 * sqrt(candidates);
    double entries = MESH_BLOCK_SIZE * MESH_BLOCK_SIZE * (nodes + 2 * links);
    return (ferry_forecast){MESH_BLOCK_SIZE * nodes, entries, 2 * nodes * sizeof(int32_t)};
}

static ferry_status make_mesh(int side, ferry_matrix *matrix)
{
    int32_t nodes = side * side * side;
    int32_t *tables = calloc(2 * (size_t)nodes, sizeof *tables);
    if (!tables)
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory for %d nodes", nodes);
    morton_grid grid = {side, 0, tables, tables + nodes};
    int width = 1;
    while (width < side)
        width *= 2;
    number_points(&grid, 0, 0, 0, width);
    ferry_status status =
        ferry_graph_pattern(&(ferry_graph){nodes, MESH_BLOCK_SIZE, list_mesh_links, &grid}, matrix);
    free(tables);
    return status;
}

const ferry_matrix_family ferry_stencil27_family = {.name = "stencil27",
                                                    .least_size = 1,
                                                    .greatest_size = 1290,
                                                    .stencil_points = 27,
                                                    .forecast = forecast_stencil27,
                                                    .make_pattern = make_stencil27};

const ferry_matrix_family ferry_stencil7_family = {.name = "stencil7",
                                                   .least_size = 1,
                                                   .greatest_size = 1290,
                                                   .stencil_points = 7,
                                                   .forecast = forecast_stencil7,
                                                   .make_pattern = make_stencil7};

const ferry_matrix_family ferry_mesh_family = {.name = "mesh",
                                               .least_size = 1,
                                               .greatest_size = 894,
                                               .forecast = forecast_mesh,
                                               .make_pattern = make_mesh};
