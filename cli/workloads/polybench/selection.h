/* The benchmarks of a survey, and their sizes. */
#ifndef POLYBENCH_SELECTION_H
#define POLYBENCH_SELECTION_H

#include "problem.h"
#include "target.h"

/* By index from 0, then NULL. */
const benchmark *selected_benchmark(int index);

/* Sized to the device, with no input yet. */
problem selected_problem(int index, const machine *host, const target *on);

#endif
