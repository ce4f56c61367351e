/* PolyBench's variants beside each other, and on a GPU beside the figures recorded for the CUDA
 * tree of PolyBench/ACC, which is not run here. */
#include "parts.h"

#include "workloads/polybench/stage.h"
#include "workloads/stream/ceiling.h"

#include <stdio.h>
#include <string.h>

enum { STANDARD = 2, LARGE, EXTRALARGE };
static const double enough_seconds = 0.3;

/* Upstream's milliseconds, and the least share of the ceiling that we ask of ourselves. */
static const struct {
    const char *name;
    double on_h100, on_h200, least_share;
} recorded[] = {
    {"2mm", 174, 173, 0},
    {"3mm", 28.7, 25.5, 0},
    {"adi", 95.6, 98.9, 0},
    {"atax", 15.6, 15.7, 0.7},
    {"bicg", 8.59, 8.56, 0.7},
    {"convolution-2d", 1.20, 1.10, 0.7},
    {"convolution-3d", 2.18, 2.28, 0.7},
    {"doitgen", 98.3, 95.0, 0},
    {"fdtd-2d", 500, 408, 0},
    {"gemm", 9.45, 8.31, 0},
    {"gemver", 9.81, 9.70, 0.5},
    {"gesummv", 5.51, 5.53, 0.7},
    {"jacobi-1d-imper", 198, 207, 0},
    {"jacobi-2d-imper", 2.97, 2.84, 0},
    {"lu", 685, 660, 0},
    {"mvt", 15.7, 15.6, 0.7},
    {"syr2k", 576, 575, 0},
    {"syrk", 294, 294, 0},
};
enum { RECORDED_COUNT = sizeof recorded / sizeof *recorded };

static bool is_recorded(const benchmark *b)
{
    for (int k = 0; k < RECORDED_COUNT; k++)
        if (strcmp(recorded[k].name, b->name) == 0)
            return true;
    return false;
}

/* The first run may compile, so it counts only for the reference, and only if that is slow. */
static ferry_status time_stage(stage *s, measurement *result)
{
    const target on = {.queue = s->queue};
    const trial what = {.steps = stage_steps, .state = s};
    FERRY_TRY(stage_steps.set_up(s));
    FERRY_TRY(stage_steps.poison(s));
    FERRY_TRY(time_trial(&on, &what, 1, result));
    if (s->kind == VARIANT_REFERENCE && result->median > enough_seconds)
        return FERRY_OK;
    for (double end = clock_seconds() + warm_up_seconds - result->median; clock_seconds() < end;)
        FERRY_TRY(time_trial(&on, &what, 1, result));
    FERRY_TRY(stage_steps.poison(s));
    return time_trial(&on, &what, (int)fmin(ROUNDS, 1 + enough_seconds / result->median), result);
}

static ferry_status time_variant(ferry_queue *queue, problem *p, variant_kind kind, double *seconds)
{
    check_rule rule = choose_check(p, kind, (check_rule){.kind = CHECK_QUICK});
    stage s = {.problem = p, .kind = kind, .queue = queue, .rule = rule};
    measurement result = {0};
    ferry_status status = make_inputs(p);
    if (status == FERRY_OK)
        status = time_stage(&s, &result);
    if (status == FERRY_OK)
        status = stage_steps.check(&s);
    clear_stage(&s);
    *seconds = result.median;
    if (status == FERRY_OK)
        return FERRY_OK;
    return ferry_fail(status, "%s %s: %s", p->benchmark->name, variant_names[kind], ferry_error());
}

/* Of the tuned variant's speed over another's. */
typedef struct {
    int count;
    double log_sum, lowest;
} gains;

static void add_gain(gains *all, double gain)
{
    all->log_sum += log(gain);
    all->lowest = all->count++ ? fmin(all->lowest, gain) : gain;
}

