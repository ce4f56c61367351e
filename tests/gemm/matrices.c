#include "matrices.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

ferry_queue *queue;

bool is_emulated(void)
{
    return strcmp(ferry_queue_device(queue)->backend, "check") == 0;
}

static double *element(const matrix *m, ferry_index i, ferry_index j)
{
    return &m->host[m->lead + (m->is_transposed ? j * m->stride + i : i * m->stride + j)];
}

void *start_of(const matrix *m)
{
    return m->device + (size_t)m->lead * ferry_type_bytes(m->type);
}

static matrix new_matrix(ferry_type type, ferry_index rows, ferry_index columns, bool is_transposed,
                         bool has_numbers, uint64_t *seed)
{
    ferry_index stored_rows = is_transposed ? columns : rows,
                length = is_transposed ? rows : columns;
    bool is_aligned = random_below(seed, 2);
    matrix m = {.type = type,
                .lead = is_aligned ? 4 : 1 + random_below(seed, 3),
                .stride = is_aligned ? (length + 3) / 4 * 4 : length + random_below(seed, 3),
                .is_transposed = is_transposed};
    m.count = m.lead + (stored_rows ? (stored_rows - 1) * m.stride + length : 0);
    m.host = malloc((size_t)m.count * sizeof *m.host);
    float *singles = malloc((size_t)m.count * sizeof *singles);
    assert_true(m.host && singles);
    for (ferry_index at = 0; at < m.count; at++)
        m.host[at] = NAN;
    for (ferry_index at = 0; has_numbers && at < rows * columns; at++)
        *element(&m, at / columns, at % columns) = (double)(random_below(seed, 17) - 8);
    for (ferry_index at = 0; at < m.count; at++)
        singles[at] = (float)m.host[at];
    assert_ok(ferry_allocate(queue, &m.device, m.count, ferry_type_bytes(type)));
    assert_ok(ferry_copy(queue, m.device, type == FERRY_F32 ? (void *)singles : m.host,
                         (size_t)m.count * ferry_type_bytes(type)));
    free(singles);
    return m;
}

static void free_matrix(matrix *m)
{
    free(m->host);
    assert_ok(ferry_free(queue, m->device));
}

static void assert_device_agrees(const matrix *m)
{
    void *got = malloc((size_t)m->count * sizeof(double));
    assert_non_null(got);
    assert_ok(ferry_copy(queue, got, m->device, (size_t)m->count * ferry_type_bytes(m->type)));
    for (ferry_index at = 0; at < m->count; at++) {
        double value = m->type == FERRY_F32 ? ((float *)got)[at] : ((double *)got)[at];
        if (isnan(m->host[at]) ? !isnan(value) : value != m->host[at])
            fail_msg("element %ld of %ld is %g, not %g", at, m->count, value, m->host[at]);
    }
    free(got);
}

product new_product(ferry_type type, ferry_index m, ferry_index n, ferry_index k, int transposes,
                    uint64_t *seed)
{
    product p = {.type = type, .m = m, .n = n, .k = k};
    p.alpha = (double)(random_below(seed, 4) * 2 - 3);
    p.beta = (double)(random_below(seed, 3) * 2);
    p.a = new_matrix(type, m, k, transposes & 1, true, seed);
    p.b = new_matrix(type, k, n, transposes & 2, true, seed);
    p.c = new_matrix(type, m, n, false, p.beta != 0, seed);
    return p;
}

void finish_product(product *p)
{
    for (ferry_index at = 0; at < p->m * p->n; at++) {
        const ferry_index i = at / p->n, j = at % p->n;
        double sum = 0, *result = element(&p->c, i, j);
        for (ferry_index step = 0; step < p->k; step++)
            sum += *element(&p->a, i, step) * *element(&p->b, step, j);
        *result = p->alpha * sum + (p->beta == 0 ? 0 : p->beta * *result);
    }
    assert_device_agrees(&p->c);
    free_matrix(&p->a);
    free_matrix(&p->b);
    free_matrix(&p->c);
}
