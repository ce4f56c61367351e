/* A road network. The junctions lie on a grid, and two roads leave each, to the east and to the
 * south. A road is a chain of nodes, which reaches the next junction or is a dead end. */
#include "matrix/generators/grid.h"

enum { NODES_PER_JUNCTION = 12, EAST = 0, SOUTH = 1, DIRECTIONS = 2, MOST_ROADS = 2 * DIRECTIONS };
static const double through_probability = 0.8;

/* A junction's node is followed by those of its roads, up to the next junction's. */
static int32_t node_of_junction(const ferry_grid *grid, int32_t junction)
{
    uint64_t stream = ferry_draw_stream(FERRY_DRAW_GROUP, junction);
    bool is_at_an_end = junction == 0 || junction == grid->nodes;
    return NODES_PER_JUNCTION * junction +
           (is_at_an_end ? 0 : ferry_draw_below(&stream, NODES_PER_JUNCTION));
}

/* The road in direction d has the nodes after bounds[d], up to bounds[d + 1]. It may have none. */
typedef struct {
    int32_t junction_node, bounds[DIRECTIONS + 1];
} junction_roads;

static junction_roads roads_of(const ferry_grid *grid, int32_t junction)
{
    int32_t first = node_of_junction(grid, junction), end = node_of_junction(grid, junction + 1);
    uint64_t stream = ferry_draw_stream(FERRY_DRAW_ROW, junction);
    return (junction_roads){first,
                            {first, first + ferry_draw_below(&stream, end - first), end - 1}};
}

static int32_t last_node(const junction_roads *roads, int direction)
{
    int32_t last = roads->bounds[direction + 1];
    return last > roads->bounds[direction] ? last : roads->junction_node;
}

/* The junction one step forward (1) or back (-1), or -1 if no road joins the two. */
static int32_t joined_junction(const ferry_grid *grid, int32_t junction, int direction, int step)
{
    const int32_t point = grid->point_of_node[junction];
    const int32_t along = (direction == EAST ? point % grid->side : point / grid->side) + step;
    if (along < 0 || along >= grid->side)
        return -1;
    int32_t other = grid->node_of_point[point + step * (direction == SOUTH ? grid->side : 1)];
    double draw = ferry_draw_real(FERRY_DRAW_LINK, step > 0 ? junction : other, direction);
    return draw < through_probability ? other : -1;
}

static int32_t list_road_node(const void *context, int32_t node, int32_t *columns)
{
    const ferry_grid *grid = context;
    int32_t junction = node / NODES_PER_JUNCTION, linked[MOST_ROADS], other;
    junction -= node < node_of_junction(grid, junction);
    const junction_roads roads = roads_of(grid, junction);
    int count = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const int32_t first = roads.bounds[direction] + 1, last = roads.bounds[direction + 1];
        if (node >= first && node <= last)
            linked[count++] = node > first ? node - 1 : roads.junction_node;
        if (node >= first && node < last)
            linked[count++] = node + 1;
        if (node == last_node(&roads, direction)) {
            other = joined_junction(grid, junction, direction, 1);
            if (other >= 0)
                linked[count++] = node_of_junction(grid, other);
        }
        if (node != roads.junction_node)
            continue;
        if (first <= last)
            linked[count++] = first;
        other = joined_junction(grid, junction, direction, -1);
        if (other >= 0) {
            const junction_roads arriving = roads_of(grid, other);
            linked[count++] = last_node(&arriving, direction);
        }
    }
    return columns ? ferry_sort_neighbours(linked, count, columns) : count;
}

static ferry_size_estimate estimate_roads(int side)
{
    double junctions = (double)side * side;
    double links = NODES_PER_JUNCTION - 1 + DIRECTIONS * through_probability;
    return (ferry_size_estimate){NODES_PER_JUNCTION * junctions, 2 * links * junctions};
}

static ferry_status make_roads(const ferry_pattern_request *request, ferry_matrix *matrix)
{
    return ferry_grid_pattern(list_road_node, 2, FERRY_NATURAL_ORDER, request, matrix);
}

const ferry_matrix_family ferry_roads_family = {.name = "roads",
                                                .least_size = 1,
                                                .greatest_size = 13377,
                                                .estimate = estimate_roads,
                                                .table_bytes = ferry_square_grid_bytes,
                                                .make_pattern = make_roads};
