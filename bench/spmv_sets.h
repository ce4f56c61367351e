/* The matrices that the sparse parts run. */
#ifndef BENCH_SPMV_SETS_H
#define BENCH_SPMV_SETS_H

#include <ferry/ferry.h>

#include <glob.h>

/* The first two have the structure of real problems, with about 30 and 3 million entries. */
typedef enum { LARGE_SET, MEDIUM_SET, SYNTHETIC_SET, SMALL_SET } matrix_set;

/* Lists files and generators: the set's, or those in FERRY_BENCH_MATRICES. It prints which, or why
 * there are none. The list needs globfree(). */
void list_matrices(matrix_set set, const ferry_device *device, glob_t *list);

#endif
