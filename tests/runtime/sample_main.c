/* Runs a kernel on the device in FERRY_DEVICE, and prints the result and the device's units. */
#include "sample_kernels.h"

#include <inttypes.h>
#include <stdio.h>

int main(void)
{
    ferry_queue *queue;
    int64_t total;
    if (ferry_open(NULL, &queue) || add_up_sources(queue, ferry_range(10000), &total)) {
        fprintf(stderr, "%s\n", ferry_error());
        return 1;
    }
    printf("total %" PRId64 ", units %d\n", total, ferry_queue_device(queue)->compute_units);
    return ferry_close(queue) != FERRY_OK;
}
