#include "library.h"

#include "kernels.h"

static ferry_status scan_one_and_two(ferry_queue *queue, int *total)
{
    int *values;
    FERRY_TRY(FERRY_NEW(queue, &values, 2));
    FERRY_TRY(ferry_copy(queue, values, (int[]){1, 2}, 2 * sizeof *values));
    FERRY_TRY(running(queue, FERRY_INCLUSIVE, 2, values, values, total));
    return ferry_free(queue, values);
}

static ferry_status ask(const char *device, answers *given)
{
    ferry_status (*volatile launch)(ferry_queue *, ferry_shape, int *) = total;
    ferry_queue *queue;
    FERRY_TRY(ferry_open(device, &queue));
    FERRY_TRY(total(queue, ferry_range(TERMS), &given->by_name));
    FERRY_TRY(launch(queue, ferry_range(TERMS), &given->by_address));
    FERRY_TRY(tuned_total(queue, ferry_range(TERMS), 10, &given->tuned));
    FERRY_TRY(scan_one_and_two(queue, &given->scanned));
    return ferry_close(queue);
}

const char *ask_library(const char *device, answers *given)
{
    return ask(device, given) ? ferry_error() : NULL;
}
