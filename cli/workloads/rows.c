#include "rows.h"

#include "harness/ranks/ranks.h"
#include "harness/reporting.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static memory_need need_of(const row_job *job, const row_problem *p)
{
    double array = (double)p->rows * (double)p->size * (double)ferry_type_bytes(p->type);
    return (memory_need){.device = job->operation->copies * array, .largest_array = array};
}

ferry_status allocate_rows(row_problem *p)
{
    const size_t bytes = ferry_type_bytes(p->type);
    FERRY_TRY(ferry_allocate(p->queue, &p->in, count_of(p), bytes));
    FERRY_TRY(ferry_allocate(p->queue, &p->out, count_of(p), bytes));
    return p->given ? ferry_copy(p->queue, p->in, p->given, (size_t)count_of(p) * bytes) : FERRY_OK;
}

/* A NaN in both floating types, and no likely result in the others. */
ferry_status poison_rows(void *state)
{
    const row_problem *p = state;
    uint64_t bits = 0x7FFDA5A57FFDA5A5U;
    return ferry_fill(p->queue, p->out, count_of(p), &bits, ferry_type_bytes(p->type));
}

void free_rows(row_problem *p)
{
    ferry_free(p->queue, p->in);
    ferry_free(p->queue, p->out);
    ferry_free(p->queue, p->offsets);
    p->in = p->out = p->offsets = NULL;
}

static row_problem problem_for(const row_job *job, const harness *h, const target *on)
{
    row_problem p = job->wanted;
    if (p.size >= 0)
        return p;
    size_t bytes = is_survey(h) ? survey_bytes(&h->survey, on) >> job->operation->survey_halvings
                                : on->beyond_cache_bytes;
    p.size = (ferry_index)(bytes / ferry_type_bytes(p.type)) / (p.rows ? p.rows : 1) + 1;
    while (p.size > 1 && !fits_easily(&h->host, on, need_of(job, &p)))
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

static ferry_status read_input(row_job *job, harness *h, const char *path)
{
    row_problem *p = &job->wanted;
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

static ferry_status require_fit(const row_job *job, const harness *h)
{
    for (const target *on = h->targets; on < h->targets + h->target_count; on++) {
        row_problem p = problem_for(job, h, on);
        memory_need need = need_of(job, &p);
        need.host = job->output_path ? need.largest_array : 0;
        if (p.team_size > on->device->max_team_size)
            return ferry_fail(FERRY_ERROR_ARGUMENT, "--team-size is %d, but %s allows %d",
                              p.team_size, on->device->name, on->device->max_team_size);
        if (require_memory(&h->host, on, need) != FERRY_OK)
            return ferry_fail(FERRY_ERROR_MEMORY, "--size %" PRId64 " %s", p.size, ferry_error());
    }
    return FERRY_OK;
}

ferry_status prepare_rows(row_job *job, harness *h, const arguments *given)
{
    row_problem *p = &job->wanted;
    FERRY_TRY(flag_size(given, "size", 0, INT64_MAX, &p->size));
    FERRY_TRY(flag_size(given, "rows", 0, INT64_MAX, &p->rows));
    if (flag_text(given, "type"))
        FERRY_TRY(parse_type(flag_text(given, "type"), &p->type));
    p->by_rows = flag_text(given, "rows") || p->team_size != FERRY_AUTO;
    job->output_path = flag_text(given, "output");
    if (job->output_path && !strcmp(job->output_path, "-") && h->prints_json)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--output - and --json both need standard output");
    if (p->size >= 0)
        FERRY_TRY(require_fit(job, h));
    if (flag_text(given, "x"))
        FERRY_TRY(read_input(job, h, flag_text(given, "x")));
    return require_fit(job, h);
}

static ferry_status write_output(const row_problem *p, const char *path)
{
    ferry_vector results = {.type = p->type, .count = p->rows * p->size};
    size_t bytes = (size_t)results.count * ferry_type_bytes(p->type);
    results.values = malloc(bytes + 1);
    ferry_status status =
        results.values ? ferry_copy(p->queue, results.values, p->out, bytes) : out_of_host_memory();
    if (status == FERRY_OK)
        status = ferry_vector_write(path, &results);
    free(results.values);
    return status;
}

static ferry_status run_on(row_job *job, harness *h, const target *on)
{
    row_problem p = problem_for(job, h, on);
    trial what = job->operation->trial(&p, on->queue);
    what.details = json_pack("{s:s, s:I, s:I}", "type", what.name, "rows", (json_int_t)p.rows,
                             "size", (json_int_t)p.size);
    const double array = (double)what.bytes / 2;
    what.traffic = (traffic){array, array, .footprint = 2 * array};
    measurement result = measure_trial(h, on, &what);
    if (job->operation->has_rate && result.verified && count_of(&p) > 0 && result.median > 0)
        what.note = format_text("%s, %s a second", what.note.text,
                                format_count((int64_t)((double)count_of(&p) / result.median)).text);
    ferry_status status = report_trial(h, on, &what, &result);
    if (status == FERRY_OK && result.verified && job->output_path && own_rank() == 0) {
        status = write_output(&p, job->output_path);
        job->output_path = NULL;
    }
    free_rows(&p);
    return status;
}

ferry_status rehearse_rows(void *state, const harness *h, const target *on)
{
    const row_job *job = state;
    row_problem p = problem_for(job, h, on);
    const trial what = job->operation->trial(&p, on->queue);
    ferry_status status = rehearse_trial(&what);
    free_rows(&p);
    return status;
}

ferry_status run_rows(void *state, harness *h)
{
    for (int t = 0; t < h->target_count; t++)
        FERRY_TRY(run_on(state, h, &h->targets[t]));
    return FERRY_OK;
}

void release_rows(void *state)
{
    free(((row_job *)state)->x.values);
}
