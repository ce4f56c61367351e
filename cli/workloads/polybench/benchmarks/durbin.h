/* Not a Toeplitz solver. From y = (r[0]), a = r[0] and b = 1, each step k makes b = (1 - a a) b and
 * a = -b (r[k] + the sum of r[k-1-i] y[i]), adds to y its reverse times a, and appends a. */
#include "workloads/polybench/typed.h"

FERRY_KERNEL(TYPED(durbin_sum), (ferry_index, k), (FERRY_IN(real), r), (FERRY_IN(real), y),
             (FERRY_RESULT(real), sum))
{
    FERRY_REDUCE(i, FERRY_SUM(real, sum))
        sum += r[k - 1 - i] * y[i];
}

FERRY_KERNEL(TYPED(durbin_step), (ferry_index, k), (FERRY_IN(real), r), (FERRY_IN(real), sum),
             (FERRY_IN(real), y), (FERRY_INOUT(real), b), (FERRY_OUT(real), next))
{
    real next_b = (1 - y[k - 1] * y[k - 1]) * b[k - 1], a = -next_b * (r[k] + sum[0]);
    FERRY_FOR(i) {
        next[i] = i < k ? y[i] + a * y[k - 1 - i] : a;
        if (i == k)
            b[k] = next_b;
    }
}

/* Updates an element of y and its mirror image, and adds their terms to the next step's sum. */
FERRY_FORCE_INLINE real durbin_pair(real sum, ferry_index i, real a, FERRY_GLOBAL const real *r,
                                    FERRY_GLOBAL const real *back_r, FERRY_GLOBAL real *y,
                                    FERRY_GLOBAL real *back)
{
    real early = y[i] + a * back[i], late = back[i] + a * y[i];
    y[i] = early;
    back[i] = late;
    return sum + back_r[i] * early + r[i + 1] * late;
}

enum { DURBIN_STRIP = 128 / sizeof(real) };

/* All pairs on one lane. The halves never meet, and without `restrict` each strip would test that.
 * Going back at every other step starts on what is still in the first cache. */
FERRY_FORCE_INLINE real durbin_pairs(ferry_index count, bool goes_back, real a,
                                     FERRY_GLOBAL const real *restrict r,
                                     FERRY_GLOBAL const real *restrict back_r,
                                     FERRY_GLOBAL real *restrict y,
                                     FERRY_GLOBAL real *restrict back)
{
    real sums[DURBIN_STRIP] = {0};
    ferry_index whole = count / DURBIN_STRIP * DURBIN_STRIP;
    ferry_index first = goes_back ? whole - DURBIN_STRIP : 0,
                step = goes_back ? -DURBIN_STRIP : DURBIN_STRIP;
    for (ferry_index done = 0; done < whole; done += DURBIN_STRIP, first += step)
        for (int k = 0; k < DURBIN_STRIP; k++)
            sums[k] = durbin_pair(sums[k], first + k, a, r, back_r, y, back);
    for (int k = 0; whole + k < count; k++)
        sums[k] = durbin_pair(sums[k], whole + k, a, r, back_r, y, back);
    FERRY_UNROLL
    for (int width = DURBIN_STRIP / 2; width > 0; width /= 2)
        for (int k = 0; k < width; k++)
            sums[k] += sums[k + width];
    return sums[0];
}

/* One team does every step, in one pass that updates y in pairs and makes the next step's sum. The
 * second half of y is kept backwards, like a copy of r, so that all four are read forwards. */
FERRY_FORCE_INLINE void durbin_steps(FERRY_CONTEXT, bool has_one_lane, ferry_index n,
                                     FERRY_GLOBAL const real *r, FERRY_GLOBAL real *mirrored_r,
                                     FERRY_GLOBAL real *mirrored_y, FERRY_GLOBAL real *y)
{
    FERRY_NO_BARRIERS;
    FERRY_TEAM_FOR(i, 0, n)
        mirrored_r[n - 1 - i] = r[i];
    real a = r[0], b = 1, sum = a * a;
    FERRY_SINGLE mirrored_y[n - 1] = a;
    for (ferry_index k = 1; k < n; k++) {
        FERRY_BARRIER();
        FERRY_GLOBAL real *back = mirrored_y + n - k;
        FERRY_GLOBAL const real *back_r = mirrored_r + n - 1 - k;
        ferry_index half = k / 2;
        b *= 1 - a * a;
        a = -b * (r[k] + sum);
        real middle = k % 2 ? back[half] + a * back[half] : 0;
        FERRY_SINGLE
        {
            back[-1] = a;
            y[half] = middle;
        }
        sum = middle * r[k - half] + a * r[0];
        if (has_one_lane) {
            FERRY_TEAM_REDUCE(once, 0, 1, FERRY_SUM(real, sum))
                sum += durbin_pairs(half, k % 2, a, r, back_r, y, back);
        } else {
            FERRY_TEAM_REDUCE(i, 0, half, FERRY_SUM(real, sum))
                sum = durbin_pair(sum, i, a, r, back_r, y, back);
        }
    }
    FERRY_BARRIER();
    FERRY_TEAM_FOR(i, n / 2, n)
        y[i] = mirrored_y[n - 1 - i];
}

