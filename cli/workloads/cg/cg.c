#include "harness/ranks/ranks.h"
#include "harness/workload.h"
#include "solve.h"
#include "workloads/spmv/flags.h"

#include <math.h>
#include <string.h>

typedef struct {
    cg_settings settings;
    cg_system system; /* empty in a survey */
} cg_job;

static const cg_settings defaults = {
    .tolerance = 1e-8, .max_iterations = 10000, .strategy = "auto"};

/* The default for doubles is below what floats resolve. */
static const double single_tolerance = 1e-5;

static bool is_dash(const char *path)
{
    return path && !strcmp(path, "-");
}

static ferry_status read_inputs(const arguments *given, cg_inputs *inputs)
{
    const char *type = flag_text(given, "type");
    *inputs = (cg_inputs){.format = flag_text(given, "format"),
                          .b_path = flag_text(given, "b"),
                          .guess_path = flag_text(given, "x"),
                          .is_single = type && !strcmp(type, "f32")};
    if (type && !inputs->is_single && strcmp(type, "f64") != 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--type is '%s', not f32 or f64", type);
    if (given->operand_count != 1)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "cg needs one matrix: a file, - or a generator "
                                                "such as gen:stencil27:100:spd");
    int reads = is_dash(given->operands[0]) + is_dash(inputs->b_path) + is_dash(inputs->guess_path);
    if (reads <= 1)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "standard input can be read once, but - stands for %d inputs", reads);
}

static ferry_status read_flags(const arguments *given, bool is_single, cg_settings *settings)
{
    *settings = defaults;
    if (is_single)
        settings->tolerance = single_tolerance;
    settings->uses_jacobi = flag_text(given, "jacobi");
    if (flag_text(given, "strategy"))
        settings->strategy = flag_text(given, "strategy");
    FERRY_TRY(spmv_check_strategy(&settings->strategy, false));
    FERRY_TRY(flag_integer(given, "iterations", 1, INT32_MAX, &settings->max_iterations));
    FERRY_TRY(flag_real(given, "tolerance", &settings->tolerance));
    if (!(settings->tolerance >= 0 && settings->tolerance < 1))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "--tolerance must be at least 0 and below 1, not '%s'",
                          flag_text(given, "tolerance"));
    settings->output_path = flag_text(given, "output");
    if (is_dash(settings->output_path) && flag_text(given, "json"))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--output - and --json both need standard output");
    return FERRY_OK;
}

static ferry_status prepare(void *state, harness *h, const arguments *given)
{
    cg_job *job = state;
    cg_inputs inputs;
    FERRY_TRY(read_inputs(given, &inputs));
    FERRY_TRY(read_flags(given, inputs.is_single, &job->settings));
    FERRY_TRY(cg_read_system(h, given->operands[0], &inputs, &job->system));
    expect_case(h, job->system.name.text, cg_variant(&job->settings));
    return FERRY_OK;
}

static const char survey_case[] = "stencil27";

static ferry_status prepare_survey(void *state, harness *h, const char *const *files, int count)
{
    (void)files, (void)count;
    cg_job *job = state;
    job->settings = defaults;
    /* A few iterations show the speed as well as many. */
    job->settings.tolerance = 1e-2;
    expect_case(h, survey_case, cg_variant(&job->settings));
    return FERRY_OK;
}

/* The grid's side, for each rank to have a survey's worth of rows. */
static int survey_side(const harness *h, const target *on)
{
    enum { POINTS = 27, BYTES_A_ROW = POINTS * 12, FEWEST_ROWS = 512 };
    double rows = (double)survey_bytes(&h->survey, on) / BYTES_A_ROW;
    while (rows > FEWEST_ROWS &&
           !fits_easily(&h->host, on,
                        cg_memory_need(&(cg_inputs){0}, rows, POINTS * rows, on->device)))
        rows /= 2;
    return (int)cbrt(fmin(fmax(rows, FEWEST_ROWS) * rank_count(), INT32_MAX));
}

static ferry_status run_survey_case(cg_job *job, harness *h, target *on)
{
    short_text source = format_text("gen:%s:%d:rspd", survey_case, survey_side(h, on));
    const harness one_target = {.host = h->host, .targets = on, .target_count = 1};
    cg_system system;
    ferry_status status = cg_load_system(&one_target, source.text, NULL, &system);
    system.name = format_text("%s", survey_case);
    if (status == FERRY_OK)
        status = cg_run_solves(h, on, &job->settings, &system);
    cg_free_system(&system);
    return status;
}

static ferry_status run(void *state, harness *h)
{
    cg_job *job = state;
    for (target *on = h->targets; on < h->targets + h->target_count; on++)
        FERRY_TRY(is_survey(h) ? run_survey_case(job, h, on)
                               : cg_run_solves(h, on, &job->settings, &job->system));
    return FERRY_OK;
}

static void release(void *state)
{
    cg_free_system(&((cg_job *)state)->system);
}

static const flag flags[] = {
    {"b", 0, "FILE", "The right-hand side, one number a line (default: A 1)"},
    {"x", 0, "FILE", "The first guess (default: zeros)"},
    {"output", 0, "FILE", "Write the solution, from the first verified row"},
    {"type", 0, "TYPE", "f32 or f64 (default: f64)"},
    {"tolerance", 0, "NUMBER", "Stop at |b - A x| <= NUMBER |b| (default: 1e-8; in f32, 1e-5)"},
    {"iterations", 0, "N", "Give up after N iterations (default: 10000)"},
    {"jacobi", 0, NULL, "Precondition with the diagonal"},
    {"strategy", 0, "NAME", "Of the product, as in 'ferry spmv' (default: auto)"},
    {"format", 'f', "NAME", "mtx, rb, csr, bin or bin2 (default: by the file's ending)"},
    {0},
};

const workload cg_workload = {
    .syntax =
        {
            .name = "cg",
            .operands = "MATRIX",
            .summary = "Solve A x = b by conjugate gradients, and time it",
            .description =
                "MATRIX is as for 'ferry spmv', and real, symmetric and positive definite, as a\n"
                "stencil is with :spd or :rspd. A semidefinite one will do if b is in its range.\n"
                "A run is one whole solve. The exit status is 1 if it does not converge, and 2 if\n"
                "the matrix is found not to be positive definite.\n",
            .examples = "  ferry cg gen:stencil27:100:rspd\n"
                        "  ferry cg bcsstk13.mtx.gz --jacobi --tolerance 1e-10 --json\n"
                        "  ferry cg a.rsa --b b.txt --x guess.txt --output x.txt\n"
                        "  mpirun -np 4 ferry-mpi cg gen:stencil7:200:spd\n",
            .flags = flags,
        },
    .job_bytes = sizeof(cg_job),
    .prepare = prepare,
    .prepare_survey = prepare_survey,
    .run = run,
    .release = release,
};
