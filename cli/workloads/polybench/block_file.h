/* The files of --load and --save: a line "# NAME SIZE=N...", and then blocks of numbers, each under
 * a heading "input NAME EXTENT..." or, for an output, "array NAME EXTENT...". */
#ifndef POLYBENCH_BLOCK_FILE_H
#define POLYBENCH_BLOCK_FILE_H

#include "problem.h"

/* The size that `length` bytes spell, from 1 to LARGEST_SIZE, or else 0. */
int64_t parse_size(const char *text, size_t length);

/* Whatever the result, free_problem() must follow. */
ferry_status load_problem(const char *path, ferry_type type, size_t memory_limit, problem *p);

ferry_status save_problem(const char *path, const problem *p, const block_set *outputs);

#endif
