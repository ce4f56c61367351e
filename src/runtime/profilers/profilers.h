/* Tells whichever profilers are present what the runtime does. With none, each call tests a flag.
 */
#ifndef FERRY_RUNTIME_PROFILERS_H
#define FERRY_RUNTIME_PROFILERS_H

#include "runtime/profilers/kokkos_tools.h"

/* A launch or a copy, on a queue that the caller has locked. */
typedef struct {
    ferry_queue *queue; /* NULL if nobody watches */
    const char *label;
    void *start; /* an event */
} activity;

/* Reads the environment, once. Fails every time if a profiler that it names cannot be loaded. */
ferry_status ferry_start_profilers(void);

bool ferry_is_profiled(void);

void ferry_begin_launch(activity *launch, ferry_queue *queue, activity_kind kind,
                        const char *label);
void ferry_begin_copy(activity *copy, ferry_queue *queue, const location *to, const location *from,
                      size_t bytes);
void ferry_end_activity(activity *ended);
void ferry_announce_allocation(const allocation *which, bool is_new);

#endif
