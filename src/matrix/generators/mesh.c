/* The mesh, whose nodes are the points of a cubic grid in Morton order.
 *
 * A table of all points could outweigh one part of the matrix. So the grid is cut into bricks,
 * which are in Morton order too, and bricks of one shape share a table of their points. */
#include "matrix/generators/families.h"

#include <math.h>
#include <stdlib.h>

/* A brick's shape has a bit for each axis along which the grid's end cuts it short. */
enum { BLOCK_SIZE = 3, BRICK_SIDE = 16, BRICK_POINTS = 16 * 16 * 16, SHAPES = 8 };
static const double link_probability = 0.55;

typedef struct {
    int x, y, z;
} point;

/* The cells of a box in Morton order. A cell is (z * stride + y) * stride + x. */
typedef struct {
    point size;
    int stride;
    int32_t count, *cell_of_number, *number_of_cell;
} morton_box;

typedef struct {
    int side;
    morton_box bricks, shapes[SHAPES];
    int32_t *first_node; /* of each brick, by its number */
} morton_grid;

static int32_t cell_at(int stride, point at)
{
    return (at.z * stride + at.y) * stride + at.x;
}

static point point_of(const morton_box *box, int32_t number)
{
    int32_t cell = box->cell_of_number[number];
    return (point){cell % box->stride, cell / box->stride % box->stride,
                   cell / box->stride / box->stride};
}

/* Numbers the cells of the cube at `corner` whose width is a power of two. */
static void number_cells(morton_box *box, point corner, int width)
{
    if (corner.x >= box->size.x || corner.y >= box->size.y || corner.z >= box->size.z)
        return;
    if (width == 1) {
        box->number_of_cell[cell_at(box->stride, corner)] = box->count;
        box->cell_of_number[box->count++] = cell_at(box->stride, corner);
        return;
    }
    int half = width / 2;
    for (int octant = 0; octant < 8; octant++)
        number_cells(box,
                     (point){corner.x + (octant & 1) * half, corner.y + (octant >> 1 & 1) * half,
                             corner.z + (octant >> 2) * half},
                     half);
}

/* Takes its two tables from `*room`. */
static morton_box make_box(point size, int stride, int32_t **room)
{
    int cells = stride * stride * stride, width = 1;
    morton_box box = {size, stride, 0, *room, *room + cells};
    *room += 2 * (size_t)cells;
    while (width < stride)
        width *= 2;
    number_cells(&box, (point){0}, width);
    return box;
}

static const morton_box *shape_of(const morton_grid *grid, point brick)
{
    int cut = grid->side / BRICK_SIDE;
    return &grid->shapes[(brick.x == cut) | (brick.y == cut) << 1 | (brick.z == cut) << 2];
}

static int32_t node_at(const morton_grid *grid, unsigned x, unsigned y, unsigned z)
{
    point brick = {(int)(x / BRICK_SIDE), (int)(y / BRICK_SIDE), (int)(z / BRICK_SIDE)};
    point within = {(int)(x % BRICK_SIDE), (int)(y % BRICK_SIDE), (int)(z % BRICK_SIDE)};
    return grid->first_node[grid->bricks.number_of_cell[cell_at(grid->bricks.stride, brick)]] +
           shape_of(grid, brick)->number_of_cell[cell_at(BRICK_SIDE, within)];
}

static point place_of(const morton_grid *grid, int32_t node)
{
    int32_t number = 0;
    for (int32_t left = grid->bricks.count; left > 1; left -= left / 2)
        number += grid->first_node[number + left / 2] <= node ? left / 2 : 0;
    point brick = point_of(&grid->bricks, number);
    point within = point_of(shape_of(grid, brick), node - grid->first_node[number]);
    return (point){brick.x * BRICK_SIDE + within.x, brick.y * BRICK_SIDE + within.y,
                   brick.z * BRICK_SIDE + within.z};
}

static int list_links(const void *context, int32_t node, int32_t *neighbours)
{
    const morton_grid *grid = context;
    const point at = place_of(grid, node);
    const int last = grid->side - 1;
    int32_t linked[FERRY_MOST_NEIGHBOURS];
    int count = 0;
    for (int z = at.z - (at.z > 0); z <= at.z + (at.z < last); z++)
        for (int y = at.y - (at.y > 0); y <= at.y + (at.y < last); y++)
            for (int x = at.x - (at.x > 0); x <= at.x + (at.x < last); x++) {
                int32_t other = node_at(grid, (unsigned)x, (unsigned)y, (unsigned)z);
                /* Both ends of a link make the same draw. */
                double draw = ferry_draw_real(FERRY_DRAW_LINK, node < other ? node : other,
                                              node < other ? other : node);
                linked[count] = other;
                count += other == node || draw < link_probability;
            }
    return ferry_sort_neighbours(linked, count, neighbours);
}

static int bricks_along(int side)
{
    return (side + BRICK_SIDE - 1) / BRICK_SIDE;
}

static size_t table_bytes(int side)
{
    size_t along = (size_t)bricks_along(side);
    return (3 * along * along * along + (size_t)2 * SHAPES * BRICK_POINTS) * sizeof(int32_t);
}

static ferry_size_estimate estimate_mesh(int side)
{
    ferry_size_estimate stencil = ferry_stencil27_family.estimate(side);
    double nodes = stencil.rows, candidates = (stencil.entries - nodes) / 2;
    /* Six standard deviations above the mean. */
    double links = link_probability * candidates + 3 * sqrt(candidates);
    return (ferry_size_estimate){BLOCK_SIZE * nodes, BLOCK_SIZE * BLOCK_SIZE * (nodes + 2 * links)};
}

static ferry_status make_mesh(const ferry_pattern_request *request, ferry_matrix *matrix)
{
    const int side = request->size;
    int32_t *tables = calloc(1, table_bytes(side)), *room = tables;
    if (!tables)
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory for numbering the nodes");
    const int along = bricks_along(side), lengths[] = {BRICK_SIDE, side % BRICK_SIDE};
    morton_grid grid = {side, .bricks = make_box((point){along, along, along}, along, &room)};
    for (int shape = 0; shape < SHAPES; shape++)
        grid.shapes[shape] =
            make_box((point){lengths[shape & 1], lengths[shape >> 1 & 1], lengths[shape >> 2]},
                     BRICK_SIDE, &room);
    grid.first_node = room;
    for (int32_t number = 0, nodes = 0; number < grid.bricks.count; number++) {
        grid.first_node[number] = nodes;
        nodes += shape_of(&grid, point_of(&grid.bricks, number))->count;
    }
    ferry_status status = ferry_graph_pattern(&(ferry_graph){BLOCK_SIZE, list_links, &grid},
                                              request->first_row, matrix);
    free(tables);
    return status;
}

const ferry_matrix_family ferry_mesh_family = {.name = "mesh",
                                               .least_size = 1,
                                               .greatest_size = 894,
                                               .estimate = estimate_mesh,
                                               .make_pattern = make_mesh};
