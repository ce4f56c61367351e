#include "reference.h"

#include <omp.h>

static ferry_index offset_at(const ferry_csr *a, ferry_index row)
{
    return a->offset_type == FERRY_I32 ? ((const int32_t *)a->offsets)[row]
                                       : ((const int64_t *)a->offsets)[row];
}

FERRY_FORCE_INLINE spmv_sum term_at(spmv_rules rules, const ferry_csr *a, const spmv_block *block,
                                    ferry_index entry, ferry_index x_index, ferry_index vector)
{
    const ferry_index place = place_in_block(block->x_steps, x_index - block->x.first, vector);
    return term_of_entry(rules, number_at(rules, AS_NUMBERS(a->values), entry),
                         number_at(rules, AS_NUMBERS(block->x.elements), place));
}

static void sum_rows(spmv_rules rules, const ferry_csr *a, spmv_block block, spmv_sum *sums)
{
#pragma omp parallel for schedule(dynamic, a->rows / 1024 + 1)
    for (ferry_index row = 0; row < a->rows; row++) {
        for (ferry_index vector = 0; vector < block.vectors; vector++) {
            spmv_sum sum = {0};
            for (ferry_index k = offset_at(a, row), end = offset_at(a, row + 1); k < end; k++)
                sum = joined(sum, term_at(rules, a, &block, k, a->columns[k], vector));
            sums[place_in_block(block.y_steps, row, vector)] = sum;
        }
    }
}

/* Each thread looks through the whole matrix for its own share of the columns. */
static void sum_columns(spmv_rules rules, const ferry_csr *a, spmv_block block, ferry_index vector,
                        spmv_sum *sums)
{
#pragma omp parallel
    {
        ferry_index threads = omp_get_num_threads(), me = omp_get_thread_num();
        ferry_index first = a->cols * me / threads, beyond = a->cols * (me + 1) / threads;
        for (ferry_index column = first; column < beyond; column++)
            sums[place_in_block(block.y_steps, column, vector)] = (spmv_sum){0};
        for (ferry_index row = 0; row < a->rows; row++) {
            for (ferry_index k = offset_at(a, row), end = offset_at(a, row + 1); k < end; k++) {
                ferry_index column = a->columns[k],
                            i = place_in_block(block.y_steps, column, vector);
                if (column >= first && column < beyond)
                    sums[i] = joined(sums[i], term_at(rules, a, &block, k, row, vector));
            }
        }
    }
}

void spmv_sum_on_host(spmv_rules rules, ferry_operation operation, const ferry_csr *a,
                      spmv_block block, spmv_sum *sums)
{
    if (operation == FERRY_NO_TRANSPOSE)
        sum_rows(rules, a, block, sums);
    else
        for (ferry_index vector = 0; vector < block.vectors; vector++)
            sum_columns(rules, a, block, vector, sums);
}

void spmv_poison_on_host(spmv_rules rules, ferry_index count, const spmv_sum *sums,
                         const void *old_y, void *y)
{
#pragma omp parallel for
    for (ferry_index i = 0; i < count; i++)
        set_number(rules, AS_NUMBERS(y), i,
                   poison_for(rules, answer_at(rules, sums, AS_NUMBERS(old_y), i)));
}

int64_t spmv_find_wrong_on_host(spmv_rules rules, ferry_index count, const spmv_sum *sums,
                                const void *old_y, const void *y)
{
    int64_t first = INT64_MAX;
#pragma omp parallel for reduction(min : first)
    for (ferry_index i = 0; i < count; i++)
        if (i < first && !is_right(rules, answer_at(rules, sums, AS_NUMBERS(old_y), i),
                                   number_at(rules, AS_NUMBERS(y), i)))
            first = i;
    return first;
}
