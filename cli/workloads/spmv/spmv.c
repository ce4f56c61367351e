#include "comparison.h"
#include "harness/ranks/ranks.h"
#include "harness/workload.h"
#include "product.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    spmv_settings settings;
    spmv_problem *problems; /* none in a survey without files */
    int problem_count;
    const char *const *few_strategies; /* in place of all; may be NULL */
} spmv_job;

/* The job's strategies by index from 0, then NULL. */
static const char *strategy_at(const spmv_job *job, int index)
{
    if (job->few_strategies)
        return job->few_strategies[index];
    if (spmv_compares_strategies(&job->settings))
        return ferry_spmv_strategy_at(index);
    return index == 0 ? job->settings.strategy : NULL;
}

static void expect_matrix(const spmv_job *job, harness *h, const char *name)
{
    /* What "auto" stands for is not known yet. */
    const char *longest = is_survey(h) ? "adaptive/line-enhance" : "", *each;
    for (int index = 0; (each = ferry_spmv_strategy_at(index)); index++)
        if (strlen(each) > strlen(longest))
            longest = each;
    for (int index = 0; strategy_at(job, index); index++)
        expect_case(h, name, longest);
}

/* `unmade` is the bytes of the problem that the host's figure has not been charged for. */
static ferry_status require_fit(const spmv_job *job, const harness *h, const spmv_problem *problem,
                                double unmade)
{
    for (int t = 0; t < h->target_count; t++) {
        memory_need need = spmv_memory_need(problem, h->targets[t].device, job->settings.strategy);
        need.host += unmade;
        memory_need completing = {.host = unmade > 0 ? spmv_completing_bytes(problem) : 0};
        FERRY_TRY(require_memory(&h->host, &h->targets[t], need));
        FERRY_TRY(require_memory(&h->host, &h->targets[t], completing));
    }
    return FERRY_OK;
}

typedef struct {
    const spmv_job *job;
    const harness *h;
} fit_context;

/* A three-line file can promise rows enough to fill the memory, and a product takes far more. */
static ferry_status require_sizes_fit(const void *context, const ferry_matrix *sizes)
{
    const fit_context *to = context;
    spmv_problem problem = {.inputs = to->job->settings.inputs, .file_matrix = *sizes};
    spmv_settle_sizes(&problem);
    if (require_fit(to->job, to->h, &problem, spmv_problem_bytes(&problem)) == FERRY_OK)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_MEMORY, "a %lld x %lld product %s", (long long)sizes->rows,
                      (long long)sizes->cols, ferry_error());
}

static ferry_status require_problem_fits(const spmv_job *job, const harness *h,
                                         const spmv_problem *problem, double unmade)
{
    if (require_fit(job, h, problem, unmade) == FERRY_OK)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_MEMORY, "%s: %s", problem->source, ferry_error());
}

static ferry_status load_problems(spmv_job *job, harness *h, const char *const *sources, int count)
{
    job->problems = calloc((size_t)count, sizeof *job->problems);
    if (!job->problems)
        return out_of_host_memory();
    job->problem_count = count;
    for (int k = 0; k < count; k++) {
        spmv_problem *problem = &job->problems[k];
        const matrix_limit limit = {h->host.memory_bytes, require_sizes_fit,
                                    &(fit_context){job, h}};
        FERRY_TRY(spmv_read_problem(sources[k], &job->settings.inputs, limit, problem));
        FERRY_TRY(require_problem_fits(job, h, problem, spmv_problem_bytes(problem)));
        FERRY_TRY(spmv_complete_problem(problem));
        h->host.memory_bytes -= (size_t)spmv_problem_bytes(problem);
        expect_matrix(job, h, problem->name.text);
    }
    /* The earlier ones have less room now. */
    for (int k = 0; k < count; k++)
        FERRY_TRY(require_problem_fits(job, h, &job->problems[k], 0));
    return FERRY_OK;
}

static ferry_status prepare(void *state, harness *h, const arguments *given)
{
    spmv_job *job = state;
    FERRY_TRY(spmv_read_flags(given, &job->settings));
    /* CSV has no share of the ceiling. */
    h->wants_ceilings &= !job->settings.wants_csv;
    return load_problems(job, h, given->operands, given->operand_count);
}

/* A regular, a scattered and a skewed matrix, each of about 16 * 2^scale entries a rank. */
enum { BUILT_IN_KINDS = 3, SMALLEST_SCALE = 10, LARGEST_SCALE = 22, LARGEST_SCALE_OF_ALL = 30 };

static const char *const built_in_names[BUILT_IN_KINDS] = {"stencil27", "random", "rmat"};

static short_text built_in_source(int kind, int scale)
{
    scale = (int)fmin(scale + ilogb(rank_count()), LARGEST_SCALE_OF_ALL);
    return format_text("gen:%s:%.0f", built_in_names[kind],
                       kind == 0 ? cbrt(ldexp(16, scale) / 27) : scale);
}

