/* Stands between the command and its kernels, and plants the fault that FAULT names. */
#include "harness/ceilings/kernels.h"
#include "sparse/plan.h"
#include "workloads/latency/kernels.h"
#include "workloads/launch/kernels.h"
#include "workloads/peak/kernels.h"
#include "workloads/spatter/buffers.h"
#include "workloads/stream/kernels.h"

#include <ferry/scan.h>
#include <ferry/sort.h>
#include <ferry/tune.h>

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap sets these names. */
__typeof__(stream_triad) __real_stream_triad, __wrap_stream_triad;
__typeof__(stream_dot) __real_stream_dot, __wrap_stream_dot;
__typeof__(ferry_scan_f32) __real_ferry_scan_f32, __wrap_ferry_scan_f32;
__typeof__(ferry_sort) __real_ferry_sort, __wrap_ferry_sort;
__typeof__(ferry_spmm) __real_ferry_spmm, __wrap_ferry_spmm;
__typeof__(ferry_spmv_run) __real_ferry_spmv_run, __wrap_ferry_spmv_run;
__typeof__(ferry_spmv_strategy_at) __real_ferry_spmv_strategy_at, __wrap_ferry_spmv_strategy_at;
__typeof__(spatter_launch) __real_spatter_launch, __wrap_spatter_launch;
__typeof__(peak_chains_f32) __real_peak_chains_f32, __wrap_peak_chains_f32;
__typeof__(level_read) __real_level_read, __wrap_level_read;
__typeof__(level_write) __real_level_write, __wrap_level_write;
__typeof__(launch_count) __real_launch_count, __wrap_launch_count;
__typeof__(chase_follow) __real_chase_follow, __wrap_chase_follow;
__typeof__(ferry_copy) __real_ferry_copy, __wrap_ferry_copy;
__typeof__(ferry_event_seconds) __real_ferry_event_seconds, __wrap_ferry_event_seconds;
__typeof__(ferry_event_record) __real_ferry_event_record, __wrap_ferry_event_record;
/* NOLINTEND(bugprone-reserved-identifier) */

static bool planted(const char *fault)
{
    const char *name = getenv("FAULT");
    return name && !strcmp(name, fault);
}

/* The warm-up leaves the right answer in place, which only poisoning takes away. */
static bool skips_launch(const char *fault)
{
    static int launches;
    return planted(fault) && launches++ > 0;
}

/* The faulty program runs on CPU devices, whose memory the host can write. */
static void spoil(double *element, const char *nudge_fault, const char *nan_fault)
{
    if (planted(nudge_fault))
        *element *= 1 + 1e-12;
    if (planted(nan_fault))
        *element = NAN;
}

static double simulated_seconds;

enum { SLOWLY, NOT_AT_ALL, QUICKLY, REFUSING };
FERRY_TUNABLE(way, SLOWLY, NOT_AT_ALL, QUICKLY, REFUSING);

ferry_status __wrap_stream_triad(ferry_queue *queue, ferry_index n, double *a, const double *b,
                                 const double *c, double s)
{
    int chosen = planted("triad-tunable") ? ferry_tuned(queue, "triad", &way, n, SLOWLY) : QUICKLY;
    if (chosen == REFUSING)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED, "no room");
    if (chosen == SLOWLY)
        simulated_seconds += 1e-3;
    if (chosen == NOT_AT_ALL || skips_launch("triad-unwritten"))
        return FERRY_OK;
    FERRY_TRY(__real_stream_triad(queue, planted("triad-short") ? n - 1 : n, a, b, c, s));
    FERRY_TRY(ferry_wait(queue));
    spoil(a + n / 2, "triad-element", "triad-nan");
    return planted("triad-device") ? ferry_fail(FERRY_ERROR_DEVICE, "the device is lost")
                                   : FERRY_OK;
}

ferry_status __wrap_stream_dot(ferry_queue *queue, ferry_index n, const double *a, const double *b,
                               double *result)
{
    if (skips_launch("dot-unwritten"))
        return FERRY_OK;
    FERRY_TRY(__real_stream_dot(queue, planted("dot-short") ? n - 1 : n, a, b, result));
    FERRY_TRY(ferry_wait(queue));
    if (planted("dot-nan"))
        *result = NAN;
    return FERRY_OK;
}

