/* The pattern of a matrix from a graph that can be listed node by node. */
#include "matrix/generate_families.h"

int ferry_sort_neighbours(const int32_t *nodes, int count, int32_t *sorted)
{
    /* Counting each node's rank has no branch to mispredict. Repeats land on the same place. */
    int32_t by_rank[FERRY_MOST_NEIGHBOURS];
    uint64_t ranks = 0;
    for (int i = 0; i < count; i++) {
        int rank = 0;
        for (int j = 0; j < count; j++)
            rank += nodes[j] < nodes[i];
        by_rank[rank] = nodes[i];
        ranks |= UINT64_C(1) << rank;
    }
    int distinct = 0;
    for (; ranks; ranks &= ranks - 1)
        sorted[distinct++] = by_rank[__builtin_ctzll(ranks)];
    return distinct;
}

ferry_status ferry_graph_pattern(const ferry_graph *graph, ferry_matrix *matrix)
{
    const int32_t block = graph->block_size;
    FERRY_TRY(ferry_matrix_allocate_rows(matrix, graph->nodes * block, graph->nodes * block));

#pragma omp parallel for schedule(static)
    for (int32_t node = 0; node < graph->nodes; node++) {
        int32_t neighbours[FERRY_MOST_NEIGHBOURS];
        int count = graph->list_neighbours(graph->context, node, neighbours);
        for (int32_t row = node * block; row < (node + 1) * block; row++)
            matrix->row_offsets[row + 1] = count * block;
    }
    ferry_matrix_sum_lengths(matrix);
    FERRY_TRY(ferry_matrix_allocate_entries(matrix));

#pragma omp parallel for schedule(static)
    for (int32_t node = 0; node < graph->nodes; node++) {
        int32_t neighbours[FERRY_MOST_NEIGHBOURS];
        int count = graph->list_neighbours(graph->context, node, neighbours);
        for (int32_t row = node * block; row < (node + 1) * block; row++) {
            int32_t *columns = matrix->columns + matrix->row_offsets[row];
            for (int32_t within = 0; within < block; within++)
                for (int i = 0; i < count; i++)
                    columns[i * block + within] = neighbours[i] * block + within;
        }
    }
    return FERRY_OK;
}
