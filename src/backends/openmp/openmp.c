/* Gives share b of every launch and every copy, to OpenMP's thread b, so that a page is
 * first touched by the thread that goes on to use it. */
#include "backends/cpu/cpu.h"
#include "backends/openmp/balance.h"
#include "backends/openmp/graphs.h"
#include "backends/openmp/proxy_thread.h"
#include "backends/openmp/shares.h"

#include <string.h>

enum { MIN_SHARED_COPY_BYTES = 1 << 18 };

extern const ferry_backend ferry_openmp_backend;

static int threads;

static ferry_status probe(void)
{
    threads = ferry_openmp_thread_count();
    return ferry_cpu_add_device(&ferry_openmp_backend, "OpenMP " FERRY_TEXT_(_OPENMP), threads,
                                &ferry_openmp_graphs);
}

static ferry_status launch_on_threads(void *stream, const ferry_launch *launch)
{
    FERRY_TRY(ferry_cpu_prepare(stream, launch, threads));
    if (launch->blocks > 1)
        return ferry_run_balanced(stream, launch, threads);
    ferry_cpu_run_block(stream, launch, 0);
    return FERRY_OK;
}

typedef struct {
    char *to;
    const char *from;
    size_t bytes;
} copy_job;

static void copy_shares(const void *context)
{
    copy_job job = *(const copy_job *)context;
    size_t share = job.bytes / (size_t)threads + 1;
#pragma omp parallel for schedule(static, 1) num_threads(threads)
    for (size_t begin = 0; begin < job.bytes; begin += share)
        memcpy(job.to + begin, job.from + begin,
               share < job.bytes - begin ? share : job.bytes - begin);
}

static ferry_status copy(void *stream, const ferry_place *to, const ferry_place *from, size_t bytes)
{
    if (bytes < MIN_SHARED_COPY_BYTES)
        return ferry_cpu_copy(stream, to, from, bytes);
    return ferry_run_region(copy_shares, &(copy_job){to->address, from->address, bytes});
}

const ferry_backend ferry_openmp_backend = {
    .name = "openmp",
    .preference = 2,
    .probe = probe,
    .launch = launch_on_threads,
    .copy = copy,
    FERRY_CPU_TABLE_ENTRIES,
};
