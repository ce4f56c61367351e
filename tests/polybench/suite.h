/* Tests of every benchmark in the list, and of every variant that it has, on one device. */
#ifndef TESTS_POLYBENCH_SUITE_H
#define TESTS_POLYBENCH_SUITE_H

#include "support/cases.h"
#include "workloads/polybench/execution.h"

extern ferry_queue *queue;

/* Whether the command line names the devices. */
extern bool are_devices_named;

/* Whether this device gets only a sample. */
bool is_sampled(void);

/* Inputs, checks and the reference are the host's work, so they are tested beside one device. */
bool tests_the_host(void);

/* Whether this device runs the variant, in the benchmark's type. */
bool is_tested(const benchmark *b, variant_kind kind);

/* Goes through a trial's steps but for the check. With `warms_up`, it launches twice. */
execution launched(problem *p, variant_kind kind, bool warms_up);

/* The check step, by the quick check or the reference. */
ferry_status checked(execution *s, check_kind kind);
void assert_passes(execution *s, check_kind kind);

/* With odd sizes from 5 to `largest` that differ where the definition allows, and its input. */
problem odd_problem(const benchmark *b, uint64_t *seed, int largest);

#endif
