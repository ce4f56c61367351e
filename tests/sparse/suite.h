/* What the tests of sparse products know of the run. */
#ifndef TESTS_SPARSE_SUITE_H
#define TESTS_SPARSE_SUITE_H

#include "support/cases.h"

#include <ferry/ferry.h>
#include <ferry/sparse.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

extern ferry_queue *queue;
extern uint64_t first_seed;

/* Whether to run every combination: on request, and always on a real GPU. serial leaves that to
 * openmp, which runs the same code. */
bool runs_everything(void);
bool is_simulated(void);

/* Whether millions of entries take no time: on openmp or a real GPU. */
bool is_fast(void);

/* The value types in turn. The sample on OpenCL, which compiles slowly, has only f64. */
ferry_type type_in_turn(int turn);

/* Such a case runs once for each strategy, whose name is its `*state`. */
#define STRATEGY_TEST(name) TEST(each_strategy_##name)

#endif
