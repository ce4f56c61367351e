/* One variant of a problem on one device, as the steps of a trial. */
#ifndef CLI_WORKLOADS_POLYBENCH_EXECUTION_H
#define CLI_WORKLOADS_POLYBENCH_EXECUTION_H

#include "check.h"
#include "harness/measure.h"

#include <ferry/graph.h>

/* In the order of the values of --replay. */
typedef enum { REPLAY_AUTO, REPLAY_ALWAYS, REPLAY_NEVER } replay_rule;

/* The caller sets the first part, and the rest starts as zeros. The reference needs a queue of a
 * device that uses host memory. */
typedef struct {
    problem *problem;
    variant_kind kind;
    ferry_queue *queue;
    check_rule rule;         /* settled */
    ferry_index flush_bytes; /* to read before each launch */
    replay_rule replay;

    void *data;
    block_set arrays, originals; /* on the device */
    void *work[MAX_WORK_ARRAYS];
    double *flushed;
    ferry_graph *graph; /* what the launch step replays, or NULL */
    double recording_seconds;
    block_set outputs; /* on the host, after the check step */
} execution;

extern const trial_steps execution_steps;

/* Fails with the memory needed, unless the device and the host have it. */
ferry_status require_execution_memory(const execution *s, const machine *host, const target *on);

void free_execution(execution *s);

#endif
