/* The textbook loop, on OpenMP's threads. */
#include "spmv_peer.h"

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

static ferry_status prepare(const peer_product *product, void **state)
{
    *state = (void *)product;
    return FERRY_OK;
}

static ferry_status run(void *state)
{
    const peer_product *p = state;
    if (p->matrix.value_type == FERRY_F32)
        multiply_floats(&p->matrix, p->x, p->y);
    else
        multiply_doubles(&p->matrix, p->x, p->y);
    return FERRY_OK;
}

const spmv_peer csr_loop = {"loop", prepare, run, NULL};
