/* The kernels of `ferry stream` beside hand-written ones and the vendor's. */
#include "parts.h"
#include "peers/nvidia.h"
#include "peers/openacc.h"
#include "peers/openmp.h"

#include "workloads/stream/cases.h"

#include <stdio.h>

/* The command's own case supplies our kernel, the poison and the check. */
static ferry_status compare_case(stream_arrays *arrays, stream_case which, comparison what)
{
    trial ours = stream_trial(arrays, which);
    what.queue = arrays->queue;
    what.state = arrays;
    what.poison = ours.steps.poison;
    what.check = ours.steps.check;
    what.ours = ours.steps.launch;
    what.bytes = (double)ours.bytes;
    return compare(&what);
}

static ferry_status with_arrays(ferry_queue *queue, ferry_index n,
                                ferry_status (*cases)(stream_arrays *arrays))
{
    stream_arrays arrays;
    ferry_status status = stream_make_arrays(queue, FERRY_F64, n, &arrays);
    if (status == FERRY_OK)
        status = cases(&arrays);
    stream_free_arrays(&arrays);
    return status;
}

static ferry_status plain_triad(void *state)
{
    const stream_arrays *s = state;
    openmp_triad(s->n, s->a, s->b, s->c, stream_scalar);
    return FERRY_OK;
}

static ferry_status streaming_triad(void *state)
{
    const stream_arrays *s = state;
    openmp_streaming_triad(s->n, s->a, s->b, s->c, stream_scalar);
    return FERRY_OK;
}

static ferry_status cpu_cases(stream_arrays *arrays)
{
    return compare_case(arrays, STREAM_TRIAD,
                        (comparison){.name = "triad, 2^26 doubles",
                                     .peers = {{"OpenMP, plain", plain_triad, NULL},
                                               {"OpenMP, streaming stores", streaming_triad, NULL}},
                                     .min_speed = 0.95});
}

static ferry_status on_cpu(ferry_queue *queue)
{
    return with_arrays(queue, 1 << 26, cpu_cases);
}

#if HAS_CUDA_PEERS
static ferry_status single_triad(void *state)
{
    const stream_arrays *s = state;
    return cuda_triad(s->queue, s->n, s->a, s->b, s->c, stream_scalar);
}

static ferry_status paired_triad(void *state)
{
    const stream_arrays *s = state;
    return cuda_paired_triad(s->queue, s->n, s->a, s->b, s->c, stream_scalar);
}

static ferry_status vendor_dot(void *state)
{
    const stream_arrays *s = state;
    return cublas_dot(s->queue, s->n, s->b, s->c, s->total);
}

static ferry_status vendor_sum(void *state)
{
    const stream_arrays *s = state;
    return cub_sum(s->queue, s->n, s->b, s->total);
}

static ferry_status gpu_cases(stream_arrays *arrays)
{
    FERRY_TRY(compare_case(arrays, STREAM_TRIAD,
                           (comparison){.name = "triad, 2^28 doubles",
                                        .peers = {{"CUDA, a double a thread", single_triad, NULL},
                                                  {"CUDA, a double2 a thread", paired_triad, NULL}},
                                        .min_speed = 0.98}));
    FERRY_TRY(compare_case(arrays, STREAM_DOT,
                           (comparison){.name = "dot, 2^28 doubles",
                                        .peers = {{"cuBLAS", vendor_dot, NULL}},
                                        .min_speed = 0.95}));
    return compare_case(arrays, STREAM_SUM,
                        (comparison){.name = "sum, 2^28 doubles",
                                     .peers = {{"CUB", vendor_sum, NULL}},
                                     .min_speed = 0.97});
}

static ferry_status on_gpu(ferry_queue *queue)
{
    return with_arrays(queue, 1 << 28, gpu_cases);
}
#endif

ferry_status bench_stream(void)
{
    FERRY_TRY(on_device("openmp", on_cpu));
    return ON_CUDA(on_gpu);
}

#if HAS_OPENACC_PEERS
/* On the host there is none, and any will do. */
static int async_queue(ferry_queue *queue)
{
    void *number = NULL;
    ferry_native_stream(queue, &number);
    return (int)(uintptr_t)number;
}

static ferry_status default_acc_triad(void *state)
{
    const stream_arrays *s = state;
    openacc_triad(async_queue(s->queue), s->n, s->a, s->b, s->c, stream_scalar);
    return FERRY_OK;
}

static ferry_status wide_acc_triad(void *state)
{
    const stream_arrays *s = state;
    openacc_wide_triad(async_queue(s->queue), s->n, s->a, s->b, s->c, stream_scalar);
    return FERRY_OK;
}

static ferry_status openacc_cases(stream_arrays *arrays)
{
    char name[64];
    snprintf(name, sizeof name, "triad, 2^%d doubles", __builtin_ctzll((uint64_t)arrays->n));
    return compare_case(arrays, STREAM_TRIAD,
                        (comparison){.name = name,
                                     .peers = {{"OpenACC, parallel loop", default_acc_triad, NULL},
                                               {"OpenACC, 256 lanes a gang", wide_acc_triad, NULL}},
                                     .min_speed = 0.9});
}

static ferry_status on_openacc(ferry_queue *queue)
{
    bool is_gpu = ferry_queue_device(queue)->device_class == FERRY_GPU;
    return with_arrays(queue, is_gpu ? 1 << 28 : 1 << 26, openacc_cases);
}
#endif

ferry_status bench_openacc(void)
{
#if HAS_OPENACC_PEERS
    return on_device("openacc", on_openacc);
#else
    puts("skipped: the OpenACC peers need a build with FERRY_OPENACC");
    return FERRY_OK;
#endif
}
