/* A square or cubic grid, cut irregularly into triangles or tetrahedra, and numbered in an order.
 */
#ifndef FERRY_MATRIX_GENERATORS_GRID_H
#define FERRY_MATRIX_GENERATORS_GRID_H

#include "matrix/generators/families.h"

/* The steps from a point to those around it, itself among them. */
enum { FERRY_GRID_STEPS = 27 };

/* A point is (z * side + y) * side + x, and a node is a point's number in the order. */
typedef struct {
    int side, layers; /* one layer, or `side` of them */
    int32_t nodes;
    int32_t *point_of_node, *node_of_point;
    uint32_t *edges_of_point; /* a bit for each step along an edge, and for staying */
    int32_t steps[FERRY_GRID_STEPS];
} ferry_grid;

double ferry_square_grid_bytes(int side);
double ferry_cubic_grid_bytes(int side);

/* Makes a pattern whose rows are listed with the ferry_grid as their context. */
ferry_status ferry_grid_pattern(ferry_row_lister *list_row, int dimensions, ferry_node_order order,
                                const ferry_pattern_request *request, ferry_matrix *matrix);

/* A ferry_row_lister: the node, and those that share an edge with it. */
int32_t ferry_list_grid_edges(const void *context, int32_t node, int32_t *neighbours);

#endif
