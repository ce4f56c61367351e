#include "harness/ranks/ranks.h"
#include "harness/reporting.h"
#include "harness/workload.h"
#include "problem.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    scan_problem wanted; /* a size below 0 follows each device's cache */
    ferry_vector x;
    const char *output_path;
} scan_job;

static scan_problem problem_for(const scan_job *job, const harness *h, const target *on)
{
    scan_problem p = job->wanted;
    if (p.size >= 0)
        return p;
    size_t bytes = is_survey(h) ? survey_bytes(&h->survey, on) : on->beyond_cache_bytes;
    p.size = (ferry_index)(bytes / ferry_type_bytes(p.type)) / (p.rows ? p.rows : 1) + 1;
    while (p.size > 1 && !fits_easily(&h->host, on, scan_memory_need(&p)))
        p.size /= 2;
    return p;
}

static ferry_status parse_type(const char *name, ferry_type *type)
{
    for (*type = FERRY_I32; *type <= FERRY_F64; ++*type)
        if (!strcmp(name, ferry_type_name(*type)))
            return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "--type is '%s', not i32, u32, i64, u64, f32 or f64",
                      name);
}

static ferry_status read_input(scan_job *job, harness *h, const char *path)
{
    scan_problem *p = &job->wanted;
    job->x = (ferry_vector){.type = p->type, .count = p->size < 0 ? -1 : p->rows * p->size};
    FERRY_TRY(ferry_vector_read(path, h->host.memory_bytes, &job->x));
    h->host.memory_bytes -= (size_t)job->x.count * ferry_type_bytes(p->type);
    p->given = job->x.values;
    if (p->size < 0)
        p->size = p->rows ? job->x.count / p->rows : 0;
    if (p->rows * p->size != job->x.count)
        return ferry_fail(FERRY_ERROR_FILE,
                          "%s: its %" PRId64 " values do not make %" PRId64 " equal rows", path,
                          job->x.count, p->rows);
    return FERRY_OK;
}

static ferry_status require_fit(const scan_job *job, const harness *h)
{
    for (const target *on = h->targets; on < h->targets + h->target_count; on++) {
        scan_problem p = problem_for(job, h, on);
        memory_need need = scan_memory_need(&p);
        need.host = job->output_path ? need.largest_array : 0;
        if (p.team_size > on->device->max_team_size)
            return ferry_fail(FERRY_ERROR_ARGUMENT, "--team-size is %d, but %s allows %d",
                              p.team_size, on->device->name, on->device->max_team_size);
        if (require_memory(&h->host, on, need) != FERRY_OK)
            return ferry_fail(FERRY_ERROR_MEMORY, "--size %" PRId64 " %s", p.size, ferry_error());
    }
    return FERRY_OK;
}

static ferry_status prepare_survey(void *state, harness *h, const char *const *files, int count)
{
    (void)files, (void)count;
    ((scan_job *)state)->wanted = (scan_problem){.type = FERRY_F64, .rows = 1, .size = -1};
    expect_case(h, "f64", "teams:1024");
    return FERRY_OK;
}

static ferry_status prepare(void *state, harness *h, const arguments *given)
{
    scan_job *job = state;
    scan_problem *p = &job->wanted;
    int64_t team_size = FERRY_AUTO;
    FERRY_TRY(prepare_survey(job, h, NULL, 0));
    FERRY_TRY(flag_integer(given, "size", 0, INT64_MAX, &p->size));
    FERRY_TRY(flag_integer(given, "rows", 0, INT64_MAX, &p->rows));
    FERRY_TRY(flag_integer(given, "team-size", 1, INT32_MAX, &team_size));
    if (flag_text(given, "type"))
        FERRY_TRY(parse_type(flag_text(given, "type"), &p->type));
    p->team_size = (int)team_size;
    p->by_teams = flag_text(given, "rows") || team_size != FERRY_AUTO;
    job->output_path = flag_text(given, "output");
    if (job->output_path && !strcmp(job->output_path, "-") && h->prints_json)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--output - and --json both need standard output");
    if (p->size >= 0)
        FERRY_TRY(require_fit(job, h));
    if (flag_text(given, "x"))
        FERRY_TRY(read_input(job, h, flag_text(given, "x")));
    return require_fit(job, h);
}

static ferry_status write_output(const scan_problem *p, const char *path)
{
    ferry_vector sums = {.type = p->type, .count = p->rows * p->size};
    size_t bytes = (size_t)sums.count * ferry_type_bytes(p->type);
    sums.values = malloc(bytes + 1);
    ferry_status status =
        sums.values ? ferry_copy(p->queue, sums.values, p->out, bytes) : out_of_host_memory();
    if (status == FERRY_OK)
        status = ferry_vector_write(path, &sums);
    free(sums.values);
    return status;
}

static ferry_status run_on(scan_job *job, harness *h, const target *on)
{
    scan_problem p = problem_for(job, h, on);
    trial what = scan_trial(&p, on->queue);
    what.details = json_pack("{s:s, s:I, s:I}", "type", what.name, "rows", (json_int_t)p.rows,
                             "size", (json_int_t)p.size);
    measurement result = measure_trial(h, on, &what);
    ferry_status status = report_trial(h, on, &what, &result);
    if (status == FERRY_OK && result.verified && job->output_path && own_rank() == 0) {
        status = write_output(&p, job->output_path);
        job->output_path = NULL;
    }
    scan_free_arrays(&p);
    return status;
}

static ferry_status rehearse(void *state, const harness *h, const target *on)
{
    scan_problem p = problem_for(state, h, on);
    const trial what = scan_trial(&p, on->queue);
    ferry_status status = rehearse_trial(&what);
    scan_free_arrays(&p);
    return status;
}

static ferry_status run(void *state, harness *h)
{
    for (int t = 0; t < h->target_count; t++)
        FERRY_TRY(run_on(state, h, &h->targets[t]));
    return FERRY_OK;
}

static void release(void *state)
{
    free(((scan_job *)state)->x.values);
}

static const flag flags[] = {
    {"size", 0, "N", "Numbers in a row (default: the file's, or beyond the caches)"},
    {"rows", 0, "M", "Scan M rows, each with one team"},
    {"team-size", 0, "T", "Lanes in such a team (default: what suits the device)"},
    {"type", 0, "TYPE", "i32, u32, i64, u64, f32 or f64 (the default)"},
    {"x", 0, "FILE", "One number a line, row after row (default: random)"},
    {"output", 0, "FILE", "Write the sums, from the first verified row"},
    {0},
};

const workload scan_workload = {
    .syntax =
        {
            .name = "scan",
            .summary = "Time inclusive prefix sums, over the device or by teams",
            .description =
                "Each number counts once as read and once as written. Integer sums wrap around.\n",
            .examples = "  ferry scan --size 268435456 --type i32\n"
                        "  ferry scan --rows 16384 --size 16383 --team-size 127\n"
                        "  ferry scan --type i64 --x counts.txt --output offsets.txt\n",
            .flags = flags,
        },
    .job_bytes = sizeof(scan_job),
    .prepare = prepare,
    .prepare_survey = prepare_survey,
    .rehearse = rehearse,
    .run = run,
    .release = release,
};
