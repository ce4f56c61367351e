/* What the backends that run on the host share. Their work is done by the time a call returns. */
#ifndef FERRY_BACKENDS_CPU_H
#define FERRY_BACKENDS_CPU_H

#include "runtime/backend.h"

/* Adds the host as the backend's one device. `graphs` may be NULL. */
ferry_status ferry_cpu_add_device(const ferry_backend *backend, const char *driver, int threads,
                                  const graph_calls *graphs);

/* The best of the passes FERRY_BASELINE_, FERRY_AVX2_, ... that this host may run. */
int ferry_cpu_pass(void);

/* A pass's name as a device's target. */
const char *ferry_cpu_target(int pass);

/* Call once for a launch, ahead of the functions below. `threads` may then run blocks at once. */
ferry_status ferry_cpu_prepare(void *stream, const ferry_launch *launch, int threads);

/* Runs a block as thread 0. */
void ferry_cpu_run_block(void *stream, const ferry_launch *launch, ferry_index block);

/* Runs tasks until `next`, which sets a task's block and may change its work, has none, or one
 * fails. */
typedef bool task_source(void *state, ferry_task_ *task);
void ferry_cpu_run_tasks(void *stream, const ferry_launch *launch, int thread, task_source *next,
                         void *state);

/* For a backend with entries of its own: a thread's task, and running one that may fail. */
ferry_task_ ferry_cpu_task(void *stream, const ferry_launch *launch, int thread);
void ferry_cpu_run_task(ferry_entry_ *entry, const ferry_task_ *task);

ferry_status ferry_cpu_open(void *device, void *const *native, void **stream);
void ferry_cpu_close(void *stream);
ferry_status ferry_cpu_take_failure(void *stream, ferry_failure_ *failure);
ferry_status ferry_cpu_allocate(void *device, ferry_space space, size_t bytes, ferry_place *place);
void ferry_cpu_release(void *device, ferry_space space, const ferry_place *place, size_t bytes);
ferry_status ferry_cpu_copy(void *stream, const ferry_place *to, const ferry_place *from,
                            size_t bytes);

#define FERRY_CPU_TABLE_ENTRIES                                                               \
    .open = ferry_cpu_open, .close = ferry_cpu_close, .take_failure = ferry_cpu_take_failure, \
    .allocate = ferry_cpu_allocate, .release = ferry_cpu_release

#endif
