/* What the host spends on allocating a large array and freeing it, when it has done so before. */
#include "../peers/nvidia.h"
#include "kernels.h"
#include "races.h"

#include "harness/timing.h"

#include <stdio.h>

/* The kernel takes tens of milliseconds, so one wait for it would show in the mean of the pairs. */
enum { BYTES = 64 << 20, PAIRS = 1000, TIMINGS = 7, BUSY_TURNS = 10000000 };
static const double max_seconds = 2e-6;

typedef ferry_status allocator(ferry_queue *queue, size_t bytes, int pairs);

typedef struct {
    double pair, wait; /* the latter follows the last pair */
} timing;

static ferry_status our_allocations(ferry_queue *queue, size_t bytes, int pairs)
{
    for (int k = 0; k < pairs; k++) {
        void *array;
        FERRY_TRY(ferry_allocate(queue, &array, (ferry_index)bytes, 1));
        FERRY_TRY(ferry_free(queue, array));
    }
    return FERRY_OK;
}

/* Unless `busy` is NULL, a kernel that writes there runs meanwhile. */
static ferry_status time_pairs(ferry_queue *queue, allocator *allocate, double *busy,
                               timing *median)
{
    double pairs[TIMINGS], waits[TIMINGS];
    for (int k = 0; k < TIMINGS; k++) {
        FERRY_TRY(allocate(queue, BYTES, 1));
        if (busy)
            FERRY_TRY(keep_busy(queue, ferry_range(1), BUSY_TURNS, busy));
        double begun = clock_seconds();
        FERRY_TRY(allocate(queue, BYTES, PAIRS));
        double ended = clock_seconds();
        FERRY_TRY(ferry_wait(queue));
        waits[k] = clock_seconds() - ended;
        pairs[k] = (ended - begun) / PAIRS;
    }
    sort_reals(pairs, TIMINGS);
    sort_reals(waits, TIMINGS);
    *median = (timing){pairs[TIMINGS / 2], waits[TIMINGS / 2]};
    return FERRY_OK;
}

static void print_timing(const char *name, timing took, bool was_busy)
{
    printf("    %-32s %12.2f us", name, 1e6 * took.pair);
    if (was_busy)
        printf(", and the kernel ran %.1f ms longer", 1e3 * took.wait);
    putchar('\n');
}

static ferry_status run_race(ferry_queue *queue, double *busy)
{
    printf("  allocating and freeing 64 MiB%s\n", busy ? ", while a kernel runs" : "");
    timing ours;
    FERRY_TRY(time_pairs(queue, our_allocations, busy, &ours));
    print_timing("Ferry", ours, busy);
#if HAS_CUDA_PEERS
    if (ferry_queue_device(queue)->device_class == FERRY_GPU) {
        timing theirs;
        FERRY_TRY(time_pairs(queue, cuda_async_allocations, busy, &theirs));
        print_timing("cudaMallocAsync", theirs, busy);
    }
#endif
    printf("    target at most %.2f us: %s\n", 1e6 * max_seconds,
           verdict(ours.pair <= max_seconds));
    return FERRY_OK;
}

ferry_status race_allocation(ferry_queue *queue)
{
    FERRY_TRY(run_race(queue, NULL));
    /* A CPU's launch has ended when it returns. */
    if (ferry_queue_device(queue)->device_class != FERRY_GPU)
        return FERRY_OK;
    double *busy;
    FERRY_TRY(FERRY_NEW(queue, &busy, 1));
    ferry_status status = run_race(queue, busy);
    ferry_free(queue, busy);
    return status;
}