#define DURBIN_PARAMETERS                                                 \
    (ferry_index, n), (FERRY_IN(real), r), (FERRY_OUT(real), mirrored_r), \
        (FERRY_OUT(real), mirrored_y), (FERRY_OUT(real), y)

FERRY_KERNEL(TYPED(durbin_folded), DURBIN_PARAMETERS)
{
    FERRY_TEAMS(team)
        durbin_steps(ferry_context, false, n, r, mirrored_r, mirrored_y, y);
}

/* A kernel of its own, since its strips would take a GPU's registers from the other. */
FERRY_KERNEL(TYPED(durbin_serial), DURBIN_PARAMETERS)
{
    FERRY_TEAMS(team)
        durbin_steps(ferry_context, true, n, r, mirrored_r, mirrored_y, y);
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index N;
    real *r, *out, *spare, *b, *sum, *mirrored_r;
} durbin_data;

UNTIMED cost durbin_cost(const double *sizes)
{
    double n = sizes[0];
    return (cost){2 * n * n, 2 * n};
}

UNTIMED void durbin_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    durbin_data *d = data;
    d->r[d->N - 1] = (real)1 / 4;
}

UNTIMED void durbin_condition(void *data)
{
    durbin_data *d = data;
    rescale(d->r, d->N, 0, 2 * d->N, 0);
}

static void durbin_reference(const void *data)
{
    const durbin_data *d = data;
    real *y = d->out, a = d->r[0], b = 1;
    y[0] = a;
    for (ferry_index k = 1; k < d->N; k++) {
        real sum = d->r[k];
        for (ferry_index i = 0; i < k; i++)
            sum += d->r[k - 1 - i] * y[i];
        b *= 1 - a * a;
        a = -b * sum;
        for (ferry_index i = 0; i < k; i++)
            d->spare[i] = y[i] + a * y[k - 1 - i];
        memcpy(y, d->spare, bytes_of(k));
        y[k] = a;
    }
}

static ferry_status durbin_naive(ferry_queue *queue, const void *data)
{
    const durbin_data *d = data;
    /* The two take turns, so that the last step writes `out`. */
    real *turns[] = {d->out, d->spare};
    FERRY_TRY(ferry_copy(queue, turns[(d->N - 1) % 2], d->r, bytes_of(1)));
    FERRY_TRY(fill_with(queue, d->b, 1, 1));
    for (ferry_index k = 1; k < d->N; k++) {
        real *y = turns[(d->N - k) % 2], *next = turns[(d->N - k - 1) % 2];
        FERRY_TRY(TYPED(durbin_sum)(queue, ferry_range(k), k, d->r, y, d->sum));
        FERRY_TRY(TYPED(durbin_step)(queue, ferry_range(k + 1), k, d->r, d->sum, y, d->b, next));
    }
    return FERRY_OK;
}

FERRY_TUNABLE(durbin_lanes, 1, 128, 256, 512, 1024);

UNTIMED void durbin_plan_tuned(workspace *space, void *data)
{
    durbin_data *d = data;
    RESERVE(space, d->mirrored_r, d->N);
}

static ferry_status durbin_tuned(ferry_queue *queue, const void *data)
{
    const durbin_data *d = data;
    const ferry_device *device = ferry_queue_device(queue);
    int lanes = device->device_class == FERRY_CPU ? 1 : device->max_team_size < 512 ? 256 : 512;
    lanes = ferry_tuned(queue, TUNED_AS("durbin"), &durbin_lanes, d->N, lanes);
    return (lanes == 1 ? TYPED(durbin_serial) : TYPED(durbin_folded))(
        queue, ferry_teams(1, lanes), d->N, d->r, d->mirrored_r, d->spare, d->out);
}

#define DATA durbin_data
const benchmark TYPED(durbin) = {
    IDENTITY("durbin"),
    .sizes = {SIZE(N, VECTOR_SIZES)},
    .blocks = {ARRAY(r, INPUT, "N"), ARRAY(out, OUTPUT, "N"), ARRAY(spare, WORK, "N"),
               ARRAY(b, WORK, "N"), ARRAY(sum, WORK, "1")},
    .stock_defect = "it is zero but for one element",
    .dump = {.lacks_last_break = true},
    .cost = durbin_cost,
    .stock = durbin_stock,
    .condition = durbin_condition,
    .reference = durbin_reference,
    .naive = {.launch = durbin_naive},
    .tuned = {.launch = durbin_tuned, .plan = durbin_plan_tuned},
};
#undef DATA
#endif
