/* The pattern of a matrix from a graph that can be listed node by node. */
#include "matrix/generators/families.h"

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

/* A run of rows may begin or end within a node's block. */
static int32_t own_row_of_node(int32_t node, int32_t block, ferry_index first_row, ferry_index rows)
{
    ferry_index row = (ferry_index)node * block - first_row;
    return (int32_t)(row < 0 ? 0 : row < rows ? row : rows);
}

ferry_status ferry_graph_pattern(const ferry_graph *graph, ferry_index first_row,
                                 ferry_matrix *matrix)
{
    const ferry_index rows = matrix->rows;
    const int32_t block = graph->block_size, first_node = (int32_t)(first_row / block),
                  end_node = (int32_t)((first_row + rows + block - 1) / block);

#pragma omp parallel for schedule(static)
    for (int32_t node = first_node; node < end_node; node++) {
        int32_t neighbours[FERRY_MOST_NEIGHBOURS];
        int count = graph->list_neighbours(graph->context, node, neighbours);
        int32_t end = own_row_of_node(node + 1, block, first_row, rows);
        for (int32_t row = own_row_of_node(node, block, first_row, rows); row < end; row++)
            matrix->row_offsets[row + 1] = count * block;
    }
    ferry_matrix_sum_lengths(matrix);
    FERRY_TRY(ferry_matrix_allocate_entries(matrix));

#pragma omp parallel for schedule(static)
    for (int32_t node = first_node; node < end_node; node++) {
        int32_t neighbours[FERRY_MOST_NEIGHBOURS];
        int count = graph->list_neighbours(graph->context, node, neighbours);
        int32_t end = own_row_of_node(node + 1, block, first_row, rows);
        for (int32_t row = own_row_of_node(node, block, first_row, rows); row < end; row++) {
            int32_t *columns = matrix->columns + matrix->row_offsets[row];
            for (int32_t within = 0; within < block; within++)
                for (int i = 0; i < count; i++)
                    columns[i * block + within] = neighbours[i] * block + within;
        }
    }
    return FERRY_OK;
}
