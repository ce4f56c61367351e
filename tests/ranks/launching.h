/* Starts ferry-mpi on this machine, as a user would. */
#ifndef TESTS_RANKS_LAUNCHING_H
#define TESTS_RANKS_LAUNCHING_H

#include "cli/invoke.h"
#include "support/cases.h"

#define SERIAL "--device", "serial", QUICK

typedef struct {
    const char *program, *faulty_program;
    char **launcher; /* ends with the flag for the number of ranks, and then NULL */
} mpi_commands;

extern mpi_commands mpi;

/* The words that start `ranks` of a command. They are valid until the next call. */
const char *const *on_ranks(int ranks, const char *const *words);
#define FERRY_MPI(ranks, ...) on_ranks(ranks, WORDS(mpi.program, __VA_ARGS__))

/* In this program a run takes 4 seconds on rank 1, and 1 second on the others. */
#define FAULTY_MPI(ranks, ...) on_ranks(ranks, WORDS(mpi.faulty_program, __VA_ARGS__))

const char *this_host(void);

/* How often `words` stand in `text`. */
int occurrences(const char *text, const char *words);

#endif
