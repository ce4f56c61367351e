/* A circuit: subcircuits, some wires between them, and supply nets that reach everywhere. */
#include "matrix/generators/clusters.h"

enum {
    NETS = 6,
    LARGEST_SUBCIRCUIT = 600,
    SMALL_SUBCIRCUIT = 60,
    WHOLE_PERCENT = 20,
    MOST_WIRES = 24,
    MORE_WIRES_PERCENT = 66,
    FAR_PERCENT = 13
};
static const double ordinary_row_entries = 6.1;

/* The nets lie evenly among the nodes. In a tiny circuit, some are one node. */
static int32_t node_of_net(int32_t nodes, int net)
{
    return (int32_t)((int64_t)nodes * net / NETS);
}

static bool is_net(int32_t nodes, int32_t node)
{
    int net = (int)(((int64_t)node * NETS + NETS - 1) / nodes);
    return node_of_net(nodes, net < NETS ? net : NETS - 1) == node;
}

/* The net that supplies a node, or else the node itself. The first net has a fifth of the nodes,
 * and each further one half as many. */
static int32_t supply_of(int32_t nodes, int32_t node)
{
    uint64_t bits = ferry_draw_stream(FERRY_DRAW_LINK, node);
    int net = __builtin_ctzll(bits | 1U << NETS);
    return (bits >> 32) % 5 < 2 && net < NETS ? node_of_net(nodes, net) : node;
}

static int32_t list_net(int32_t nodes, int32_t row, int32_t *columns)
{
    int32_t count = 0;
    for (int32_t node = 0; node < nodes; node++) {
        if (node != row && supply_of(nodes, node) != row)
            continue;
        if (columns)
            columns[count] = node;
        count++;
    }
    return count;
}

static int32_t list_circuit_row(const void *context, int32_t row, int32_t *columns)
{
    const int32_t nodes = *(const int *)context;
    if (is_net(nodes, row))
        return list_net(nodes, row, columns);
    const ferry_cluster own =
        ferry_cluster_of(row, nodes, LARGEST_SUBCIRCUIT, SMALL_SUBCIRCUIT, WHOLE_PERCENT);
    uint64_t stream = ferry_draw_stream(FERRY_DRAW_COLUMN, row);
    int wires = 3;
    while (wires < MOST_WIRES && ferry_draw_below(&stream, 100) < MORE_WIRES_PERCENT)
        wires++;
    int32_t draws[MOST_WIRES + 2] = {row, supply_of(nodes, row)};
    for (int i = 0; i < wires; i++) {
        bool is_far = ferry_draw_below(&stream, 100) < FAR_PERCENT;
        draws[2 + i] =
            (is_far ? 0 : own.first) + ferry_draw_below(&stream, is_far ? nodes : own.size);
    }
    return ferry_list_draws(draws, 2 + wires, columns);
}

static double circuit_entries_before(int nodes, ferry_index row)
{
    double entries = ordinary_row_entries * (double)row;
    for (int net = 0; net < NETS && node_of_net(nodes, net) < row; net++)
        entries += nodes / (5.0 * (1 << net));
    return entries;
}

static ferry_size_estimate estimate_circuit(int nodes)
{
    return (ferry_size_estimate){nodes, circuit_entries_before(nodes, nodes)};
}

static ferry_status make_circuit(const ferry_pattern_request *request, ferry_matrix *matrix)
{
    return ferry_listed_pattern(list_circuit_row, &request->size, request, matrix);
}

const ferry_matrix_family ferry_circuit_family = {.name = "circuit",
                                                  .least_size = 1,
                                                  .greatest_size = INT32_MAX,
                                                  .estimate = estimate_circuit,
                                                  .entries_before = circuit_entries_before,
                                                  .make_pattern = make_circuit};
