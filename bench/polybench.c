/* PolyBench's variants beside each other. */
#include "parts.h"

#include "terminal/table.h"
#include "workloads/polybench/replay.h"

#include <stdio.h>

enum { STANDARD = 2, LARGE };
static const double enough_seconds = 0.3;

/* The first run may compile, so it counts only for the reference, and only if that is slow. */
static ferry_status time_execution(execution *s, measurement *result)
{
    const target on = {.device = ferry_queue_device(s->queue), .queue = s->queue};
    const trial what = {.steps = execution_steps, .state = s};
    FERRY_TRY(execution_steps.set_up(s));
    FERRY_TRY(execution_steps.poison(s));
    FERRY_TRY(time_trial(&on, &what, 1, result));
    if (s->kind == VARIANT_REFERENCE && result->median > enough_seconds)
        return FERRY_OK;
    FERRY_TRY(choose_replay(s, &on));
    for (double end = clock_seconds() + warm_up_seconds - result->median; clock_seconds() < end;)
        FERRY_TRY(time_trial(&on, &what, 1, result));
    FERRY_TRY(execution_steps.poison(s));
    return time_trial(&on, &what, (int)fmin(ROUNDS, 1 + enough_seconds / result->median), result);
}

static ferry_status time_variant(ferry_queue *queue, problem *p, variant_kind kind, double *seconds)
{
    check_rule rule = choose_check(p, kind, (check_rule){.kind = CHECK_QUICK});
    execution s = {.problem = p, .kind = kind, .queue = queue, .rule = rule};
    measurement result = {0};
    ferry_status status = make_inputs(p);
    if (status == FERRY_OK)
        status = time_execution(&s, &result);
    if (status == FERRY_OK)
        status = execution_steps.check(&s);
    free_execution(&s);
    *seconds = result.median;
    if (status == FERRY_OK)
        return FERRY_OK;
    return ferry_fail(status, "%s %s: %s", p->benchmark->name, variant_names[kind], ferry_error());
}

/* A GPU meets the slow reference only in the benchmarks that PolyBench/ACC has no CUDA code for. */
static ferry_status race_variants(ferry_queue *queue, ferry_queue *serial)
{
    bool is_gpu = ferry_queue_device(queue)->device_class == FERRY_GPU;
    static const table form = {4,
                               {{"", 16, ALIGN_LEFT},
                                {"reference", 0, ALIGN_RIGHT},
                                {"naive", 9, ALIGN_RIGHT},
                                {"tuned", 9, ALIGN_RIGHT},
                                {"over reference", 0, ALIGN_RIGHT},
                                {"over naive", 0, ALIGN_RIGHT}}};
    printf("  f64, %s: times in ms, and the tuned variant's gains\n",
           is_gpu ? "large" : "standard");
    print_titles(&form);
    ratios over_reference = {0}, over_naive = {0};
    for (int index = 0; benchmark_at(index, FERRY_F64); index++) {
        problem p = problem_of(benchmark_at(index, FERRY_F64), false, is_gpu ? LARGE : STANDARD);
        bool counts = !is_gpu || !is_in_gpu_tree(p.benchmark);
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
        PRINT_ROW(&form, p.benchmark->name,
                  counts ? format_text("%.3f", 1e3 * reference).text : "-",
                  format_text("%.3f", 1e3 * naive).text, format_text("%.3f", 1e3 * tuned).text,
                  counts ? format_text("%.2f", reference / tuned).text : "-",
                  format_text("%.2f", naive / tuned).text);
        if (counts) {
            add_ratio(&over_reference, reference / tuned);
            add_ratio(&over_naive, naive / tuned);
        }
    }
    report_ratio("lowest gain over the reference", over_reference.lowest, 1);
    if (is_gpu)
        report_ratio("lowest gain over naive, among those", over_naive.lowest, 1);
    else
        report_ratio("their geometric mean", geometric_mean(over_reference), 6);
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

ferry_status bench_polybench(void)
{
    FERRY_TRY(on_device("openmp", race_variants_on));
    return on_device("cuda", race_variants_on);
}