/* A GPU meets the reference only where upstream has no figure to beat. */
static ferry_status race_variants(ferry_queue *queue, ferry_queue *serial)
{
    bool is_gpu = ferry_queue_device(queue)->device_class == FERRY_GPU;
    printf("  f64, %s: ms of reference, naive and tuned; tuned's gain over each\n",
           is_gpu ? "large" : "standard");
    gains over_reference = {0}, over_naive = {0};
    for (int index = 0; benchmark_at(index, FERRY_F64); index++) {
        problem p = problem_of(benchmark_at(index, FERRY_F64), false, is_gpu ? LARGE : STANDARD);
        bool counts = !is_gpu || !is_recorded(p.benchmark);
        double seconds[VARIANT_COUNT] = {0};
        ferry_status status = FERRY_OK;
        for (variant_kind kind = counts ? VARIANT_REFERENCE : VARIANT_NAIVE;
             kind < VARIANT_COUNT && status == FERRY_OK; kind++)
            status =
                time_variant(kind == VARIANT_REFERENCE ? serial : queue, &p, kind, &seconds[kind]);
        free_problem(&p);
        FERRY_TRY(status);
        double reference = seconds[VARIANT_REFERENCE], naive = seconds[VARIANT_NAIVE],
               tuned = seconds[VARIANT_TUNED];
        printf("    %-16s %10s %10.3f %10.3f %8s %8.2f\n", p.benchmark->name,
               counts ? format_text("%.3f", 1e3 * reference).text : "-", 1e3 * naive, 1e3 * tuned,
               counts ? format_text("%.2f", reference / tuned).text : "-", naive / tuned);
        if (counts) {
            add_gain(&over_reference, reference / tuned);
            add_gain(&over_naive, naive / tuned);
        }
    }
    report_ratio("lowest gain over the reference", over_reference.lowest, 1);
    if (is_gpu)
        report_ratio("lowest gain over naive, among those", over_naive.lowest, 1);
    else
        report_ratio("their geometric mean", exp(over_reference.log_sum / over_reference.count), 6);
    return FERRY_OK;
}

static ferry_status race_variants_on(ferry_queue *queue)
{
    ferry_queue *serial;
    FERRY_TRY(ferry_open("serial", &serial));
    ferry_status status = race_variants(queue, serial);
    ferry_close(serial);
    return status;
}

static ferry_status race_upstream(ferry_queue *queue)
{
    harness h = {.wants_ceilings = true};
    FERRY_TRY(inspect_machine(&h.host));
    target on = target_of(&h.host, queue);
    measure_ceiling(&h, &on);
    bool is_h200 = strstr(on.device->model, "H200");
    printf("  f32, the GPU tree's extralarge: ms of tuned, and upstream's on an %s; the ceiling is "
           "%.0f GB/s\n",
           is_h200 ? "H200" : "H100", on.ceiling.best / 1e9);
    if (!is_h200 && !strstr(on.device->model, "H100"))
        puts("  This card is no H100, so these ratios also compare the cards.");
    gains all = {0};
    for (int k = 0; k < RECORDED_COUNT; k++) {
        problem p = problem_of(benchmark_named(recorded[k].name, FERRY_F32), true, EXTRALARGE);
        double seconds, upstream = is_h200 ? recorded[k].on_h200 : recorded[k].on_h100;
        ferry_status status = time_variant(queue, &p, VARIANT_TUNED, &seconds);
        free_problem(&p);
        FERRY_TRY(status);
        add_gain(&all, upstream / (1e3 * seconds));
        printf("    %-16s %10.3f %10.2f %8.2f\n", recorded[k].name, 1e3 * seconds, upstream,
               upstream / (1e3 * seconds));
        if (recorded[k].least_share > 0)
            report_ratio("  share of the ceiling",
                         cost_of(&p).elements * sizeof(float) / seconds / on.ceiling.best,
                         recorded[k].least_share);
    }
    report_ratio("geometric mean", exp(all.log_sum / all.count), 15);
    report_ratio("lowest ratio", all.lowest, 1.3);
    return FERRY_OK;
}

ferry_status bench_polybench(void)
{
    FERRY_TRY(on_device("openmp", race_variants_on));
    return on_device("cuda", race_variants_on);
}

ferry_status bench_polybench_upstream(void)
{
    return on_device("cuda", race_upstream);
}
