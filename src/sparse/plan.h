/* What a plan and its strategy know of each other. */
#ifndef FERRY_SPARSE_PLAN_H
#define FERRY_SPARSE_PLAN_H

#include "sparse/kernel_terms.h"

#include <ferry/sparse.h>

/* One of the two is NULL. */
typedef struct {
    int32_t *narrow;
    int64_t *wide;
} positions;

#define BOTH_WIDTHS(array) (array).narrow, (array).wide

/* Valid arrays in device memory, already transposed if that was asked for. None is NULL. */
typedef struct {
    ferry_index rows, cols, entries;
    ferry_type type;
    positions offsets;
    const int32_t *columns;
    const void *values;
} device_csr;

typedef struct {
    spmv_factors factors;
    const void *x;
    void *y;
    double *dots; /* NULL, or where the parts of x'y go */
} spmv_operands;

/* Up to MAX_VECTORS vectors, stored by rows. */
typedef struct {
    spmv_factors factors;
    int32_t vectors;
    const void *x;
    void *y;
    ferry_index x_stride, y_stride;
    void *room; /* for as many values as the strategy asked */
} spmm_operands;

typedef ferry_status spmv_phase(const ferry_spmv_plan *plan, const spmv_operands *operands);

/* A strategy never sees a matrix without rows. All but `name` and `multiply` may be 0. */
typedef struct {
    const char *name;
    size_t layout_bytes; /* of the plan's `layout`, which starts as zeros */
    ferry_status (*prepare)(ferry_spmv_plan *plan);

    /* Gives the plan's queue, a stand-in, the launches that `prepare` and the products will most
     * likely make. The plan is a spare one, whose matrix has only its sizes and its type. */
    ferry_status (*rehearse)(ferry_spmv_plan *plan);

    /* For a strategy that keeps the entries in its own form: runs after `prepare` and at each
     * refresh. The matrix's columns and values are gone outside these two calls. */
    ferry_status (*take_values)(const ferry_spmv_plan *plan);

    /* Such a strategy also adds a real matrix's diagonal entries to an array. */
    ferry_status (*add_diagonal)(const ferry_spmv_plan *plan, double *diagonal);

    spmv_phase *multiply;
    spmv_phase *fix_up; /* finishes the rows that several teams shared */

    /* A whole product with a block of vectors, and the values that it needs room for. */
    ferry_status (*multiply_vectors)(const ferry_spmv_plan *plan, const spmm_operands *operands);
    ferry_index (*room_for_vectors)(const ferry_spmv_plan *plan, int32_t vectors);
} spmv_strategy;

typedef struct plan_array plan_array;

struct ferry_spmv_plan {
    ferry_queue *queue;
    const ferry_device *device;
    int group_width, compute_units; /* the device's, unless overridden */
    size_t cache_bytes;             /* likewise */
    ferry_operation operation;
    device_csr matrix;
    positions sources; /* of a transposed matrix: where each entry is in the user's arrays */
    const spmv_strategy *strategy;
    void *layout;
    plan_array *arrays;
    ferry_index refreshes; /* tells those who derive from the values that they have changed */
    ferry_index dot_parts; /* in which a product can give x'y on its way, or 0 */
    ferry_spmv_report report;
    char variant[48], description[400]; /* `prepare` may fill these */
};

/* A device array that the plan owns, counts and in the end frees. Never NULL, even if empty. */
ferry_status ferry_plan_allocate(ferry_spmv_plan *plan, void *pointer_address, ferry_index count,
                                 size_t element_bytes);
#define PLAN_NEW(plan, pointer_address, count) \
    ferry_plan_allocate(plan, pointer_address, count, sizeof **(pointer_address))

/* The same, holding a copy of `from`. */
ferry_status ferry_plan_copy(ferry_spmv_plan *plan, void *pointer_address, const void *from,
                             ferry_index count, size_t element_bytes);

/* The size of an array of the plan's, or 0 if it does not own it. */
size_t ferry_plan_bytes_of(const ferry_spmv_plan *plan, const void *array);

/* Frees an array early, if the plan owns it. */
void ferry_plan_release(ferry_spmv_plan *plan, const void *array);
void ferry_plan_release_all(ferry_spmv_plan *plan);

/* Copies `count` row offsets to the host, from that of the row `first`. */
ferry_status ferry_plan_read_offsets(const ferry_spmv_plan *plan, ferry_index first,
                                     ferry_index count, int64_t *offsets);

#endif
