#include "search.h"

#include "kernels.h"

#include <ferry/tune.h>

FERRY_TUNABLE(shortfall, 0, 1);

typedef struct {
    ferry_queue *queue;
    const char *name;
    int64_t *x, total;
} tuned_work;

static ferry_status run_tuned(void *context)
{
    tuned_work *work = context;
    int missed = ferry_tuned(work->queue, work->name, &shortfall, 4, 0);
    return number(work->queue, ferry_range(4 - missed), false, work->x, &work->total);
}

static ferry_status check_tuned(void *context)
{
    return ((tuned_work *)context)->total == 6 ? FERRY_OK
                                               : ferry_fail(FERRY_ERROR_KERNEL, "a wrong total");
}

ferry_status tune_numbering(ferry_queue *queue, const char *name, int64_t *four_numbers)
{
    tuned_work work = {queue, name, four_numbers, 0};
    ferry_search search = {.seconds = 60, .run = run_tuned, .check = check_tuned, .context = &work};
    return ferry_tune(queue, &search, NULL);
}
