/* How the ranks of a node divide its CPUs. */
#ifndef FERRY_MPI_CPU_SHARES_H
#define FERRY_MPI_CPU_SHARES_H

#include <sched.h>

typedef struct {
    cpu_set_t bound;   /* where the rank runs now */
    cpu_set_t allowed; /* where it might: more, if only a launcher's default has bound it */
} cpu_claim;

typedef struct {
    cpu_set_t pool; /* what it has together with others */
    cpu_set_t own;  /* the pool itself, where that cannot be divided */
    int threads;
} cpu_share;

/* `cores` has a number for each CPU: the same for those of one core, and rising by package. */
cpu_share ferry_mpi_divide_cpus(const cpu_claim *claims, int count, int own,
                                const int cores[CPU_SETSIZE]);

#endif
