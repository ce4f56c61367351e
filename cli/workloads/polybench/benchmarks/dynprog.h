/* Each repetition clears c, and then in row-major order gives c[i][j], for j > i, W[i][j] plus the
 * sum over i < k < j of c[i][k] + c[k][j]. `out` adds up c[0][LENGTH-1]. */
#include "workloads/polybench/blocks/wrapping.h"

/* In that order c[k][j] is read before it is written, so rows can run at once by reading it from a
 * cleared copy. */
FERRY_KERNEL(TYPED(dynprog_rows), (ferry_index, n), (FERRY_IN(uint32_t), w),
             (FERRY_IN(uint32_t), cleared), (FERRY_INOUT(uint32_t), c),
             (FERRY_INOUT(uint32_t), out))
{
    FERRY_TEAMS(i) {
        for (ferry_index j = i + 1; j < n; j++) {
            uint32_t sum = w[i * n + j];
            FERRY_TEAM_REDUCE(k, i + 1, j, FERRY_SUM(uint32_t, sum))
                sum += c[i * n + k] + cleared[k * n + j];
            FERRY_SINGLE c[i * n + j] = sum;
        }
        FERRY_SINGLE
        {
            if (i == 0)
                out[0] += c[n - 1];
        }
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index TSTEPS, LENGTH;
    uint32_t *W, *out, *c, *cleared;
} dynprog_data;

UNTIMED cost dynprog_cost(const double *sizes)
{
    double n = sizes[1];
    return (cost){sizes[0] * n * n * n / 3, n * n / 2};
}

static void dynprog_repetition(ferry_index n, const uint32_t *w, uint32_t *c)
{
    memset(c, 0, bytes_of(n * n));
    for (ferry_index i = 0; i < n; i++) {
        for (ferry_index j = i + 1; j < n; j++) {
            uint32_t sum = w[i * n + j];
            for (ferry_index k = i + 1; k < j; k++)
                sum += c[i * n + k] + c[k * n + j];
            c[i * n + j] = sum;
        }
    }
}

static void dynprog_reference(const void *data)
{
    const dynprog_data *d = data;
    *d->out = 0;
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        dynprog_repetition(d->LENGTH, d->W, d->c);
        *d->out += d->c[d->LENGTH - 1];
    }
}

UNTIMED void dynprog_plan_naive(workspace *space, void *data)
{
    dynprog_data *d = data;
    RESERVE(space, d->cleared, d->LENGTH * d->LENGTH);
}

static ferry_status dynprog_naive(ferry_queue *queue, const void *data)
{
    const dynprog_data *d = data;
    ferry_index n = d->LENGTH;
    FERRY_TRY(fill_with(queue, (real *)d->out, 1, 0));
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        FERRY_TRY(fill_with(queue, (real *)d->c, n * n, 0));
        FERRY_TRY(TYPED(dynprog_rows)(queue, ferry_teams(n, FERRY_AUTO), n, d->W, d->cleared, d->c,
                                      d->out));
    }
    return FERRY_OK;
}

UNTIMED ferry_status dynprog_check(const void *before, const void *after, double tolerance)
{
    const dynprog_data *d = before, *got = after;
    (void)tolerance;
    ferry_index n = d->LENGTH;
    uint32_t *c;
    FERRY_TRY(allocate_zeros(&c, n * n, sizeof *c));
    dynprog_repetition(n, d->W, c);
    uint32_t out = (uint32_t)d->TSTEPS * c[n - 1];
    ferry_status status = expect_square("c", n, got->c, c);
    free(c);
    return status == FERRY_OK ? expect_square("out", 1, got->out, &out) : status;
}

#define DATA dynprog_data
const benchmark TYPED(dynprog) = {
    IDENTITY("dynprog"),
    .sizes = {SIZE(TSTEPS, {10, 100, 10000, 1000, 10000}), SIZE(LENGTH, {32, 50, 50, 500, 500})},
    .blocks = {ARRAY(W, INPUT, "LENGTH LENGTH"), ARRAY(out, OUTPUT, "1"),
               ARRAY(c, OUTPUT, "LENGTH LENGTH")},
    .stock_defect = "it is all zeros",
    .quick = {"one repetition", dynprog_check},
    .naive = {.launch = dynprog_naive, .plan = dynprog_plan_naive},
    .cost = dynprog_cost,
    .reference = dynprog_reference,
};
#undef DATA
#endif
