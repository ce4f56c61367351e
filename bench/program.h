/* Runs the programs that some parts measure. */
#ifndef BENCH_PROGRAM_H
#define BENCH_PROGRAM_H

#include <stdio.h>

/* Runs `words`, which end with NULL, and waits. Standard output goes to `output` unless that is
 * NULL. Gives the exit status, or -1 if the program could not start or was killed. */
int run_program(const char *const *words, FILE *output);

#endif
