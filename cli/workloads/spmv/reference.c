#include "reference.h"

#include <omp.h>

static ferry_index offset_at(const ferry_csr *a, ferry_index row)
{
    return a->offset_type == FERRY_I32 ? ((const int32_t *)a->offsets)[row]
                                       : ((const int64_t *)a->offsets)[row];
}

FERRY_FORCE_INLINE spmv_tally term_at(const spmv_problem *p, ferry_index entry, ferry_index x_index)
{
    return term_of_entry(p->rules, number_at(p->rules, AS_NUMBERS(p->matrix.values), entry),
                         number_at(p->rules, AS_NUMBERS(p->x.elements), x_index - p->x.first));
}

static void tally_rows(const spmv_problem *p)
{
    const ferry_csr *a = &p->matrix;
#pragma omp parallel for schedule(dynamic, 1024)
    for (ferry_index row = 0; row < a->rows; row++) {
        spmv_tally sum = {0};
        for (ferry_index k = offset_at(a, row), end = offset_at(a, row + 1); k < end; k++)
            sum = joined(sum, term_at(p, k, a->columns[k]));
        p->tallies[row] = sum;
    }
}

/* Each thread looks through the whole matrix for its own share of the columns. */
static void tally_columns(const spmv_problem *p)
{
    const ferry_csr *a = &p->matrix;
#pragma omp parallel
    {
        ferry_index threads = omp_get_num_threads(), me = omp_get_thread_num();
        ferry_index first = a->cols * me / threads, beyond = a->cols * (me + 1) / threads;
        for (ferry_index column = first; column < beyond; column++)
            p->tallies[column] = (spmv_tally){0};
        for (ferry_index row = 0; row < a->rows; row++) {
            for (ferry_index k = offset_at(a, row), end = offset_at(a, row + 1); k < end; k++) {
                ferry_index column = a->columns[k];
                if (column >= first && column < beyond)
                    p->tallies[column] = joined(p->tallies[column], term_at(p, k, row));
            }
        }
    }
}

void spmv_tally_on_host(const spmv_problem *p)
{
    if (p->inputs.operation == FERRY_NO_TRANSPOSE)
        tally_rows(p);
    else
        tally_columns(p);
}

void spmv_poison_on_host(const spmv_problem *p, void *y)
{
#pragma omp parallel for
    for (ferry_index i = 0; i < p->y_count; i++)
        set_number(p->rules, AS_NUMBERS(y), i,
                   poison_for(p->rules, answer_at(p->rules, p->tallies, AS_NUMBERS(p->y), i)));
}

int64_t spmv_find_wrong_on_host(const spmv_problem *p, const void *y)
{
    int64_t first = INT64_MAX;
#pragma omp parallel for reduction(min : first)
    for (ferry_index i = 0; i < p->y_count; i++)
        if (i < first && !is_right(p->rules, answer_at(p->rules, p->tallies, AS_NUMBERS(p->y), i),
                                   number_at(p->rules, AS_NUMBERS(y), i)))
            first = i;
    return first;
}
