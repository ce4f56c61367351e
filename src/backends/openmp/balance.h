/* Runs a launch's blocks on OpenMP's threads. Each thread starts on its own share, so that it finds
 * the pages and cache lines that it touched before, and then takes over what others have left. */
#ifndef FERRY_BACKENDS_OPENMP_BALANCE_H
#define FERRY_BACKENDS_OPENMP_BALANCE_H

#include "runtime/backend.h"

ferry_status ferry_run_balanced(void *stream, const ferry_launch *launch, int threads);

#endif
