#include "product.h"
#include "workload.h"

#include <ferry/sparse.h>

#include <errno.h>
#include <libgen.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    spmv_problem *problems; /* none in a survey without files */
    int problem_count;
    const char *strategy, *output_path;
} spmv_job;

static const spmv_inputs survey_inputs = {.alpha = 1, .random_x = true};

/* The job's strategies by index from 0, then NULL. */
static const char *strategy_at(const spmv_job *job, int index)
{
    if (!strcmp(job->strategy, "all"))
        return ferry_spmv_strategy_at(index);
    return index == 0 ? job->strategy : NULL;
}

static ferry_status check_strategy(const char *name)
{
    bool known = !strcmp(name, "auto") || !strcmp(name, "all");
    short_text names = format_text("auto, all");
    const char *each;
    for (int index = 0; (each = ferry_spmv_strategy_at(index)); index++) {
        known |= !strcmp(name, each);
        if (strcmp(each, "auto") != 0)
            names = format_text("%s, %s", names.text, each);
    }
    if (known)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "--strategy '%s' is not one of %s", name, names.text);
}

static void expect_matrix(const spmv_job *job, harness *h, const char *name)
{
    /* What "auto" stands for is not known yet. */
    const char *longest = "", *each;
    for (int index = 0; (each = ferry_spmv_strategy_at(index)); index++)
        if (strlen(each) > strlen(longest))
            longest = each;
    for (int index = 0; strategy_at(job, index); index++)
        expect_case(h, name, longest);
}

static ferry_status load_problems(spmv_job *job, harness *h, const char *const *sources, int count,
                                  const spmv_inputs *inputs)
{
    job->problems = calloc((size_t)count, sizeof *job->problems);
    if (!job->problems)
        return out_of_host_memory();
    job->problem_count = count;
    for (int k = 0; k < count; k++) {
        FERRY_TRY(spmv_load_problem(sources[k], inputs, h->host.memory_bytes, &job->problems[k]));
        h->host.memory_bytes -= spmv_problem_bytes(&job->problems[k]);
        expect_matrix(job, h, job->problems[k].name.text);
    }
    for (int k = 0; k < count; k++)
        for (int t = 0; t < h->target_count; t++)
            if (require_memory(&h->host, &h->targets[t], spmv_memory_need(&job->problems[k])))
                return ferry_fail(FERRY_ERROR_MEMORY, "%s: %s", sources[k], ferry_error());
    return FERRY_OK;
}

/* Finds a mistyped folder now, and not after the measurements. */
static ferry_status check_output_path(const char *path)
{
    if (access(path, W_OK) == 0)
        return FERRY_OK;
    char *copy = strdup(path);
    if (!copy)
        return out_of_host_memory();
    ferry_status status = FERRY_OK;
    if (access(dirname(copy), W_OK) != 0)
        status = ferry_fail(FERRY_ERROR_FILE, "cannot write %s: %s", path, strerror(errno));
    free(copy);
    return status;
}

static ferry_status prepare(void *state, harness *h, const arguments *given)
{
    spmv_job *job = state;
    spmv_inputs inputs = {
        .alpha = 1, .x_path = flag_text(given, "x"), .y_path = flag_text(given, "y")};
    FERRY_TRY(flag_real(given, "alpha", &inputs.alpha));
    FERRY_TRY(flag_real(given, "beta", &inputs.beta));
    const char *strategy = flag_text(given, "strategy");
    job->strategy = strategy ? strategy : "auto";
    FERRY_TRY(check_strategy(job->strategy));
    if (!given->operand_count)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "spmv needs a matrix: a file, - or a generator "
                                                "such as gen:stencil27:100");
    job->output_path = flag_text(given, "output");
    if (job->output_path && given->operand_count > 1)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--output takes one matrix, but %d were given",
                          given->operand_count);
    if (job->output_path)
        FERRY_TRY(check_output_path(job->output_path));
    return load_problems(job, h, given->operands, given->operand_count, &inputs);
}

/* A regular, a scattered and a skewed matrix, each of about 16 * 2^scale entries. */
enum { BUILT_IN_KINDS = 3, SMALLEST_SCALE = 10, LARGEST_SCALE = 22 };

static short_text built_in_name(int kind, int scale)
{
    if (kind == 0)
        return format_text("gen:stencil27:%.0f", cbrt(ldexp(16, scale) / 27));
    return format_text("gen:%s:%d", kind == 1 ? "random" : "rmat", scale);
}

