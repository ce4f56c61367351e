/* All that the command needs of MPI. Only ferry-mpi links an implementation, and hands it to
 * join_ranks(). Every rank makes each call, but for those marked as local. */
#ifndef CLI_HARNESS_RANKS_TRANSPORT_H
#define CLI_HARNESS_RANKS_TRANSPORT_H

#include <ferry/cg.h>

typedef enum { RANKS_SUM, RANKS_LOWEST, RANKS_HIGHEST } combination;

/* Elements `first` to `first + count` of an array that is spread over the ranks. */
typedef struct {
    void *elements;
    ferry_index first, count;
} array_run;

/* The part of `run` that `other` has too. */
static inline array_run common_run(array_run run, array_run other, size_t element_bytes)
{
    ferry_index first = run.first > other.first ? run.first : other.first;
    ferry_index end = run.first + run.count, other_end = other.first + other.count;
    ferry_index count = (end < other_end ? end : other_end) - first;
    if (count <= 0)
        return (array_run){0};
    return (array_run){(char *)run.elements + (size_t)(first - run.first) * element_bytes, first,
                       count};
}

typedef struct {
    ferry_spmv_report plan; /* of the entries in its own columns, with the bytes of all */
    int neighbours;
    size_t sent_bytes; /* in one product */
    bool is_direct;    /* from the device's memory */
} share_report;

typedef struct {
    ferry_c64 alpha, beta;
    const void *x;
    void *y;
} spmv_operands;

/* A rank's rows of a matrix, planned for products. */
typedef struct matrix_share matrix_share;

typedef struct {
    int own, count;

    /* Gives each rank the lowest of each value. A rank that brings a failure does not wait long
     * for the others: it then prints its message, and has the launcher end them all. */
    void (*meet)(ferry_status status, double *values, int count);
    /* As ferry_mpi_agree. */
    ferry_status (*agree)(ferry_status status);
    ferry_status (*combine)(combination how, double *values, int count);
    ferry_status (*fetch)(array_run held, array_run wanted, size_t element_bytes);
    ferry_status (*count_on_node)(uint64_t key, int *count);
    ferry_status (*find_device)(const char *name, const ferry_device **device);

    /* `rows` has the whole matrix's columns, of which this rank holds `x_count` elements of x. The
     * share needs destroy() even after a failure. */
    ferry_status (*plan)(ferry_queue *queue, const ferry_csr *rows, ferry_index x_count,
                         const ferry_spmv_options *options, matrix_share **share);
    ferry_status (*multiply)(matrix_share *share, spmv_operands operands);
    ferry_status (*wait)(matrix_share *share);
    ferry_status (*make_solver)(matrix_share *share, const ferry_cg_options *options,
                                ferry_cg **solver);
    /* These are local. The first does a product's arithmetic without its messages, and spoils y. */
    ferry_status (*multiply_local)(matrix_share *share, spmv_operands operands);
    share_report (*report)(const matrix_share *share);
    void (*destroy)(matrix_share *share);
} transport;

#endif
