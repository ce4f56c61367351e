/* A problem's arrays on one device, for any number of plans to multiply, and the checks of y. */
#ifndef CLI_WORKLOADS_SPMV_DEVICE_ARRAYS_H
#define CLI_WORKLOADS_SPMV_DEVICE_ARRAYS_H

#include "harness/ranks/transport.h"
#include "harness/target.h"
#include "problem.h"
#include <ferry/sparse.h>

/* Starts with the first two set, and the rest zero. */
typedef struct {
    const spmv_problem *problem;
    ferry_queue *queue;
    bool is_ready;
    ferry_csr matrix; /* the host's own arrays, on a device that uses its memory and for ranks */
    void *x, *y, *first_y;
    spmv_sum *sums; /* if the device checks */
    void *host_y;
} spmv_device_arrays;

/* For the arrays and one plan, beyond the problem's own bytes. `strategy` may be "all". */
memory_need spmv_memory_need(const spmv_problem *problem, const ferry_device *device,
                             const char *strategy);

/* Does nothing if they are ready. */
ferry_status spmv_upload_arrays(spmv_device_arrays *arrays);
void spmv_free_arrays(spmv_device_arrays *arrays);

spmv_operands spmv_operands_of(const spmv_device_arrays *arrays);

/* A block has no phases: its product is always whole. */
ferry_status spmv_multiply(const spmv_device_arrays *arrays, ferry_spmv_plan *plan,
                           ferry_spmv_phases phases);

ferry_status spmv_poison(const spmv_device_arrays *arrays);

/* Puts back the y that a product starts from, if it reads one. */
ferry_status spmv_restore_y(const spmv_device_arrays *arrays);

/* Copies y to `host_y`. */
ferry_status spmv_fetch_y(const spmv_device_arrays *arrays);

ferry_status spmv_check(const spmv_device_arrays *arrays);

#endif
