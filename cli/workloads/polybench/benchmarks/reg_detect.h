/* Each repetition makes a running sum of LENGTH copies of sum_tang[i][j], for j >= i, and gives
 * `path` those totals summed down each diagonal. Below the main one, `path` stays. */
#include "workloads/polybench/blocks/repetitions.h"
#include "workloads/polybench/blocks/wrapping.h"

FERRY_FORCE_INLINE void reg_running_sum(ferry_index length, uint32_t term,
                                        FERRY_GLOBAL uint32_t *sums)
{
    uint32_t sum = 0;
    for (ferry_index k = 0; k < length; k++) {
        sum += term;
        sums[k] = sum;
    }
}

FERRY_FORCE_INLINE void reg_diagonal(ferry_index n, ferry_index length, ferry_index start,
                                     FERRY_GLOBAL const uint32_t *sums, FERRY_GLOBAL uint32_t *path)
{
    uint32_t sum = 0;
    for (ferry_index i = 0; i < n - start; i++) {
        ferry_index at = i * n + start + i;
        sum += sums[at * length + length - 1];
        path[at] = sum;
    }
}

FERRY_KERNEL(TYPED(reg_sums), (ferry_index, n), (ferry_index, length),
             (FERRY_IN(uint32_t), sum_tang), (FERRY_OUT(uint32_t), sums))
{
    FERRY_FOR(i, j) {
        if (j >= i)
            reg_running_sum(length, sum_tang[i * n + j], sums + (i * n + j) * length);
    }
}

FERRY_KERNEL(TYPED(reg_diagonals), (ferry_index, n), (ferry_index, length),
             (FERRY_IN(uint32_t), sums), (FERRY_OUT(uint32_t), path))
{
    FERRY_FOR(start)
        reg_diagonal(n, length, start, sums, path);
}

/* The copies are kept in memory, or a compiler would multiply instead of adding. */
FERRY_KERNEL(TYPED(reg_copies), (ferry_index, length), (FERRY_IN(uint32_t), sum_tang),
             (FERRY_OUT(uint32_t), copies))
{
    FERRY_FOR(at, k)
        copies[at * length + k] = sum_tang[at];
}

enum {
    REG_VECTORS = 8,
    REG_BATCH = REG_VECTORS * BATCH,
    REG_AT_ONCE = REG_VECTORS * REPEATED_WIDTH
};

/* Runs down one diagonal for REG_AT_ONCE repetitions, whose sums go to `totals` at each element. */
FERRY_FORCE_INLINE void reg_repeat_diagonal(ferry_index n, ferry_index length, ferry_index start,
                                            bool stores_path, FERRY_GLOBAL const uint32_t *copies,
                                            FERRY_GLOBAL const uint32_t *zeros,
                                            FERRY_GLOBAL uint32_t *totals,
                                            FERRY_GLOBAL uint32_t *path)
{
    repeated sums[REG_VECTORS];
    FERRY_UNROLL
    for (int v = 0; v < REG_VECTORS; v++)
        sums[v] = FERRY_LOAD(repeated, zeros + v * REPEATED_WIDTH);
    for (ferry_index at = start; at < (n - start) * n; at += n + 1) {
        for (ferry_index k = 0; k < length; k++) {
            FERRY_UNROLL
            for (int v = 0; v < REG_VECTORS; v++)
                sums[v] += copies[at * length + k];
        }
        FERRY_UNROLL
        for (int v = 0; v < REG_VECTORS; v++)
            FERRY_STORE(repeated, totals + v * REPEATED_WIDTH, sums[v]);
        if (stores_path)
            path[at] = totals[0];
    }
}