static int built_in_scale(const harness *h, const target *on)
{
    int scale = SMALLEST_SCALE;
    for (; scale < LARGEST_SCALE; scale++) {
        double bytes = ldexp(16 * 12, scale), next = 2 * bytes;
        /* Generators and plans take some more than the matrix. */
        memory_need need = {.device = 2 * next, .largest_array = next, .host = 2 * next};
        if (bytes >= (double)on->beyond_cache_bytes || !fits_easily(&h->host, on, need))
            break;
    }
    return scale;
}

static ferry_status prepare_survey(void *state, harness *h, const char *const *files, int count)
{
    spmv_job *job = state;
    job->strategy = "auto";
    if (count)
        return load_problems(job, h, files, count, &survey_inputs);
    for (int kind = 0; kind < BUILT_IN_KINDS; kind++) {
        short_text widest = built_in_name(kind, LARGEST_SCALE);
        expect_matrix(job, h, widest.text);
    }
    return FERRY_OK;
}

static ferry_status run_strategies(spmv_job *job, harness *h, const target *on,
                                   const spmv_problem *problem)
{
    for (int index = 0; strategy_at(job, index); index++)
        FERRY_TRY(spmv_run_product(h, on, problem, strategy_at(job, index), &job->output_path));
    return FERRY_OK;
}

/* Generates the matrix once for all the targets that take this scale. */
static ferry_status run_built_in(spmv_job *job, harness *h, int kind, int scale)
{
    short_text name = built_in_name(kind, scale);
    spmv_problem problem = {0};
    ferry_status status = FERRY_OK;
    for (int t = 0; t < h->target_count && status == FERRY_OK; t++) {
        if (built_in_scale(h, &h->targets[t]) != scale)
            continue;
        if (!problem.expected)
            status = spmv_load_problem(name.text, &survey_inputs, h->host.memory_bytes, &problem);
        if (status == FERRY_OK)
            status = run_strategies(job, h, &h->targets[t], &problem);
    }
    spmv_free_problem(&problem);
    return status;
}

static ferry_status run(void *state, harness *h)
{
    spmv_job *job = state;
    for (int k = 0; k < job->problem_count; k++)
        for (int t = 0; t < h->target_count; t++)
            FERRY_TRY(run_strategies(job, h, &h->targets[t], &job->problems[k]));
    if (!job->problem_count)
        for (int kind = 0; kind < BUILT_IN_KINDS; kind++)
            for (int scale = SMALLEST_SCALE; scale <= LARGEST_SCALE; scale++)
                FERRY_TRY(run_built_in(job, h, kind, scale));
    return FERRY_OK;
}

static void release(void *state)
{
    spmv_job *job = state;
    for (int k = 0; k < job->problem_count; k++)
        spmv_free_problem(&job->problems[k]);
    free(job->problems);
}

static const flag flags[] = {
    {"strategy", 0, "NAME", "auto (the default), a strategy's name, or all"},
    {"alpha", 0, "NUMBER", "Default 1"},
    {"beta", 0, "NUMBER", "Default 0, which never reads y"},
    {"x", 0, "FILE", "One number a line (default: x[j] = 1 + (j mod 7)/8)"},
    {"y", 0, "FILE", "The y to start from (default: zeros)"},
    {"output", 0, "FILE", "Write y after one product, from the first verified row"},
    {0},
};

const workload spmv_workload = {
    .syntax =
        {
            .name = "spmv",
            .operands = "MATRIX...",
            .summary = "Time the sparse product y = alpha A x + beta y",
            .description =
                "MATRIX is a Matrix Market file, compressed or not; - for standard input; or one\n"
                "of gen:stencil27:G, gen:stencil7:G and gen:mesh:G on a G x G x G grid, and\n"
                "gen:banded:S, gen:random:S and gen:rmat:S with 2^S rows.\n",
            .examples = "  ferry spmv bcsstk13.mtx.gz gen:stencil27:100\n"
                        "  ferry spmv gen:rmat:20 --strategy all --device all\n"
                        "  ferry spmv a.mtx --alpha 2 --beta 1 --x x.txt --y y.txt --output "
                        "out.txt\n",
            .flags = flags,
        },
    .job_bytes = sizeof(spmv_job),
    .prepare = prepare,
    .prepare_survey = prepare_survey,
    .takes_file = spmv_is_source,
    .run = run,
    .release = release,
};
