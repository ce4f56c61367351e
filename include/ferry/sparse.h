/* Sparse matrix-vector products, y = alpha A x + beta y: see docs/sparse.md. Plan once, and apply
 * many times. */
#ifndef FERRY_SPARSE_H
#define FERRY_SPARSE_H

#include <ferry/complex.h>
#include <ferry/type.h>

#ifndef FERRY_DEVICE_COMPILER_
FERRY_BEGIN_C_

/* Compressed rows, counted from 0. Each array may be in host or device memory. Within a row the
 * columns may come in any order, and repeat. */
typedef struct ferry_csr {
    ferry_index rows, cols, entries; /* at most INT32_MAX rows and columns */
    ferry_type offset_type;          /* FERRY_I32 or FERRY_I64 */
    ferry_type value_type;           /* FERRY_F32, FERRY_F64, FERRY_C32 or FERRY_C64 */
    const void *offsets;             /* rows + 1 of them, from 0 to `entries` */
    const int32_t *columns;
    const void *values;
} ferry_csr;

/* Triplets in device memory, counted from 0. They may come in any order, and repeat. */
typedef struct ferry_coo {
    ferry_index rows, cols, entries;
    ferry_type value_type;
    const int32_t *row_indices, *columns;
    const void *values;
} ferry_coo;

/* Makes arrays in device memory, with rising columns and with repeated entries summed. It waits. */
FERRY_API ferry_status ferry_csr_from_coo(ferry_queue *queue, const ferry_coo *triplets,
                                          ferry_csr *matrix);

/* Frees the arrays that that call made, and empties the matrix. */
FERRY_API ferry_status ferry_csr_free(ferry_queue *queue, ferry_csr *matrix);

/* Zero is each field's default. Later releases may append fields. */
typedef struct ferry_spmv_options {
    ferry_operation operation;
    const char *strategy; /* NULL for "auto" */
    int group_width;      /* plan as for warps of this power of two, up to 64 */
    int compute_units;    /* plan as for this many multiprocessors */
    size_t cache_bytes;   /* plan as for a last cache of this size */
} ferry_spmv_options;

/* Owned by the plan. Later releases may append fields. */
typedef struct ferry_spmv_report {
    const char *strategy;    /* the one asked for */
    const char *variant;     /* what it chose, in one word */
    const char *description; /* and in more */
    double seconds;          /* that planning took, copies included */
    size_t bytes;            /* of device memory that the plan holds */
    bool has_fix_up;         /* a product has a second phase */
    size_t matrix_bytes;     /* of the matrix in the form that a product reads */
} ferry_spmv_report;

typedef struct ferry_spmv_plan ferry_spmv_plan;

/* The strategies' names by index from 0, then NULL. The first is "auto". */
FERRY_API const char *ferry_spmv_strategy_at(int index);

/* That name for any spelling that a plan takes, such as spmv-acc's "WF_ROW", or else NULL. */
FERRY_API const char *ferry_spmv_strategy_named(const char *spelling);

/* Checks the arrays and plans products on `queue`, which must outlive the plan. Arrays in the
 * device's memory may be used in place, so keep them until then too. `options` may be NULL. */
FERRY_API ferry_status ferry_spmv_plan_create(ferry_queue *queue, const ferry_csr *matrix,
                                              const ferry_spmv_options *options,
                                              ferry_spmv_plan **plan);

/* Waits for the plan's products and frees it. NULL is ignored. */
FERRY_API void ferry_spmv_plan_destroy(ferry_spmv_plan *plan);

FERRY_API const ferry_spmv_report *ferry_spmv_plan_report(const ferry_spmv_plan *plan);

/* Takes new values for the same entries, from the old array or another. Call it after every
 * change to the values. */
FERRY_API ferry_status ferry_spmv_refresh(ferry_spmv_plan *plan, const void *values);

/* Queues one product, of the plan's type. x and y are in device memory, and are refused if they
 * overlap. With beta = 0, y is never read; with alpha = 0, the matrix and x are not. */
FERRY_API ferry_status ferry_spmv_f32(ferry_spmv_plan *plan, float alpha, const float *x,
                                      float beta, float *y);
FERRY_API ferry_status ferry_spmv_f64(ferry_spmv_plan *plan, double alpha, const double *x,
                                      double beta, double *y);
FERRY_API ferry_status ferry_spmv_c32(ferry_spmv_plan *plan, ferry_c32 alpha, const ferry_c32 *x,
                                      ferry_c32 beta, ferry_c32 *y);
FERRY_API ferry_status ferry_spmv_c64(ferry_spmv_plan *plan, ferry_c64 alpha, const ferry_c64 *x,
                                      ferry_c64 beta, ferry_c64 *y);

typedef enum ferry_spmv_phases {
    FERRY_SPMV_MULTIPLY = 1,
    FERRY_SPMV_FIX_UP = 2, /* finishes the rows that several teams shared */
    FERRY_SPMV_WHOLE = 3
} ferry_spmv_phases;

/* The same for a caller that picks the type at run time, or times the two phases apart. x and y are
 * of the plan's type, and a real one takes the real parts of alpha and beta. */
FERRY_API ferry_status ferry_spmv_run(ferry_spmv_plan *plan, ferry_spmv_phases phases,
                                      ferry_c64 alpha, const void *x, ferry_c64 beta, void *y);

typedef enum ferry_storage_order { FERRY_ROW_MAJOR, FERRY_COLUMN_MAJOR } ferry_storage_order;

/* Queues Y = alpha A X + beta Y, where X and Y have a column for each of the `vectors`. Their rows,
 * or in column-major order their columns, start `stride` elements apart, and what lies between is
 * not touched. All else is as for ferry_spmv_run. */
FERRY_API ferry_status ferry_spmm(ferry_spmv_plan *plan, ferry_storage_order order,
                                  ferry_index vectors, ferry_c64 alpha, const void *x,
                                  ferry_index x_stride, ferry_c64 beta, void *y,
                                  ferry_index y_stride);

FERRY_END_C_
#endif

#endif
