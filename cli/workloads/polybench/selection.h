/* The benchmarks of a survey, and their sizes. */
#ifndef POLYBENCH_SELECTION_H
#define POLYBENCH_SELECTION_H

#include "harness/harness.h"
#include "problem.h"

/* By index from 0, then NULL. */
const benchmark *selected_benchmark(int index, survey_breadth breadth);

/* Sized to the device, with no input yet. */
problem selected_problem(int index, const harness *h, const target *on);

#endif
