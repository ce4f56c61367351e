/* Runs the programs that some parts measure. */
#ifndef BENCH_PROGRAM_H
#define BENCH_PROGRAM_H

#include <limits.h>
#include <stdio.h>

typedef struct {
    char text[PATH_MAX];
} file_path;

/* `name` in the folder of ferry-bench, which lets the programs move to another machine together.
 * Empty if that folder cannot be found. */
file_path beside_bench(const char *name);

/* Runs `words`, which end with NULL, and waits. Standard output goes to `output` unless that is
 * NULL. Gives the exit status, or -1 if the program could not start or was killed. */
int run_program(const char *const *words, FILE *output);

#endif
