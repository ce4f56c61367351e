#include "block_file.h"
#include "dump.h"
#include "execution.h"
#include "flags.h"
#include "harness/interrupt.h"
#include "harness/ranks/ranks.h"
#include "harness/reporting.h"
#include "harness/workload.h"
#include "replay.h"
#include "selection.h"
#include "workloads/peak/peak.h"
#include <ferry/type.h>

#include <stdio.h>
#include <string.h>

typedef struct {
    polybench_request request;
    target host; /* runs the reference, if `serial` is not among the targets */
    double first_seconds, first_ticks;
} polybench_job;

typedef ferry_status row_visitor(polybench_job *job, harness *h, const target *on, execution *s);

/* 0 where there is no such counter. */
static double time_stamp(void)
{
#ifdef __x86_64__
    return (double)__builtin_ia32_rdtsc();
#else
    return 0;
#endif
}

static bool is_wanted(const polybench_request *request, variant_kind kind)
{
    return request->variant == EVERY_VARIANT || request->variant == (int)kind;
}

static ferry_status find_host(polybench_job *job, const harness *h, const target **host)
{
    for (*host = h->targets; *host < h->targets + h->target_count; ++*host)
        if (!strcmp((*host)->device->backend, "serial"))
            return FERRY_OK;
    *host = &job->host;
    if (job->host.queue)
        return FERRY_OK;
    const ferry_device *serial;
    FERRY_TRY(ferry_find_device("serial", &serial));
    return open_target(&h->host, serial, &job->host);
}

/* The reference has one row, whatever the devices. */
static ferry_status visit_rows(polybench_job *job, harness *h, problem *p, row_visitor *visit)
{
    const polybench_request *request = &job->request;
    for (variant_kind kind = 0; kind < VARIANT_COUNT; kind++) {
        int rows = kind == VARIANT_REFERENCE ? 1 : h->target_count;
        for (int t = 0; t < rows && is_wanted(request, kind); t++) {
            const target *on = &h->targets[t];
            if (kind == VARIANT_REFERENCE)
                FERRY_TRY(find_host(job, h, &on));
            execution s = {.problem = p,
                           .kind = kind,
                           .queue = on->queue,
                           .rule = choose_check(p, kind, request->rule),
                           .flush_bytes = request->flush_bytes,
                           .replay = request->replay};
            FERRY_TRY(visit(job, h, on, &s));
        }
    }
    return FERRY_OK;
}

static ferry_status require_runnable(const harness *h, const target *on, const execution *s)
{
    const problem *p = s->problem;
    if (p->input == INPUT_STOCK && p->benchmark->stock_defect && s->rule.kind != CHECK_NONE)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the stock input needs --check none, because %s",
                          p->benchmark->stock_defect);
    ferry_status status = require_legal_sizes(p);
    if (status == FERRY_OK)
        status = require_execution_memory(s, &h->host, on);
    short_text sizes = format_sizes(p);
    return status == FERRY_OK ? status : ferry_fail(status, "%s: %s", sizes.text, ferry_error());
}

static ferry_status admit_row(polybench_job *job, harness *h, const target *on, execution *s)
{
    const char *name = s->problem->benchmark->name;
    if (on == h->targets || s->kind == VARIANT_REFERENCE)
        expect_case(h, name, variant_names[s->kind]);
    ferry_status status = job->request.is_all ? FERRY_OK : require_runnable(h, on, s);
    return status == FERRY_OK ? status : ferry_fail(status, "%s: %s", name, ferry_error());
}

static ferry_status prepare(void *state, harness *h, const arguments *given)
{
    polybench_job *job = state;
    polybench_request *request = &job->request;
    job->first_seconds = clock_seconds();
    job->first_ticks = time_stamp();
    FERRY_TRY(read_polybench_request(given, h, request));
    if (request->prints == PRINT_CYCLES && job->first_ticks == 0)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED, "--cycles needs an x86 processor");
    if (request->prints != PRINT_RESULTS)
        h->wants_ceilings = false;
    for (int k = 0; k < request->problem_count; k++)
        FERRY_TRY(visit_rows(job, h, &request->problems[k], admit_row));
    return FERRY_OK;
}

static ferry_status prepare_survey(void *state, harness *h, const char *const *files, int count)
{
    (void)state, (void)files, (void)count;
    const benchmark *each;
    for (int k = 0; (each = selected_benchmark(k, h->survey.breadth)); k++)
        for (variant_kind kind = VARIANT_NAIVE; kind <= VARIANT_TUNED; kind++)
            expect_case(h, each->name, variant_names[kind]);
    return FERRY_OK;
}

