/* The textbook loop, on OpenMP's threads. */
#include "spmv_peer.h"

enum { NARROW_RUN = 8, WIDE_RUN = 32 };

#define DEFINE_LOOP(name, real)                                                     \
    static void name(const ferry_csr *a, const real *restrict x, real *restrict y)  \
    {                                                                               \
        const int32_t *offsets = a->offsets, *columns = a->columns;                 \
        const real *values = a->values;                                             \
        _Pragma("omp parallel for") for (ferry_index row = 0; row < a->rows; row++) \
        {                                                                           \
            real sum = 0;                                                           \
            for (int32_t k = offsets[row]; k < offsets[row + 1]; k++)               \
                sum += values[k] * x[columns[k]];                                   \
            y[row] = sum;                                                           \
        }                                                                           \
    }

DEFINE_LOOP(multiply_floats, float)
DEFINE_LOOP(multiply_doubles, double)

/* With a count that the compiler knows, a row's sums stay in registers. */
static inline __attribute__((always_inline)) void
multiply_row(const peer_product *p, ferry_index row, int first, int count)
{
    const int32_t *offsets = p->matrix.offsets, *columns = p->matrix.columns;
    const double *values = p->matrix.values, *x = (const double *)p->x + first;
    double sums[WIDE_RUN], *y = (double *)p->y + row * p->vectors + first;
    for (int v = 0; v < count; v++)
        sums[v] = 0;
    for (int32_t k = offsets[row]; k < offsets[row + 1]; k++) {
        const double value = values[k], *from = x + (ferry_index)columns[k] * p->vectors;
#pragma omp simd
        for (int v = 0; v < count; v++)
            sums[v] += value * from[v];
    }
    for (int v = 0; v < count; v++)
        y[v] = sums[v];
}

static void multiply_by_rows(const peer_product *p)
{
#pragma omp parallel for
    for (ferry_index row = 0; row < p->matrix.rows; row++) {
        int first = 0;
        for (; first + WIDE_RUN <= p->vectors; first += WIDE_RUN)
            multiply_row(p, row, first, WIDE_RUN);
        for (; first + NARROW_RUN <= p->vectors; first += NARROW_RUN)
            multiply_row(p, row, first, NARROW_RUN);
        for (; first < p->vectors; first++)
            multiply_row(p, row, first, 1);
    }
}

static void multiply_by_columns(const peer_product *p)
{
    const ferry_csr *a = &p->matrix;
    const int32_t *offsets = a->offsets, *columns = a->columns;
    const double *values = a->values;
#pragma omp parallel
    for (ferry_index v = 0; v < p->vectors; v++) {
        const double *restrict x = (const double *)p->x + v * a->cols;
        double *restrict y = (double *)p->y + v * a->rows;
#pragma omp for nowait
        for (ferry_index row = 0; row < a->rows; row++) {
            double sum = 0;
            for (int32_t k = offsets[row]; k < offsets[row + 1]; k++)
                sum += values[k] * x[columns[k]];
            y[row] = sum;
        }
    }
}

static ferry_status prepare(const peer_product *product, void **state)
{
    *state = (void *)product;
    return FERRY_OK;
}

static ferry_status run(void *state)
{
    const peer_product *p = state;
    if (p->vectors && p->order == FERRY_ROW_MAJOR)
        multiply_by_rows(p);
    else if (p->vectors)
        multiply_by_columns(p);
    else if (p->matrix.value_type == FERRY_F32)
        multiply_floats(&p->matrix, p->x, p->y);
    else
        multiply_doubles(&p->matrix, p->x, p->y);
    return FERRY_OK;
}

const spmv_peer csr_loop = {"loop", prepare, run, NULL};
