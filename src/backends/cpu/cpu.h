/* What the serial and openmp backends share. Their work is done by the time a call returns. */
#ifndef FERRY_BACKENDS_CPU_H
#define FERRY_BACKENDS_CPU_H

#include "runtime/backend.h"

/* Adds the host as the backend's one device. */
ferry_status ferry_cpu_add_device(const ferry_backend *backend, const char *driver, int threads);

/* What the machine, or the container or batch job, may use. */
size_t ferry_cpu_memory_bytes(void);

/* The best of the passes FERRY_BASELINE_, FERRY_AVX2_, ... that this host may run. */
int ferry_cpu_pass(const void *device);

/* Call once for a launch, and then run each block, on any thread. */
ferry_status ferry_cpu_prepare(void *stream, const ferry_launch *launch);
void ferry_cpu_run_block(void *stream, const ferry_launch *launch, ferry_index block);

ferry_status ferry_cpu_open(void *device, void *const *native, void **stream);
void ferry_cpu_close(void *stream);
ferry_status ferry_cpu_wait(void *stream_or_event);
ferry_status ferry_cpu_take_failure(void *stream, ferry_failure_ *failure);
ferry_status ferry_cpu_allocate(void *device, ferry_space space, size_t bytes, ferry_place *place);
void ferry_cpu_release(void *device, ferry_space space, const ferry_place *place, size_t bytes);
ferry_status ferry_cpu_create_event(void *device, void **event);
ferry_status ferry_cpu_record_event(void *stream, void *event);
ferry_status ferry_cpu_queue_after(void *stream, void *event);
ferry_status ferry_cpu_seconds_between(void *start, void *stop, double *seconds);

/* For any backend whose work is done when its calls return. */
#define FERRY_SYNCHRONOUS_ENTRIES                                                          \
    .wait = ferry_cpu_wait, .create_event = ferry_cpu_create_event, .destroy_event = free, \
    .record_event = ferry_cpu_record_event, .wait_event = ferry_cpu_wait,                  \
    .queue_after = ferry_cpu_queue_after, .seconds_between = ferry_cpu_seconds_between

#define FERRY_CPU_TABLE_ENTRIES                                                               \
    .open = ferry_cpu_open, .close = ferry_cpu_close, .take_failure = ferry_cpu_take_failure, \
    .allocate = ferry_cpu_allocate, .release = ferry_cpu_release, FERRY_SYNCHRONOUS_ENTRIES

#endif