static void describe_row(const execution *s, const measurement *result, trial *what)
{
    static const char *const inputs[] = {"conditioned", "stock", "loaded"};
    const problem *p = s->problem;
    const char *type = ferry_type_name(p->benchmark->type), *check = check_name(p, s->rule);
    bool is_weak = result->verified && input_would_pass(p, s->rule);
    json_t *sizes = json_object();
    for (int k = 0; p->benchmark->sizes[k].name; k++)
        json_object_set_new(sizes, p->benchmark->sizes[k].name, json_integer(p->sizes[k]));
    what->details =
        json_pack("{s:s, s:o, s:s, s:s, s:s, s:o*, s:o*}", "type", type, "sizes", sizes, "tree",
                  p->is_gpu_tree ? "gpu" : "cpu", "input", inputs[p->input], "check", check,
                  "weak_input", is_weak ? json_true() : NULL, "recording_seconds",
                  s->graph ? json_real(s->recording_seconds) : NULL);

    short_text listed = format_sizes(p);
    what->note = format_text("%s %s", type, listed.text);
    if (result->verified && result->median > 0) {
        short_text rate = format_flop_rate(flop_rate_of(what, result));
        if (p->benchmark->type == FERRY_I32)
            rate = format_text("%.3g GOP/s", flop_rate_of(what, result) / 1e9);
        what->note = format_text("%s, %s", what->note.text, rate.text);
    }
    if (s->graph)
        what->note = format_text("%s, a graph made in %s", what->note.text,
                                 format_seconds_in_prose(s->recording_seconds).text);
    if (s->rule.kind == CHECK_QUICK)
        what->note = format_text("%s, checked by %s", what->note.text, check);
    if (is_weak)
        what->note = format_text("%s, but this input is its own result", what->note.text);
}

/* The counter runs at a fixed rate, which the command's time so far shows. */
static ferry_status print_time(const polybench_job *job, double seconds)
{
    clear_progress();
    if (job->request.prints == PRINT_SECONDS)
        printf("%.6f\n", seconds);
    else
        printf("%.0f\n", seconds * (time_stamp() - job->first_ticks) /
                             (clock_seconds() - job->first_seconds));
    return flush_output();
}

static ferry_status report_row(polybench_job *job, harness *h, const target *on, const execution *s,
                               trial *what, measurement *result)
{
    polybench_request *request = &job->request;
    describe_row(s, result, what);
    FERRY_TRY(
        (request->prints == PRINT_RESULTS ? report_trial : record_trial)(h, on, what, result));
    if (request->prints != PRINT_RESULTS && result->verified)
        FERRY_TRY(print_time(job, result->median));
    if (own_rank() != 0)
        return FERRY_OK;
    if (result->verified && request->dumps)
        FERRY_TRY(dump_outputs(s->problem, &s->outputs));
    if (!result->verified || !request->save_path)
        return FERRY_OK;
    const char *path = request->save_path;
    request->save_path = NULL;
    return save_problem(path, s->problem, &s->outputs);
}

/* The cost does not tell reads from writes, but no variant writes more than its outputs. */
static traffic traffic_of(const execution *s, double bytes)
{
    const problem *p = s->problem;
    double outputs = 0, all = 0;
    for (int block = 0; p->benchmark->blocks[block].name; block++) {
        unsigned role = p->benchmark->blocks[block].role;
        all += role ? block_bytes(p, block) : 0;
        outputs += role & OUTPUT ? block_bytes(p, block) : 0;
    }
    double written = fmin(outputs, bytes / 2);
    return (traffic){bytes - written, written,
                     .footprint = fmin(all, bytes) + (double)s->flush_bytes};
}

static void recheck_peak(harness *h, const target *on, ferry_type type, const measurement *result,
                         trial *what)
{
    bool passes =
        what->peak > 0 && flop_rate_of(what, result) * (1 - what->avoidable_flops) > what->peak;
    for (target *each = h->targets; each < h->targets + h->target_count; each++)
        if (passes && each == on)
            measure_peak_again(h, each, type);
    what->peak = peak_of(on, type);
}

static ferry_status run_row(polybench_job *job, harness *h, const target *on, execution *s)
{
    problem *p = s->problem;
    trial what = {.workload = "polybench",
                  .name = p->benchmark->name,
                  .variant = format_text("%s", variant_names[s->kind]),
                  .peak = peak_of(on, p->benchmark->type),
                  .is_unchecked = s->rule.kind == CHECK_NONE,
                  .steps = execution_steps,
                  .settle = choose_replay,
                  .state = s};
    bool can_run = require_runnable(h, on, s) == FERRY_OK;
    short_text reason =
        format_text("%s", can_run ? "another rank lacks the memory" : ferry_error());
    if (!on_all_ranks(can_run)) {
        FERRY_TRY(check_ranks());
        /* One that was named has been admitted, so only an allocation can have failed since. */
        if (!job->request.is_all && !is_survey(h))
            return ferry_fail(FERRY_ERROR_MEMORY, "%s: %s", what.name, reason.text);
        print_warning("polybench %s on %s: skipped: %s", what.name, on->device->name, reason.text);
        return record_skipped(h, on, &what, reason.text);
    }
    cost work = cost_of(p);
    what.flops = (int64_t)fmin(work.flops, 9e18);
    what.bytes = (int64_t)(work.elements * (double)ferry_type_bytes(p->benchmark->type));
    what.avoidable_flops = p->benchmark->avoidable_flops;
    what.traffic = traffic_of(s, (double)what.bytes);
    FERRY_TRY(check_interrupt());
    FERRY_TRY(make_inputs(p));
    measurement result = measure_trial(h, on, &what);
    recheck_peak(h, on, p->benchmark->type, &result, &what);
    ferry_status status = report_row(job, h, on, s, &what, &result);
    free_execution(s);
    return status;
}

