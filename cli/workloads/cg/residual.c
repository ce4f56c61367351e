#include "residual.h"

#include "harness/random.h"
#include "harness/ranks/ranks.h"
#include "vectors.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { SEED_U = 11, SEED_V = 12 };

/* `x` starts at the system's first column. */
static ferry_status sum_residual(const cg_system *s, const double *x, cg_residual *residual)
{
    const ferry_matrix *own = &s->matrix;
    double unit = fmax(s->largest_b, DBL_MIN), rr = 0, bb = 0, doubt = 0;
    double epsilon = s->inputs.is_single ? FLT_EPSILON : DBL_EPSILON;
#pragma omp parallel for reduction(+ : rr, bb, doubt)
    for (ferry_index row = 0; row < own->rows; row++) {
        double b = s->b[row] / unit, r = b, size = fabs(b);
        int64_t first = own->row_offsets[row], end = own->row_offsets[row + 1];
        for (int64_t k = first; k < end; k++) {
            double term = own->values[k] * x[own->columns[k] - s->first_column] / unit;
            r -= term;
            size += fabs(term);
        }
        double error = (double)(end - first + 2) * epsilon * size;
        rr += r * r;
        bb += b * b;
        doubt += error * error;
    }
    double sums[] = {rr, doubt, bb};
    FERRY_TRY(combine_over_ranks(RANKS_SUM, sums, 3));
    double norm = sums[2] > 0 ? sqrt(sums[2]) : 1;
    *residual = (cg_residual){sqrt(sums[0]) / norm, sqrt(sums[1]) / norm};
    return FERRY_OK;
}

ferry_status cg_find_residual(const cg_system *s, ferry_queue *queue, const void *x,
                              cg_residual *residual)
{
    array_run held = {.first = s->matrix.first_row, .count = s->matrix.rows};
    array_run wanted = {.first = s->first_column, .count = s->end_column - s->first_column};
    double *both = calloc((size_t)(held.count + wanted.count) + 1, sizeof *both);
    if (!both)
        return out_of_host_memory();
    held.elements = both;
    wanted.elements = both + held.count;
    ferry_status status = cg_download_vector(queue, cg_type(s), held.count, x, both);
    if (status == FERRY_OK)
        status = fetch_from_ranks(held, wanted, sizeof *both);
    if (status == FERRY_OK)
        status = sum_residual(s, wanted.elements, residual);
    free(both);
    return status;
}

/* Compares u'Av with v'Au for random u and v, which needs no entry of another rank. */
bool cg_is_asymmetric(const cg_system *s)
{
    const ferry_matrix *own = &s->matrix;
    double difference = 0, size = 0;
#pragma omp parallel for reduction(+ : difference, size)
    for (ferry_index row = 0; row < own->rows; row++) {
        ferry_index i = s->matrix.first_row + row;
        for (int64_t k = own->row_offsets[row]; k < own->row_offsets[row + 1]; k++) {
            ferry_index j = own->columns[k];
            difference += own->values[k] * (random_real_at(SEED_U, i) * random_real_at(SEED_V, j) -
                                            random_real_at(SEED_V, i) * random_real_at(SEED_U, j));
            size += fabs(own->values[k]);
        }
    }
    difference = sum_over_ranks(difference);
    return fabs(difference) > 1e-10 * sum_over_ranks(size);
}