ferry_status __wrap_ferry_sort(ferry_queue *queue, ferry_type type, ferry_index count,
                               const void *keys, void *sorted, const ferry_sort_options *options)
{
    const size_t bytes = ferry_type_bytes(type);
    if (skips_launch("sort-skipped"))
        return FERRY_OK;
    if (planted("sort-copied"))
        return ferry_copy(queue, sorted, keys, (size_t)count * bytes);
    FERRY_TRY(__real_ferry_sort(queue, type, count, keys, sorted,
                                planted("sort-across-rows") ? NULL : options));
    return planted("sort-repeated") ? ferry_copy(queue, sorted, (char *)sorted + bytes, bytes)
                                    : FERRY_OK;
}

ferry_status __wrap_ferry_scan_f32(ferry_queue *queue, ferry_scan_kind kind, ferry_index count,
                                   const float *in, float *out, float *total)
{
    if (skips_launch("scan-skipped"))
        return FERRY_OK;
    /* The last sum lacks all terms but its own. */
    FERRY_TRY(__real_ferry_scan_f32(queue, kind, count, in, out, total));
    return ferry_copy(queue, out + count - 1, in + count - 1,
                      planted("scan-restarted") ? sizeof *out : 0);
}

/* The last real of y, which for a complex type is an imaginary part. */
static void spoil_last_real(const ferry_spmv_plan *plan, void *y)
{
    ferry_type type = plan->matrix.type;
    ferry_index last = plan->matrix.rows * (type == FERRY_C32 || type == FERRY_C64 ? 2 : 1) - 1;
    if (type == FERRY_F32 || type == FERRY_C32)
        ((float *)y)[last] += 1e-4F;
    else
        ((double *)y)[last] += 1e-12;
}

ferry_status __wrap_ferry_spmv_run(ferry_spmv_plan *plan, ferry_spmv_phases phases, ferry_c64 alpha,
                                   const void *x, ferry_c64 beta, void *y)
{
    if (skips_launch("spmv-unwritten"))
        return FERRY_OK;
    if (planted("spmv-beta"))
        beta = ferry_c64_make(0, 0);
    if (planted("spmv-sign"))
        alpha.re *= -1;
    FERRY_TRY(__real_ferry_spmv_run(plan, phases, alpha, x, beta, y));
    spoil(y, "spmv-element", "spmv-nan");
    if (planted("spmv-last"))
        spoil_last_real(plan, y);
    return FERRY_OK;
}

ferry_status __wrap_ferry_spmm(ferry_spmv_plan *plan, ferry_storage_order order,
                               ferry_index vectors, ferry_c64 alpha, const void *x,
                               ferry_index x_stride, ferry_c64 beta, void *y, ferry_index y_stride)
{
    return __real_ferry_spmm(plan, order, vectors - planted("spmm-short"), alpha, x, x_stride, beta,
                             y, y_stride);
}

/* No fault: it lets a comparison of large matrices end quickly on the simulated GPU. */
const char *__wrap_ferry_spmv_strategy_at(int index)
{
    if (planted("spmv-default-alone"))
        return index == 0 ? "default" : NULL;
    return __real_ferry_spmv_strategy_at(index);
}

/* Runs the iterations before the middle one, and then those after it. The plan has one worker. */
static ferry_status skip_middle_iteration(const spatter_buffers *b)
{
    spatter_plan part = *b->plan;
    spatter_buffers moved = *b;
    moved.plan = &part;
    ferry_index middle = part.layout.count / 2;
    part.layout.count = middle;
    FERRY_TRY(__real_spatter_launch(&moved));
    uint64_t first_sum = b->sums[0];

    part.layout.count = b->plan->layout.count - (middle + 1);
    moved.source += part.layout.read_delta * (middle + 1);
    moved.destination += part.layout.write_delta * (middle + 1);
    FERRY_TRY(__real_spatter_launch(&moved));
    b->sums[0] += first_sum;
    return FERRY_OK;
}

