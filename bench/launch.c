/* What a launch costs beyond the driver's own call. */
#include "launch_kernels.h"
#include "parts.h"
#include "peers/nvidia.h"

#if HAS_CUDA_PEERS
enum { LAUNCHES = 5000 };

static ferry_status our_launches(void *queue)
{
    for (int k = 0; k < LAUNCHES; k++)
        FERRY_TRY(do_nothing(queue, ferry_range(1)));
    return FERRY_OK;
}

/* As in a triangular solve. The kernel remembers the plans of none of these. */
static ferry_status launches_of_new_shapes(void *queue)
{
    for (int k = 0; k < LAUNCHES; k++)
        FERRY_TRY(do_nothing(queue, ferry_bounds(k, k + 1)));
    return FERRY_OK;
}

static ferry_status raw_launches(void *queue)
{
    return cuda_empty_launches(queue, LAUNCHES);
}

static ferry_status on_gpu(ferry_queue *queue)
{
    comparison race = {.name = "empty launch, back to back",
                       .queue = queue,
                       .state = queue,
                       .ours = our_launches,
                       .peers = {{"cuLaunchKernel", raw_launches, NULL}},
                       .repeats = LAUNCHES,
                       .max_time = 1.25};
    FERRY_TRY(compare(&race));
    race.name = "the same, with a new shape each time";
    race.ours = launches_of_new_shapes;
    return compare(&race);
}
#endif

ferry_status bench_launch(void)
{
    return ON_CUDA(on_gpu);
}
