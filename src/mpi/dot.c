#include "mpi/kernels.h"
#include "mpi/ranks.h"

#include <inttypes.h>

static ferry_status sum_own(ferry_queue *queue, ferry_index count, size_t element_bytes,
                            const void *x, const void *y, double *sum)
{
    FERRY_TRY(ferry_require_real_run_(queue, "ferry_mpi_dot"));
    if (count < 0 || count > INT64_MAX / 8)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "a vector cannot have %" PRId64 " elements", count);
    FERRY_TRY(ferry_require_array_(queue, "vector x", x, (size_t)count * element_bytes));
    FERRY_TRY(ferry_require_array_(queue, "vector y", y, (size_t)count * element_bytes));
    return element_bytes == sizeof(float)
               ? ferry_mpi_dot_floats(queue, ferry_range(count), x, y, sum)
               : ferry_mpi_dot_doubles(queue, ferry_range(count), x, y, sum);
}

static ferry_status ferry_mpi_dot(ferry_mpi_ranks *ranks, ferry_index count, size_t element_bytes,
                                  const void *x, const void *y, double *sum)
{
    FERRY_TRY(REQUIRED(ranks));
    double total = 0;
    ferry_status status = REQUIRED(sum);
    ATTEMPT(status, sum_own(ranks->queue, count, element_bytes, x, y, &total));
    FERRY_TRY(ferry_mpi_combine(ranks, status, false, &total, 1));
    *sum = total;
    return FERRY_OK;
}

ferry_status ferry_mpi_dot_f32(ferry_mpi_ranks *ranks, ferry_index count, const float *x,
                               const float *y, double *sum)
{
    return ferry_mpi_dot(ranks, count, sizeof *x, x, y, sum);
}

ferry_status ferry_mpi_dot_f64(ferry_mpi_ranks *ranks, ferry_index count, const double *x,
                               const double *y, double *sum)
{
    return ferry_mpi_dot(ranks, count, sizeof *x, x, y, sum);
}