static ferry_status run_selection(polybench_job *job, harness *h)
{
    for (int k = 0; selected_benchmark(k, h->survey.breadth); k++) {
        for (target *on = h->targets; on < h->targets + h->target_count; on++) {
            problem p = selected_problem(k, h, on);
            measure_peak(h, on, p.benchmark->type);
            ferry_status status = FERRY_OK;
            for (variant_kind kind = VARIANT_NAIVE; kind <= VARIANT_TUNED && status == FERRY_OK;
                 kind++) {
                execution s = {.problem = &p,
                               .kind = kind,
                               .queue = on->queue,
                               .rule = choose_check(&p, kind, (check_rule){.kind = CHECK_QUICK})};
                status = run_row(job, h, on, &s);
            }
            free_problem(&p);
            FERRY_TRY(status);
        }
    }
    return FERRY_OK;
}

/* A variant that cannot be rehearsed does not keep the others from it. */
static void rehearse_problem(const polybench_job *job, const harness *h, const target *on,
                             problem *p)
{
    for (variant_kind kind = VARIANT_NAIVE; kind <= VARIANT_TUNED; kind++) {
        execution s = {.problem = p, .kind = kind, .queue = on->queue, .rule.kind = CHECK_NONE};
        if ((is_survey(h) || is_wanted(&job->request, kind)) &&
            require_runnable(h, on, &s) == FERRY_OK)
            (void)rehearse_trial(&(trial){.steps = execution_steps, .state = &s});
        free_execution(&s);
    }
}

static ferry_status rehearse(void *state, const harness *h, const target *on)
{
    polybench_job *job = state;
    for (int k = 0; is_survey(h) && selected_benchmark(k, h->survey.breadth); k++) {
        problem p = selected_problem(k, h, on);
        rehearse_problem(job, h, on, &p);
    }
    for (int k = 0; k < job->request.problem_count; k++)
        rehearse_problem(job, h, on, &job->request.problems[k]);
    return FERRY_OK;
}

static ferry_status run(void *state, harness *h)
{
    polybench_job *job = state;
    if (is_survey(h))
        return run_selection(job, h);
    for (int k = 0; k < job->request.problem_count; k++) {
        for (int t = 0; t < h->target_count; t++)
            measure_peak(h, &h->targets[t], job->request.problems[k].benchmark->type);
        FERRY_TRY(visit_rows(job, h, &job->request.problems[k], run_row));
        free_problem(&job->request.problems[k]);
    }
    return FERRY_OK;
}

static void release(void *state)
{
    polybench_job *job = state;
    for (int k = 0; k < job->request.problem_count; k++)
        free_problem(&job->request.problems[k]);
    close_target(&job->host);
}

const workload polybench_workload = {
    .syntax =
        {
            .name = "polybench",
            .operands = "NAME...|all",
            .summary = "Time the kernels of PolyBench/ACC",
            .description =
                "The names are 2mm, 3mm, adi, atax, bicg, cholesky, convolution-2d,\n"
                "convolution-3d, correlation, covariance, doitgen, durbin, dynprog, fdtd-2d,\n"
                "fdtd-apml, floyd-warshall, gemm, gemver, gesummv, gramschmidt, jacobi-1d-imper,\n"
                "jacobi-2d-imper, lu, ludcmp, mvt, reg_detect, seidel-2d, symm, syr2k, syrk,\n"
                "trisolv and trmm. With all, one that cannot run is skipped.\n",
            .examples = "  ferry polybench all --dataset small --variant all\n"
                        "  ferry polybench gemm lu --sizes gpu --dataset extralarge --type f32\n"
                        "  ferry polybench gemm --set NI=100,NJ=50 --save gemm.txt\n",
            .flags = polybench_flags,
        },
    .job_bytes = sizeof(polybench_job),
    .prepare = prepare,
    .prepare_survey = prepare_survey,
    .rehearse = rehearse,
    .run = run,
    .release = release,
};
