/* Twins of plate_advance in examples/conduction, with the same kernels, on the same arrays. The
 * test interval may be any. */
#ifndef BENCH_PEERS_CONDUCTION_H
#define BENCH_PEERS_CONDUCTION_H

#include "../../examples/conduction/plate.h"
#include "passes.h"

FERRY_BEGIN_C_

typedef ferry_status plate_solver(const plate *on, long steps, long *iterations);

/* One stream and no graph. The scalars stay on the device, so only a test waits. */
plate_solver cuda_advance;

/* A parallel region for each loop. A test costs nothing there, so every iteration has one. */
plate_solver IN_EACH_PASS(openmp_advance);

FERRY_END_C_

#endif
