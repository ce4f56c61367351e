/* One y = alpha A x + beta y in host memory, in the type that it will run in. Each rank has its own
 * rows, and its own elements of x and y. */
#ifndef CLI_SPMV_PROBLEM_H
#define CLI_SPMV_PROBLEM_H

#include "harness/files/matrix_source.h"
#include "harness/ranks/transport.h"
#include "sums.h"

typedef struct {
    bool has_type; /* or else it is f64, or c64 for a complex file */
    ferry_type type;
    bool takes_real_parts, wants_wide_offsets, checks_on_device, has_random_x;
    ferry_operation operation;
    ferry_c64 alpha, beta;
    int64_t vectors; /* 0 for a product with one vector, as opposed to a block */
    ferry_storage_order order;
    const char *format, *x_path, *y_path; /* NULL for the defaults */
} spmv_inputs;

typedef struct {
    const char *source;
    short_text name;
    spmv_inputs inputs;
    spmv_rules rules;
    ferry_csr matrix;
    ferry_index all_rows, all_entries, first_row;
    ferry_index x_first, x_count, y_count; /* within one vector */
    ferry_index vectors;
    spmv_steps x_steps, y_steps; /* the sums lie as y does */
    array_run x;                 /* its own elements, and any others that its rows read */
    void *y;
    spmv_sum *sums;           /* of each element of y; NULL if the device checks */
    ferry_matrix file_matrix; /* as read; completing takes over or frees its arrays */
} spmv_problem;

static inline const char *spmv_order_name(ferry_storage_order order)
{
    return order == FERRY_ROW_MAJOR ? "rows" : "columns";
}

/* In all the vectors. */
static inline ferry_index spmv_y_elements(const spmv_problem *problem)
{
    return problem->y_count * problem->vectors;
}

/* Sets the sizes, types and rules from `inputs` and `file_matrix`, which need have no arrays. */
void spmv_settle_sizes(spmv_problem *problem);

/* All ranks read a file, "-" or a generator, and settle the problem's sizes and types. Call
 * spmv_free_problem() even after a failure. */
ferry_status spmv_read_problem(const char *source, const spmv_inputs *inputs, matrix_limit limit,
                               spmv_problem *problem);

/* Makes the arrays, which at the peak take spmv_completing_bytes(). */
ferry_status spmv_complete_problem(spmv_problem *problem);

/* Both, for a caller that has no more to ask about the problem's size. */
ferry_status spmv_load_problem(const char *source, const spmv_inputs *inputs, size_t memory_limit,
                               spmv_problem *problem);
void spmv_free_problem(spmv_problem *problem);

/* Writes a y that is stored as the problem's, one vector after the other. */
ferry_status spmv_write_y(const spmv_problem *problem, void *y, const char *path);

double spmv_csr_bytes(const ferry_csr *a);
double spmv_problem_bytes(const spmv_problem *problem);
double spmv_completing_bytes(const spmv_problem *problem);

/* Whether a name looks like a matrix. */
bool spmv_is_source(const char *name);

#endif
