#ifndef TESTS_FAULTS_SCENARIOS_SCENARIOS_H
#define TESTS_FAULTS_SCENARIOS_SCENARIOS_H

#include "fixture.h"

/* runtime.c */
extern const scenario first_use, rehearsal, queues_and_events, memory, views, launches,
    a_kernels_failure, profiled_launches, tuning;

/* graphs.c */
extern const scenario graphs, pool;

/* algorithms.c. The detail of sparse_product is a strategy. */
extern const scenario scans, gathers, dense_product, sparse_product, transposed_product, solver;

/* sorting.c */
extern const scenario sorts, assembly;

/* files.c. The detail is a file's name, or a generator's. */
extern const scenario matrix_file, vector_file, generated_matrix;

/* commands.c. The detail is the arguments, where DEVICE stands for the device, and a name that
 * starts with "out." for a file to replace. The inputs are there once write_inputs has run. */
extern const scenario command, listing_command;
void write_inputs(void);

#endif