ferry_status __wrap_spatter_launch(const spatter_buffers *b)
{
    const spatter_layout *layout = &b->plan->layout;
    if (planted("spatter-interrupt") && layout->count == 7)
        raise(SIGTERM);
    if (planted("spatter-ctrl-c") && layout->count == 7)
        raise(SIGINT);
    if (planted("spatter-kill") && layout->count == 7)
        raise(SIGKILL);
    if (skips_launch("spatter-unwritten"))
        return FERRY_OK;
    FERRY_TRY(planted("spatter-skip") ? skip_middle_iteration(b) : __real_spatter_launch(b));
    uint64_t *output = b->destination;
    if (planted("spatter-element"))
        output[0] ^= 2;
    if (planted("spatter-nan"))
        output[0] = 0x7ff8000000000000U;
    if (planted("scatter-lost"))
        output[layout->write_delta * (layout->count / 2)] = SPATTER_POISON;
    if (planted("scatter-stray"))
        output[1] = b->source[0];
    if (planted("scatter-entry"))
        output[0] = b->source[1];
    if (planted("scatter-slot"))
        output[0] = b->source[layout->length];
    return FERRY_OK;
}

ferry_status __wrap_peak_chains_f32(ferry_queue *queue, ferry_shape shape, int count, int one,
                                    int32_t *counted)
{
    int done = planted("peak-short") ? count - PEAK_GRAIN : count;
    return __real_peak_chains_f32(queue, shape, done, one, counted);
}

ferry_status __wrap_level_read(ferry_queue *queue, ferry_shape shape, level_sweep sweep,
                               const uint64_t *words, uint64_t *sums)
{
    sweep.passes -= planted("sweep-short");
    return __real_level_read(queue, shape, sweep, words, sums);
}

ferry_status __wrap_level_write(ferry_queue *queue, ferry_shape shape, level_sweep sweep,
                                uint64_t *words)
{
    sweep.passes -= planted("sweep-short");
    return __real_level_write(queue, shape, sweep, words);
}

ferry_status __wrap_launch_count(ferry_queue *queue, ferry_shape shape, int64_t *counts)
{
    static int launches;
    if (planted("launch-lost") && ++launches % 10 == 0)
        return FERRY_OK;
    return __real_launch_count(queue, shape, counts);
}

ferry_status __wrap_chase_follow(ferry_queue *queue, ferry_shape shape, int32_t steps,
                                 const uint64_t *words, uint64_t *place)
{
    return __real_chase_follow(queue, shape, steps - planted("chase-short"), words, place);
}

/* A case's first launch leaves the right words in place, and the next with the same ends is timed.
 */
ferry_status __wrap_ferry_copy(ferry_queue *queue, void *to, const void *from, size_t bytes)
{
    static _Thread_local const void *last_to, *last_from;
    bool is_short = planted("copy-short") && to == last_to && from == last_from;
    last_to = to;
    last_from = from;
    return __real_ferry_copy(queue, to, from, is_short ? bytes - sizeof(uint64_t) : bytes);
}

/* Beside the tunable triad, events read a simulated clock, so that no load changes the winner. */
static double *stamp_of(const ferry_event *event)
{
    enum { MOST_EVENTS = 4096 };
    static const ferry_event *events[MOST_EVENTS];
    static double stamps[MOST_EVENTS];
    int k = 0;
    while (k + 1 < MOST_EVENTS && events[k] && events[k] != event)
        k++;
    events[k] = event;
    return &stamps[k];
}

ferry_status __wrap_ferry_event_record(ferry_queue *queue, ferry_event *event)
{
    *stamp_of(event) = simulated_seconds += 1e-6;
    return __real_ferry_event_record(queue, event);
}

/* No fault: the runs take the seconds that TIMES lists, again and again. Each case's first launch
 * takes one of them too. */
ferry_status __wrap_ferry_event_seconds(ferry_event *start, ferry_event *stop, double *seconds)
{
    static char *next;
    FERRY_TRY(__real_ferry_event_seconds(start, stop, seconds));
    if (planted("triad-tunable"))
        *seconds = *stamp_of(stop) - *stamp_of(start);
    if (planted("ever-slower"))
        *seconds = 1 + 1000 * simulated_seconds;
    if (!next || !*next)
        next = getenv("TIMES");
    if (next)
        *seconds = strtod(next, &next);
    return FERRY_OK;
}
