/* Stencils on a cubic grid. */
#include "matrix/generators/families.h"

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

static ferry_size_estimate estimate_stencil27(int side)
{
    return (ferry_size_estimate){cube(side), cube(3 * side - 2)};
}

static ferry_size_estimate estimate_stencil7(int side)
{
    return (ferry_size_estimate){cube(side), 7 * cube(side) - 6.0 * side * side};
}

/* Along one axis: a coordinate, the points within one step of it, and their sum over those before.
 */
typedef struct {
    double at, span, spans_before;
} axis_count;

static axis_count count_along(int side, ferry_index at)
{
    return (axis_count){(double)at, 1 + (at > 0) + (at < side - 1),
                        (double)(3 * at - (at > 0) - (at == side))};
}

/* A point has the product of its spans as neighbours. */
static double stencil27_entries_before(int side, ferry_index row)
{
    axis_count x = count_along(side, row % side), y = count_along(side, row / side % side),
               z = count_along(side, row / side / side);
    double line = 3 * side - 2;
    return z.spans_before * line * line +
           z.span * (y.spans_before * line + y.span * x.spans_before);
}

/* A point has the sum of its spans as neighbours, less the two repeats of itself. */
static double stencil7_entries_before(int side, ferry_index row)
{
    axis_count x = count_along(side, row % side), y = count_along(side, row / side % side),
               z = count_along(side, row / side / side);
    double line = 3 * side - 2;
    double along_x = (z.at * side + y.at) * line + x.spans_before,
           along_y = (z.at * line + y.spans_before) * side + y.span * x.at,
           along_z = z.spans_before * side * side + z.span * (y.at * side + x.at);
    return along_x + along_y + along_z - 2 * (double)row;
}

static ferry_status make_stencil27(const ferry_pattern_request *request, ferry_matrix *matrix)
{
    return ferry_graph_pattern(&(ferry_graph){1, list_27_points, &request->size},
                               request->first_row, matrix);
}

static ferry_status make_stencil7(const ferry_pattern_request *request, ferry_matrix *matrix)
{
    return ferry_graph_pattern(&(ferry_graph){1, list_7_points, &request->size}, request->first_row,
                               matrix);
}

const ferry_matrix_family ferry_stencil27_family = {.name = "stencil27",
                                                    .least_size = 1,
                                                    .greatest_size = 1290,
                                                    .stencil_points = 27,
                                                    .estimate = estimate_stencil27,
                                                    .entries_before = stencil27_entries_before,
                                                    .make_pattern = make_stencil27};

const ferry_matrix_family ferry_stencil7_family = {.name = "stencil7",
                                                   .least_size = 1,
                                                   .greatest_size = 1290,
                                                   .stencil_points = 7,
                                                   .estimate = estimate_stencil7,
                                                   .entries_before = stencil7_entries_before,
                                                   .make_pattern = make_stencil7};
