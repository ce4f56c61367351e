/* The pattern of a matrix that can be listed node by node, or row by row. */
#include "matrix/generators/families.h"

#include <stdlib.h>
#include <string.h>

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

static int compare_columns(const void *left, const void *right)
{
    return *(const int32_t *)left - *(const int32_t *)right;
}

int32_t ferry_list_draws(int32_t *draws, int count, int32_t *columns)
{
    if (count <= FERRY_MOST_NEIGHBOURS)
        return ferry_sort_neighbours(draws, count, columns ? columns : draws);
    qsort(draws, (size_t)count, sizeof *draws, compare_columns);
    int32_t distinct = 1;
    for (int i = 1; i < count; i++)
        if (draws[i] != draws[distinct - 1])
            draws[distinct++] = draws[i];
    if (columns)
        memcpy(columns, draws, (size_t)distinct * sizeof *draws);
    return distinct;
}

double ferry_generated_bytes(const ferry_matrix *sizes)
{
    const double entries = (double)sizes->entries;
    return ferry_matrix_bytes((double)sizes->rows, entries) +
           (sizes->is_complex ? entries * sizeof(double) : 0);
}

ferry_status ferry_listed_pattern(ferry_row_lister *list_row, const void *context,
                                  const ferry_pattern_request *request, ferry_matrix *matrix)
{
    const ferry_index rows = matrix->rows, first_row = request->first_row;
#pragma omp parallel for schedule(dynamic, rows / 1024 + 1)
    for (ferry_index own = 0; own < rows; own++)
        matrix->row_offsets[own + 1] = list_row(context, (int32_t)(first_row + own), NULL);
    ferry_matrix_sum_lengths(matrix);

    const ferry_matrix sizes = {.rows = rows,
                                .cols = matrix->cols,
                                .entries = matrix->row_offsets[rows],
                                .is_complex = matrix->is_complex};
    double bytes = ferry_generated_bytes(&sizes) + request->table_bytes;
    FERRY_TRY(ferry_check_matrix_memory(request->options, bytes, &sizes));
    FERRY_TRY(ferry_matrix_allocate_entries(matrix));

#pragma omp parallel for schedule(dynamic, rows / 1024 + 1)
    for (ferry_index own = 0; own < rows; own++)
        list_row(context, (int32_t)(first_row + own), matrix->columns + matrix->row_offsets[own]);
    return FERRY_OK;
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