/* An item is one diagonal of a batch of repetitions. The first repetition stores `path`. */
FERRY_KERNEL(TYPED(reg_batches), (batches, plan), (ferry_index, n), (ferry_index, length),
             (FERRY_IN(uint32_t), copies), (FERRY_IN(uint32_t), zeros),
             (FERRY_OUT(uint32_t), totals), (FERRY_OUT(uint32_t), path))
{
    FERRY_TEAMS(team) {
        FERRY_LANES(lane) {
            for (ferry_index item = team; item < n * plan.count; item += plan.teams) {
                ferry_index start = item / plan.count, first = item % plan.count * REG_BATCH;
                ferry_index live = lesser(REG_BATCH, plan.repetitions - first);
                for (ferry_index t = lane * REG_AT_ONCE; t < live;
                     t += ferry_team_size() * REG_AT_ONCE)
                    reg_repeat_diagonal(n, length, start, first + t == 0, copies, zeros + t,
                                        totals + team * REG_BATCH + t, path);
            }
        }
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index NITER, MAXGRID, LENGTH;
    uint32_t *sum_tang, *path, *sums, *zeros, *totals;
    batches plan;
} reg_data;

UNTIMED cost reg_cost(const double *sizes)
{
    double n = sizes[1];
    return (cost){sizes[0] * sizes[2] * n * (n + 1) / 2, n * n};
}

UNTIMED void reg_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    reg_data *d = data;
    ferry_index n = d->MAXGRID;
    for (ferry_index i = 0; i < n; i++) {
        for (ferry_index j = 0; j < n; j++) {
            d->sum_tang[i * n + j] = (uint32_t)((i + 1) * (j + 1));
            d->path[i * n + j] = (uint32_t)(i * (j - 1) / n);
        }
    }
}

static void reg_reference(const void *data)
{
    const reg_data *d = data;
    ferry_index n = d->MAXGRID, length = d->LENGTH;
    for (ferry_index t = 0; t < d->NITER; t++) {
        for (ferry_index i = 0; i < n; i++)
            for (ferry_index at = i * n + i; at < i * n + n; at++)
                reg_running_sum(length, d->sum_tang[at], d->sums + at * length);
        for (ferry_index start = 0; start < n; start++)
            reg_diagonal(n, length, start, d->sums, d->path);
    }
}

static ferry_status reg_naive(ferry_queue *queue, const void *data)
{
    const reg_data *d = data;
    ferry_index n = d->MAXGRID;
    for (ferry_index t = 0; t < d->NITER; t++) {
        FERRY_TRY(TYPED(reg_sums)(queue, ferry_range(n, n), n, d->LENGTH, d->sum_tang, d->sums));
        FERRY_TRY(TYPED(reg_diagonals)(queue, ferry_range(n), n, d->LENGTH, d->sums, d->path));
    }
    return FERRY_OK;
}

UNTIMED void reg_plan_tuned(workspace *space, void *data)
{
    reg_data *d = data;
    d->plan = plan_batches(space->device, d->NITER, REG_BATCH, d->MAXGRID);
    RESERVE(space, d->zeros, REG_BATCH);
    RESERVE(space, d->totals, d->plan.teams * REG_BATCH);
}

static ferry_status reg_tuned(ferry_queue *queue, const void *data)
{
    const reg_data *d = data;
    ferry_index n = d->MAXGRID, length = d->LENGTH;
    FERRY_TRY(TYPED(reg_copies)(queue, ferry_range(n * n, length), length, d->sum_tang, d->sums));
    return TYPED(reg_batches)(queue, teams_for(d->plan), d->plan, n, length, d->sums, d->zeros,
                              d->totals, d->path);
}

UNTIMED ferry_status reg_check(const void *before, const void *after, double tolerance)
{
    const reg_data *d = before, *got = after;
    (void)tolerance;
    ferry_index n = d->MAXGRID;
    uint32_t *path;
    FERRY_TRY(allocate_zeros(&path, n * n, sizeof *path));
    for (ferry_index at = 0; at < n * n; at++) {
        if (at % n < at / n)
            path[at] = d->path[at];
        else
            path[at] = (uint32_t)d->LENGTH * d->sum_tang[at] + (at < n ? 0 : path[at - n - 1]);
    }
    ferry_status status = expect_square("path", n, got->path, path);
    free(path);
    return status;
}

#define DATA reg_data
const benchmark TYPED(reg_detect) = {
    IDENTITY("reg_detect"),
    .sizes = {SIZE(NITER, {10, 100, 10000, 1000, 10000}), SIZE(MAXGRID, {2, 6, 6, 12, 12}),
              SIZE(LENGTH, {32, 50, 64, 500, 500})},
    .blocks = {ARRAY(sum_tang, INPUT, "MAXGRID MAXGRID"), ARRAY(path, UPDATED, "MAXGRID MAXGRID"),
               ARRAY(sums, WORK, "MAXGRID MAXGRID LENGTH")},
    .quick = {"closed form", reg_check},
    .cost = reg_cost,
    .stock = reg_stock,
    .reference = reg_reference,
    .naive = {.launch = reg_naive},
    .tuned = {.launch = reg_tuned, .plan = reg_plan_tuned},
};
#undef DATA
#endif
