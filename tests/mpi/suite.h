/* What the tests on many ranks share. A failed check ends all ranks, which cmocka's could not. */
#ifndef TESTS_MPI_SUITE_H
#define TESTS_MPI_SUITE_H

#include "cg/systems.h"

#include <ferry/mpi.h>

extern int own_rank, rank_count;
extern ferry_queue *queue;
extern ferry_mpi_ranks *world;

/* Whether the device is slow to run or to compile, and the tests are not full. */
extern bool is_brief;

_Noreturn void give_up(const char *what, const char *detail, const char *file, int line);
#define CHECK(condition) ((condition) ? (void)0 : give_up(#condition, "", __FILE__, __LINE__))
#define OK(call) ((call) == FERRY_OK ? (void)0 : give_up(#call, ferry_error(), __FILE__, __LINE__))

/* The call fails with `status`, and its message holds `words` and, unless it is -1, the rank. */
#define REFUSED(call, status, rank, words)           \
    (is_refusal(call, status, rank, words) ? (void)0 \
                                           : give_up(#call, ferry_error(), __FILE__, __LINE__))
bool is_refusal(ferry_status got, ferry_status wanted, int rank, const char *words);

/* Zeros, for the caller to free. */
void *host_array(ferry_index count, size_t element_bytes);

/* This rank's part of a matrix that every rank has whole. */
typedef struct {
    test_matrix whole;
    ferry_index first;
    ferry_mpi_csr own; /* f64, with 32-bit columns */
    ferry_mpi_matrix *matrix;
    double *x, *y; /* on the device */
} test_system;

/* Splits the rows by entries. `matrix` is left to the caller. */
test_system split_system(test_matrix whole);
test_system plan_system(test_matrix whole);
void free_system(test_system *system);

/* What the library has asked of MPI since this was last zeroed. */
enum { MAX_RANKS = 64 };
typedef struct {
    int messages[MAX_RANKS], announcements[MAX_RANKS], reductions;
    size_t bytes[MAX_RANKS];
    const void *last_sent;
    int products_in_flight; /* ferry_spmv_f64 between a send and the first wait for it */
} traffic;
extern traffic seen;

/* If this is above 0, ferry_spmv_f64 counts it down, and fails when it gets there. */
extern int products_until_failure;

/* What MPIX_Query_rocm_support answers. */
extern bool claims_gpu_support;

void test_placement(void);
void test_products(void);
void test_solves(void);
void test_halos(void);
void test_faults(void);

#endif
