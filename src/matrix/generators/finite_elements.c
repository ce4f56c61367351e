/* Linear finite elements on a triangulated grid: scalar problems, elasticity and Stokes flow. */
#include "matrix/generators/grid.h"

#include <math.h>

/* Stokes flow has a field for each component of the velocity, and then the pressure. */
enum { COMPONENTS = 3, FIELDS = COMPONENTS + 1, STOKES_BLOCKS = FIELDS * FIELDS - 1 };

static int32_t list_elasticity_row(const void *grid, int32_t row, int32_t *columns)
{
    int32_t nodes[FERRY_GRID_STEPS];
    int32_t count = ferry_list_grid_edges(grid, row / COMPONENTS, columns ? nodes : NULL);
    for (int32_t i = 0; columns && i < count; i++)
        for (int component = 0; component < COMPONENTS; component++)
            *columns++ = COMPONENTS * nodes[i] + component;
    return COMPONENTS * count;
}

static int32_t list_saddle_row(const void *context, int32_t row, int32_t *columns)
{
    const ferry_grid *grid = context;
    const int fields = row / grid->nodes < COMPONENTS ? FIELDS : COMPONENTS;
    const int32_t count = ferry_list_grid_edges(grid, row % grid->nodes, columns);
    for (int32_t i = count; columns && i < fields * count; i++)
        columns[i] = columns[i - count] + grid->nodes;
    return fields * count;
}

/* Each segment, square and cube of the grid has one edge of its own. */
static ferry_size_estimate estimate_simplices(int side, int dimensions)
{
    double nodes = 1, cells = 1;
    for (int axis = 0; axis < dimensions; axis++) {
        nodes *= side;
        cells *= 2 * side - 1;
    }
    return (ferry_size_estimate){nodes, nodes + 2 * (cells - nodes)};
}

static ferry_size_estimate estimate_triangles(int side)
{
    return estimate_simplices(side, 2);
}

static ferry_size_estimate estimate_tetrahedra(int side)
{
    return estimate_simplices(side, 3);
}

static ferry_size_estimate estimate_elasticity(int side)
{
    ferry_size_estimate mesh = estimate_tetrahedra(side);
    return (ferry_size_estimate){COMPONENTS * mesh.rows, COMPONENTS * COMPONENTS * mesh.entries};
}

static ferry_size_estimate estimate_saddle(int side)
{
    ferry_size_estimate mesh = estimate_tetrahedra(side);
    return (ferry_size_estimate){FIELDS * mesh.rows, STOKES_BLOCKS * mesh.entries};
}

static double saddle_entries_before(int side, ferry_index row)
{
    ferry_size_estimate mesh = estimate_tetrahedra(side);
    double fields = (double)row / mesh.rows;
    return mesh.entries * (COMPONENTS * fields + fmin(fields, COMPONENTS));
}

static ferry_status make_triangles(const ferry_pattern_request *request, ferry_matrix *matrix)
{
    return ferry_grid_pattern(ferry_list_grid_edges, 2, request->order, request, matrix);
}

static ferry_status make_tetrahedra(const ferry_pattern_request *request, ferry_matrix *matrix)
{
    return ferry_grid_pattern(ferry_list_grid_edges, 3, request->order, request, matrix);
}

static ferry_status make_elasticity(const ferry_pattern_request *request, ferry_matrix *matrix)
{
    return ferry_grid_pattern(list_elasticity_row, 3, request->order, request, matrix);
}

static ferry_status make_saddle(const ferry_pattern_request *request, ferry_matrix *matrix)
{
    return ferry_grid_pattern(list_saddle_row, 3, request->order, request, matrix);
}

const ferry_matrix_family ferry_triangles_family = {.name = "triangles",
                                                    .least_size = 1,
                                                    .greatest_size = 46340,
                                                    .has_orders = true,
                                                    .estimate = estimate_triangles,
                                                    .table_bytes = ferry_square_grid_bytes,
                                                    .make_pattern = make_triangles};

const ferry_matrix_family ferry_tetrahedra_family = {.name = "tetrahedra",
                                                     .least_size = 1,
                                                     .greatest_size = 1290,
                                                     .has_orders = true,
                                                     .estimate = estimate_tetrahedra,
                                                     .table_bytes = ferry_cubic_grid_bytes,
                                                     .make_pattern = make_tetrahedra};

const ferry_matrix_family ferry_elasticity_family = {.name = "elasticity",
                                                     .least_size = 1,
                                                     .greatest_size = 894,
                                                     .has_orders = true,
                                                     .estimate = estimate_elasticity,
                                                     .table_bytes = ferry_cubic_grid_bytes,
                                                     .make_pattern = make_elasticity};

const ferry_matrix_family ferry_saddle_family = {.name = "saddle",
                                                 .least_size = 1,
                                                 .greatest_size = 812,
                                                 .has_orders = true,
                                                 .estimate = estimate_saddle,
                                                 .table_bytes = ferry_cubic_grid_bytes,
                                                 .entries_before = saddle_entries_before,
                                                 .make_pattern = make_saddle};
