/* Work so short that starting it, or waiting for it, is most of its time. */
#include "../parts.h"
#include "races.h"

#include "harness/random.h"

static ferry_status run_races(ferry_queue *queue, double *x)
{
    static double on_host[SHORT_LENGTH];
    for (int i = 0; i < SHORT_LENGTH; i++)
        on_host[i] = random_real_at(SHORT_SEED, i);
    FERRY_TRY(ferry_copy(queue, x, on_host, sizeof on_host));
    FERRY_TRY(race_chain(queue, x));
#if HAS_CUDA_PEERS
    if (ferry_queue_device(queue)->device_class == FERRY_GPU)
        FERRY_TRY(race_sum(queue, x));
#endif
    return race_allocation(queue);
}

static ferry_status race_on(ferry_queue *queue)
{
    double *x;
    FERRY_TRY(FERRY_NEW(queue, &x, SHORT_LENGTH));
    ferry_status status = run_races(queue, x);
    ferry_free(queue, x);
    return status;
}

ferry_status bench_short(void)
{
    FERRY_TRY(on_device("openmp", race_on));
    return ON_CUDA(race_on);
}
