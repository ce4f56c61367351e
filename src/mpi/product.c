/* The distributed product, and the solver on top of it. */
#include "mpi/kernels.h"
#include "mpi/matrix.h"
#include "runtime/types.h"

#include <inttypes.h>

typedef struct {
    ferry_type type;
    ferry_c64 alpha, beta;
    const void *x;
    void *y;
} product;

static ferry_status multiply_block(const matrix_block *block, product p)
{
    return ferry_spmv_run(block->plan, FERRY_SPMV_WHOLE, p.alpha, p.x, p.beta, p.y);
}

#define LAUNCH_BY_INDEX(matrix, name, count, ...)                            \
    ((matrix)->type == FERRY_F32 || (matrix)->type == FERRY_C32              \
         ? name##_floats((matrix)->ranks->queue, numbers_in(matrix, count),  \
                         ferry_is_complex((matrix)->type), __VA_ARGS__)      \
         : name##_doubles((matrix)->ranks->queue, numbers_in(matrix, count), \
                          ferry_is_complex((matrix)->type), __VA_ARGS__))

static ferry_shape numbers_in(const ferry_mpi_matrix *matrix, ferry_index elements)
{
    return ferry_range(elements << ferry_is_complex(matrix->type));
}

static ferry_status pack(const ferry_mpi_matrix *matrix, product p)
{
    FERRY_TRY(ferry_refuse_exchange_(matrix->ranks->queue, "ferry_mpi_spmv"));
    if (p.type != matrix->type)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_mpi_spmv_%s: the matrix is of type %s",
                          ferry_type_name(p.type), ferry_type_name(matrix->type));
    size_t bytes = ferry_type_bytes(p.type);
    message_buffer outgoing = matrix->ghosts.outgoing;
    if (outgoing.bytes == 0)
        return FERRY_OK;
    FERRY_TRY(ferry_require_array_(matrix->ranks->queue, "vector x", p.x,
                                   (size_t)matrix->local.cols * bytes));
    return LAUNCH_BY_INDEX(matrix, ferry_mpi_pack, (ferry_index)(outgoing.bytes / bytes),
                           matrix->sent, p.x, (void *)outgoing.device);
}

static ferry_status add_remote(const ferry_mpi_matrix *matrix, product p)
{
    if (!matrix->remote.plan)
        return FERRY_OK;
    FERRY_TRY(multiply_block(
        &matrix->remote,
        (product){p.type, p.alpha, {0, 0}, matrix->ghosts.incoming.device, matrix->remote_sums}));
    return LAUNCH_BY_INDEX(matrix, ferry_mpi_add, matrix->remote.rows, matrix->remote_rows,
                           matrix->remote_sums, p.y);
}

static ferry_status ferry_mpi_spmv(ferry_mpi_matrix *matrix, product p)
{
    FERRY_TRY(REQUIRED(matrix));
    ferry_mpi_ranks *ranks = matrix->ranks;
    ferry_mpi_keep(ranks, pack(matrix, p));
    ferry_mpi_start_exchange(&matrix->ghosts);
    if (ranks->kept == FERRY_OK)
        ferry_mpi_keep(ranks, multiply_block(&matrix->local, p));
    ferry_mpi_finish_exchange(&matrix->ghosts);
    if (ranks->kept == FERRY_OK)
        ferry_mpi_keep(ranks, add_remote(matrix, p));
    return FERRY_OK;
}

ferry_status ferry_mpi_spmv_f32(ferry_mpi_matrix *matrix, float alpha, const float *x, float beta,
                                float *y)
{
    return ferry_mpi_spmv(matrix, (product){FERRY_F32, {alpha, 0}, {beta, 0}, x, y});
}

ferry_status ferry_mpi_spmv_f64(ferry_mpi_matrix *matrix, double alpha, const double *x,
                                double beta, double *y)
{
    return ferry_mpi_spmv(matrix, (product){FERRY_F64, {alpha, 0}, {beta, 0}, x, y});
}

ferry_status ferry_mpi_spmv_c32(ferry_mpi_matrix *matrix, ferry_c32 alpha, const ferry_c32 *x,
                                ferry_c32 beta, ferry_c32 *y)
{
    return ferry_mpi_spmv(matrix,
                          (product){FERRY_C32, {alpha.re, alpha.im}, {beta.re, beta.im}, x, y});
}

ferry_status ferry_mpi_spmv_c64(ferry_mpi_matrix *matrix, ferry_c64 alpha, const ferry_c64 *x,
                                ferry_c64 beta, ferry_c64 *y)
{
    return ferry_mpi_spmv(matrix, (product){FERRY_C64, alpha, beta, x, y});
}

ferry_status ferry_mpi_spmv_run(ferry_mpi_matrix *matrix, bool exchanges, ferry_c64 alpha,
                                const void *x, ferry_c64 beta, void *y)
{
    FERRY_TRY(REQUIRED(matrix));
    const product p = {matrix->type, alpha, beta, x, y};
    if (exchanges)
        return ferry_mpi_spmv(matrix, p);
    FERRY_TRY(multiply_block(&matrix->local, p));
    return add_remote(matrix, p);
}

static void multiply_for_solver(void *context, const void *x, void *y)
{
    ferry_mpi_matrix *matrix = context;
    ferry_mpi_spmv(matrix, (product){matrix->type, {1, 0}, {0, 0}, x, y});
}

static ferry_status combine_for_solver(void *context, ferry_status status, bool lowest,
                                       double *values, int count)
{
    const ferry_mpi_matrix *matrix = context;
    return ferry_mpi_combine(matrix->ranks, status, lowest, values, count);
}

ferry_status ferry_mpi_cg_create(ferry_mpi_matrix *matrix, const ferry_cg_options *options,
                                 ferry_cg **solver)
{
    if (solver)
        *solver = NULL;
    FERRY_TRY(REQUIRED(matrix));
    const ferry_mpi_report *whole = &matrix->report;
    ferry_status status = REQUIRED(solver);
    if (whole->rows != whole->cols)
        ATTEMPT(status, ferry_fail(FERRY_ERROR_ARGUMENT,
                                   "the matrix is %" PRId64 " by %" PRId64
                                   ", but conjugate gradients need a square one",
                                   whole->rows, whole->cols));
    if (matrix->local.rows != matrix->local.cols)
        ATTEMPT(status, ferry_fail(FERRY_ERROR_ARGUMENT,
                                   "it has %" PRId64 " rows and %" PRId64
                                   " elements of x, but conjugate gradients need as many of each",
                                   matrix->local.rows, matrix->local.cols));
    ferry_cg_ranks_ ranks = {matrix, matrix->ranks->count, whole->first_row, multiply_for_solver,
                             combine_for_solver};
    ferry_cg *made = NULL;
    ATTEMPT(status, ferry_cg_create_on_ranks_(matrix->local.plan, &ranks, options, &made));
    AGREE(status, ferry_mpi_settle(matrix->ranks, status));
    if (status == FERRY_OK)
        *solver = made;
    else
        ferry_cg_destroy(made);
    return status;
}
