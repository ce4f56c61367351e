/* Scans beside CUB's, and beside a copy of the same bytes. */
#include "parts.h"
#include "peers/nvidia.h"
#include "peers/openmp.h"

#include "workloads/scan/problem.h"

#include <string.h>

static size_t bytes_of(const row_problem *p)
{
    return (size_t)(p->rows * p->size) * ferry_type_bytes(p->type);
}

/* The command's own case supplies our launch, the poison and the check. */
static ferry_status compare_scan(ferry_queue *queue, const char *name, row_problem p,
                                 contender peer, double min_speed)
{
    trial ours = scan_trial(&p, queue);
    ferry_status status = ours.steps.set_up(&p);
    if (status == FERRY_OK)
        status = compare(&(comparison){.name = name,
                                       .queue = queue,
                                       .state = &p,
                                       .poison = ours.steps.poison,
                                       .check = ours.steps.check,
                                       .ours = ours.steps.launch,
                                       .peers = {peer},
                                       .bytes = (double)ours.bytes,
                                       .min_speed = min_speed});
    free_rows(&p);
    return status;
}

static row_problem whole(ferry_type type, ferry_index size)
{
    return (row_problem){.type = type, .rows = 1, .size = size};
}

static row_problem rows_of_doubles(ferry_index rows, int team_size)
{
    return (row_problem){
        .type = FERRY_F64, .by_rows = true, .rows = rows, .size = 16383, .team_size = team_size};
}

/* Both ends of a copy. */
static ferry_status check_copy(void *state)
{
    const row_problem *p = state;
    char in[4096], out[sizeof in];
    for (size_t at = 0; at < bytes_of(p); at += bytes_of(p) - sizeof in) {
        FERRY_TRY(ferry_copy(p->queue, in, (char *)p->in + at, sizeof in));
        FERRY_TRY(ferry_copy(p->queue, out, (char *)p->out + at, sizeof in));
        if (memcmp(in, out, sizeof in) != 0)
            return WRONG_RESULT("the copy differs after byte %zu", at);
    }
    return FERRY_OK;
}

static ferry_status copy_loop(void *state)
{
    const row_problem *p = state;
    openmp_copy((int64_t)(bytes_of(p) / 8), p->out, p->in);
    return FERRY_OK;
}

static ferry_status on_cpu(ferry_queue *queue)
{
    const contender copy = {"OpenMP copy loop", copy_loop, check_copy};
    FERRY_TRY(compare_scan(queue, "scan, 2^26 f64", whole(FERRY_F64, 1 << 26), copy, 0.7));
    FERRY_TRY(compare_scan(queue, "scan, 2^27 i32", whole(FERRY_I32, 1 << 27), copy, 0.7));
    FERRY_TRY(compare_scan(queue, "team scan, 4096 rows of 16383 f64, team size 1",
                           rows_of_doubles(4096, 1), copy, 0.85));
    return compare_scan(queue, "the same, team size 127", rows_of_doubles(4096, 127), copy, 0.85);
}

#if HAS_CUDA_PEERS
static ferry_status vendor_scan(void *state)
{
    const row_problem *p = state;
    return p->type == FERRY_F64 ? cub_scan_f64(p->queue, p->size, p->in, p->out)
                                : cub_scan_i32(p->queue, p->size, p->in, p->out);
}

static ferry_status device_copy(void *state)
{
    const row_problem *p = state;
    return cuda_copy(p->queue, p->out, p->in, bytes_of(p));
}

static ferry_status on_gpu(ferry_queue *queue)
{
    const contender cub = {"CUB", vendor_scan, NULL},
                    copy = {"cudaMemcpyAsync", device_copy, check_copy};
    FERRY_TRY(compare_scan(queue, "scan, 2^28 f64", whole(FERRY_F64, 1 << 28), cub, 0.95));
    FERRY_TRY(compare_scan(queue, "scan, 2^28 i32", whole(FERRY_I32, 1 << 28), cub, 0.95));
    FERRY_TRY(compare_scan(queue, "team scan, 16384 rows of 16383 f64",
                           rows_of_doubles(16384, FERRY_AUTO), copy, 0.8));
    return compare_scan(queue, "the same, team size 127", rows_of_doubles(16384, 127), copy, 0.7);
}
#endif

ferry_status bench_scan(void)
{
    FERRY_TRY(on_device("openmp", on_cpu));
    return ON_CUDA(on_gpu);
}
