/* A launch on its way to the backend: its arguments are checked, and then it is planned. */
#ifndef FERRY_RUNTIME_REQUEST_H
#define FERRY_RUNTIME_REQUEST_H

#include "runtime/tuning/shapes.h"

/* The arrays are by parameter, and set only as far as the kernel has parameters. */
typedef struct {
    ferry_launch launch;
    launch_facts facts;
    void **arguments;
    ferry_place *places;
    size_t result_counts[FERRY_MAX_PARAMETERS];
    /* Where a result belongs if kernels cannot store it there, or else NULL. */
    void *staged_results[FERRY_MAX_PARAMETERS];
    result_sizes results;
    bool has_host_results, has_staged_results;
} request;

/* `arguments` holds the address of each, and `places` has room for each. */
ferry_status ferry_check_request(const device_record *device, ferry_kernel_ *kernel,
                                 const ferry_shape *shape, void **arguments, ferry_place *places,
                                 request *made);

/* Completes the launch but for its workspace. One with nothing to do gets no blocks. A queue that
 * is autotuning may set `*trial`, which the caller must end. */
ferry_status ferry_plan_request(ferry_queue *queue, request *pending, tuned_shape **trial);

static inline size_t ferry_result_bytes(const request *pending, int i)
{
    return pending->facts.kernel->parameters[i].bytes * pending->result_counts[i];
}

/* Puts the kernel's name ahead of the message of a failure to launch it. */
ferry_status ferry_blame_kernel(const ferry_kernel_ *kernel, ferry_status status);

#endif
