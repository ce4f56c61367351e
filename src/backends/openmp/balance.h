/* Runs one launch in a parallel region, where threads take over others' work unless it is quick. */
#ifndef FERRY_BACKENDS_OPENMP_BALANCE_H
#define FERRY_BACKENDS_OPENMP_BALANCE_H

#include "runtime/backend.h"

ferry_status ferry_run_balanced(void *stream, const ferry_launch *launch, int threads);

#endif
