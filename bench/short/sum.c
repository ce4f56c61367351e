/* A short sum whose result the host waits for. */
#include "races.h"

#if HAS_CUDA_PEERS
#include "../peers/nvidia.h"
#include "kernels.h"

#include "harness/random.h"

enum { SUMS = 200 };

typedef struct {
    ferry_queue *queue;
    const double *x;
    double total, *pinned;
} race;

static ferry_status run_ours(void *state)
{
    race *r = state;
    for (int k = 0; k < SUMS; k++)
        FERRY_TRY(short_sum(r->queue, ferry_range(SHORT_LENGTH), r->x, &r->total));
    return FERRY_OK;
}

static ferry_status run_cub(void *state)
{
    race *r = state;
    FERRY_TRY(cub_sums_to_host(r->queue, SHORT_LENGTH, r->x, r->pinned, SUMS));
    r->total = *r->pinned;
    return FERRY_OK;
}

static ferry_status poison(void *state)
{
    race *r = state;
    r->total = *r->pinned = NAN;
    return FERRY_OK;
}

static ferry_status check(void *state)
{
    double expected = 0;
    for (int i = 0; i < SHORT_LENGTH; i++)
        expected += random_real_at(SHORT_SEED, i);
    return require_close("the sum", ((const race *)state)->total, expected, 1e-12);
}

ferry_status race_sum(ferry_queue *queue, const double *x)
{
    race r = {.queue = queue, .x = x};
    FERRY_TRY(FERRY_NEW_IN(queue, FERRY_PINNED_MEMORY, &r.pinned, 1));
    ferry_status status =
        compare(&(comparison){.name = "a sum of 16,384 doubles, to the host",
                              .queue = queue,
                              .state = &r,
                              .poison = poison,
                              .check = check,
                              .ours = run_ours,
                              .peers = {{"CUB to pinned memory, and a wait", run_cub, NULL}},
                              .repeats = SUMS,
                              .min_speed = 1,
                              .on_host_clock = true});
    ferry_free(queue, r.pinned);
    return status;
}
#endif