static int built_in_scale(const harness *h, const target *on)
{
    int scale = SMALLEST_SCALE;
    for (; scale < LARGEST_SCALE; scale++) {
        double bytes = ldexp(16 * 12, scale), next = 2 * bytes;
        /* Generators and plans take some more than the matrix. */
        memory_need need = {.device = 2 * next, .largest_array = next, .host = 2 * next};
        if (next > (double)survey_bytes(&h->survey, on) || !fits_easily(&h->host, on, need))
            break;
    }
    return scale;
}

static ferry_status prepare_survey(void *state, harness *h, const char *const *files, int count)
{
    spmv_job *job = state;
    /* A lane for each row, a group for each row, and spmv-acc's own choice. */
    static const char *const usual[] = {"auto", "thread-row", "vector-row", "adaptive", NULL};
    job->settings = (spmv_settings){.inputs = {.alpha = {1, 0}, .has_random_x = true},
                                    .strategy = h->survey.breadth == SURVEY_BRIEF ? "auto" : "all"};
    job->few_strategies = h->survey.breadth == SURVEY_USUAL ? usual : NULL;
    if (count)
        return load_problems(job, h, files, count);
    for (int kind = 0; kind < BUILT_IN_KINDS; kind++)
        expect_matrix(job, h, built_in_names[kind]);
    return FERRY_OK;
}

static ferry_status run_strategies(spmv_job *job, harness *h, const target *on,
                                   const spmv_problem *problem)
{
    spmv_device_arrays arrays = {.problem = problem, .queue = on->queue};
    ferry_status status = FERRY_OK;
    for (int index = 0; strategy_at(job, index) && status == FERRY_OK; index++)
        status = spmv_run_product(h, on, &job->settings, &arrays, strategy_at(job, index));
    spmv_free_arrays(&arrays);
    return status;
}

/* Generates the matrix once for all the targets that take this scale. */
static ferry_status run_built_in(spmv_job *job, harness *h, int kind, int scale)
{
    short_text source = built_in_source(kind, scale);
    spmv_problem problem = {0};
    ferry_status status = FERRY_OK;
    for (int t = 0; t < h->target_count && status == FERRY_OK; t++) {
        if (built_in_scale(h, &h->targets[t]) != scale)
            continue;
        if (!problem.source)
            status = spmv_load_problem(source.text, &job->settings.inputs, h->host.memory_bytes,
                                       &problem);
        problem.name = format_text("%s", built_in_names[kind]);
        if (status == FERRY_OK)
            status = run_strategies(job, h, &h->targets[t], &problem);
    }
    spmv_free_problem(&problem);
    return status;
}

/* No plan comes of it. */
static void rehearse_plans(const spmv_job *job, const target *on, const ferry_csr *sizes)
{
    ferry_spmv_options options = {.operation = job->settings.inputs.operation,
                                  .group_width = job->settings.group_width,
                                  .compute_units = job->settings.compute_units};
    ferry_spmv_plan *none;
    for (int index = 0; (options.strategy = strategy_at(job, index)); index++)
        (void)ferry_spmv_plan_create(on->queue, sizes, &options, &none);
}

static ferry_status rehearse(void *state, const harness *h, const target *on)
{
    const spmv_job *job = state;
    for (int k = 0; k < job->problem_count; k++)
        rehearse_plans(job, on, &job->problems[k].matrix);
    if (job->problem_count)
        return FERRY_OK;
    /* The built-in matrices are near enough to one size. */
    const ferry_index rows = (ferry_index)1 << built_in_scale(h, on);
    rehearse_plans(job, on,
                   &(ferry_csr){.rows = rows,
                                .cols = rows,
                                .entries = 16 * rows,
                                .offset_type = FERRY_I32,
                                .value_type = FERRY_F64});
    return FERRY_OK;
}

static ferry_status run(void *state, harness *h)
{
    spmv_job *job = state;
    if (job->settings.wants_csv)
        spmv_print_csv_heading();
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

const workload spmv_workload = {
    .syntax =
        {
            .name = "spmv",
            .operands = "MATRIX...",
            .summary = "Time the sparse product y = alpha A x + beta y",
            .description =
                "MATRIX is a Matrix Market, Harwell-Boeing, Rutherford-Boeing, csr, bin or bin2\n"
                "file, compressed or not; - for standard input; or a generator such as\n"
                "gen:tetrahedra:100, gen:web:1000000 or gen:stencil27:100.\n"
                "'ferry matrix generate --help' lists them.\n",
            .examples = "  ferry spmv bcsstk13.mtx.gz gen:stencil27:100\n"
                        "  ferry spmv gen:rmat:20 --strategy all --device all\n"
                        "  ferry spmv gen:elasticity:30 --vectors 8 --order columns\n"
                        "  ferry spmv young1c.mtx --type c32 --conjugate-transpose --alpha 2-1i\n"
                        "  ferry spmv a.mtx --alpha 2 --beta 1 --x x.txt --y y.txt --output "
                        "out.txt\n",
            .flags = spmv_flags,
        },
    .job_bytes = sizeof(spmv_job),
    .prepare = prepare,
    .prepare_survey = prepare_survey,
    .takes_file = spmv_is_source,
    .rehearse = rehearse,
    .run = run,
    .release = release,
};
