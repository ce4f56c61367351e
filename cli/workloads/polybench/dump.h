/* The outputs on standard error, as upstream's POLYBENCH_DUMP_ARRAYS prints them. */
#ifndef POLYBENCH_DUMP_H
#define POLYBENCH_DUMP_H

#include "problem.h"

ferry_status dump_outputs(const problem *p, const block_set *outputs);

#endif
