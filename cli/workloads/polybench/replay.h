/* Whether a variant's timed runs replay a graph of its launches. */
#ifndef CLI_WORKLOADS_POLYBENCH_REPLAY_H
#define CLI_WORKLOADS_POLYBENCH_REPLAY_H

#include "execution.h"

/* A trial's `settle` step: gives the execution a graph, if its rule says so. */
ferry_status choose_replay(void *state, const target *on);

#endif
