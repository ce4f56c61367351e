/* Stand between the library and what it calls: MPI by its profiling interface, and the local
 * product by the linker. */
#include "mpi/suite.h"

traffic seen;
int products_until_failure;
bool claims_gpu_support;

static bool is_in_flight;

int MPI_Isend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
              MPI_Request *request)
{
    seen.messages[dest]++;
    seen.bytes[dest] += (size_t)count;
    seen.last_sent = buf;
    is_in_flight = true;
    return PMPI_Isend(buf, count, datatype, dest, tag, comm, request);
}

int MPI_Issend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
               MPI_Request *request)
{
    seen.announcements[dest]++;
    return PMPI_Issend(buf, count, datatype, dest, tag, comm, request);
}

int MPI_Iallreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
                   MPI_Comm comm, MPI_Request *request)
{
    seen.reductions++;
    return PMPI_Iallreduce(sendbuf, recvbuf, count, datatype, op, comm, request);
}

int MPI_Test(MPI_Request *request, int *flag, MPI_Status *status)
{
    is_in_flight = false;
    return PMPI_Test(request, flag, status);
}

FERRY_API int MPIX_Query_rocm_support(void);
int MPIX_Query_rocm_support(void)
{
    return claims_gpu_support;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier)
__typeof__(ferry_spmv_run) __real_ferry_spmv_run, __wrap_ferry_spmv_run;

ferry_status __wrap_ferry_spmv_run(ferry_spmv_plan *plan, ferry_spmv_phases phases, ferry_c64 alpha,
                                   const void *x, ferry_c64 beta, void *y)
{
    seen.products_in_flight += is_in_flight;
    if (products_until_failure > 0 && --products_until_failure == 0)
        return ferry_fail(FERRY_ERROR_DEVICE, "the device fell off the bus");
    return __real_ferry_spmv_run(plan, phases, alpha, x, beta, y);
}
