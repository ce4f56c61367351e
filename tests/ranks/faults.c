/* Stands between ferry-mpi and its kernels, and plants the fault that FAULT names in rank 1. */
#include "harness/ranks/ranks.h"
#include "workloads/stream/kernels.h"

#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap sets these names. */
__typeof__(stream_triad) __real_stream_triad, __wrap_stream_triad;
__typeof__(ferry_spmv_run) __real_ferry_spmv_run, __wrap_ferry_spmv_run;
__typeof__(ferry_event_seconds) __wrap_ferry_event_seconds;
/* NOLINTEND(bugprone-reserved-identifier) */

static bool is_fault(const char *fault)
{
    const char *name = getenv("FAULT");
    return name && !strcmp(name, fault);
}

static bool planted(const char *fault)
{
    return own_rank() == 1 && is_fault(fault);
}

ferry_status __wrap_stream_triad(ferry_queue *queue, ferry_index n, double *a, const double *b,
                                 const double *c, double s)
{
    if (planted("signal"))
        raise(SIGTERM);
    if (planted("others-stuck"))
        return ferry_fail(FERRY_ERROR_MEMORY, "no room");
    if (planted("json-memory"))
        json_decref(json_stringn_nocheck("", SIZE_MAX / 4));
    while (is_fault("others-stuck"))
        pause();
    return __real_stream_triad(queue, planted("triad-short") ? n - 1 : n, a, b, c, s);
}

ferry_status __wrap_ferry_spmv_run(ferry_spmv_plan *plan, ferry_spmv_phases phases, ferry_c64 alpha,
                                   const void *x, ferry_c64 beta, void *y)
{
    if (planted("spmv-device"))
        return ferry_fail(FERRY_ERROR_DEVICE, "the device is lost");
    if (planted("spmv-sign"))
        alpha.re *= -1;
    return __real_ferry_spmv_run(plan, phases, alpha, x, beta, y);
}

/* Every run takes 4 seconds on rank 1, and 1 second on the others. */
ferry_status __wrap_ferry_event_seconds(ferry_event *start, ferry_event *stop, double *seconds)
{
    (void)start, (void)stop;
    *seconds = own_rank() == 1 ? 4 : 1;
    return FERRY_OK;
}
