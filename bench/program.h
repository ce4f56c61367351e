/* Finds the programs that some parts measure. */
#ifndef BENCH_PROGRAM_H
#define BENCH_PROGRAM_H

#include "harness/other_programs.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
} file_path;

/* `name` in the folder of ferry-bench, which lets the programs move to another machine together.
 * Empty if that folder cannot be found. */
file_path beside_bench(const char *name);

#endif
