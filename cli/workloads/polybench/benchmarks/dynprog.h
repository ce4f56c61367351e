/* Each repetition clears c, and then in row-major order gives c[i][j], for j > i, W[i][j] plus the
 * sum over i < k < j of c[i][k] + c[k][j]. `out` adds up c[0][LENGTH-1]. */
#include "workloads/polybench/blocks/repetitions.h"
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

enum { DYNPROG_COLUMNS = 8 };

/* Finds `count` elements of row i from column j on, for a vector of repetitions. Element k of the
 * row is at row[k * pitch]. `cleared` stands for their columns of c, with a vector an element. */
FERRY_FORCE_INLINE void dynprog_columns(int count, ferry_index i, ferry_index j,
                                        FERRY_GLOBAL const uint32_t *weights,
                                        FERRY_GLOBAL const uint32_t *cleared,
                                        FERRY_GLOBAL uint32_t *row, ferry_index pitch)
{
    enum { CLEARED_PITCH = DYNPROG_COLUMNS * REPEATED_WIDTH };
    repeated sums[DYNPROG_COLUMNS];
    FERRY_UNROLL
    for (int s = 0; s < count; s++)
        sums[s] = FERRY_SPLAT(repeated, weights[j + s]);
    for (ferry_index k = i + 1; k < j; k++) {
        repeated earlier = FERRY_LOAD(repeated, row + k * pitch);
        FERRY_UNROLL
        for (int s = 0; s < count; s++)
            sums[s] +=
                earlier + FERRY_LOAD(repeated, cleared + k * CLEARED_PITCH + s * REPEATED_WIDTH);
    }
    FERRY_UNROLL
    for (int done = 0; done < count; done++) {
        ferry_index k = j + done;
        FERRY_STORE(repeated, row + k * pitch, sums[done]);
        FERRY_UNROLL
        for (int s = 0; s < count; s++) {
            if (s > done)
                sums[s] += sums[done] +
                           FERRY_LOAD(repeated, cleared + k * CLEARED_PITCH + s * REPEATED_WIDTH);
        }
    }
}

/* An item is one row of a batch of repetitions. The first repetition stores c. */
FERRY_KERNEL(TYPED(dynprog_batches), (batches, plan), (ferry_index, n), (FERRY_IN(uint32_t), w),
             (FERRY_IN(uint32_t), cleared), (FERRY_OUT(uint32_t), rows), (FERRY_OUT(uint32_t), c),
             (FERRY_INOUT(uint32_t), out))
{
    ferry_index pitch = ferry_team_size() * REPEATED_WIDTH;
    FERRY_TEAMS(team) {
        FERRY_LANES(lane) {
            FERRY_GLOBAL uint32_t *row = rows + team * n * BATCH + lane * REPEATED_WIDTH;
            uint32_t total = 0;
            for (ferry_index item = team; item < (n - 1) * plan.count; item += plan.teams) {
                ferry_index i = item / plan.count, first = item % plan.count * BATCH;
                ferry_index live = lesser(BATCH, plan.repetitions - first);
                for (ferry_index t = lane * REPEATED_WIDTH; t < live; t += pitch) {
                    ferry_index j = i + 1;
                    for (; (n - j) % DYNPROG_COLUMNS != 0; j++)
                        dynprog_columns(1, i, j, w + i * n, cleared, row, pitch);
                    for (; j < n; j += DYNPROG_COLUMNS)
                        dynprog_columns(DYNPROG_COLUMNS, i, j, w + i * n, cleared, row, pitch);
                    for (ferry_index e = 0; i == 0 && e < lesser(REPEATED_WIDTH, live - t); e++)
                        total += row[(n - 1) * pitch + e];
                    for (j = i + 1; first + t == 0 && j < n; j++)
                        c[i * n + j] = row[j * pitch];
                }
            }
            if (total != 0)
                ferry_atomic_add(out, total);
        }
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index TSTEPS, LENGTH;
    uint32_t *W, *out, *c, *cleared, *rows;
    batches plan;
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

UNTIMED void dynprog_plan_tuned(workspace *space, void *data)
{
    dynprog_data *d = data;
    d->plan = plan_batches(space->device, d->TSTEPS, BATCH, d->LENGTH);
    RESERVE(space, d->cleared, d->LENGTH * DYNPROG_COLUMNS * WIDEST_VECTOR);
    RESERVE(space, d->rows, d->plan.teams * d->LENGTH * BATCH);
}

static ferry_status dynprog_tuned(ferry_queue *queue, const void *data)
{
    const dynprog_data *d = data;
    FERRY_TRY(fill_with(queue, (real *)d->out, 1, 0));
    FERRY_TRY(fill_with(queue, (real *)d->c, d->LENGTH * d->LENGTH, 0));
    return TYPED(dynprog_batches)(queue, teams_for(d->plan), d->plan, d->LENGTH, d->W, d->cleared,
                                  d->rows, d->c, d->out);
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
    .tuned = {.launch = dynprog_tuned, .plan = dynprog_plan_tuned},
    .cost = dynprog_cost,
    .reference = dynprog_reference,
};
#undef DATA
#endif
