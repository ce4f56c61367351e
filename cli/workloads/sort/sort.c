#include "problem.h"

/* The copies are the keys, the result, and the sort's own with its tables. */
static const row_operation sorting = {
    .copies = 3.1, .survey_halvings = 3, .has_rate = true, .trial = sort_trial};

static void start_job(row_job *job, harness *h, ferry_type type)
{
    *job = (row_job){&sorting, .wanted = {.type = type, .rows = 1, .size = -1}};
    expect_case(h, "f64", "segments");
}

static ferry_status prepare_survey(void *state, harness *h, const char *const *files, int count)
{
    (void)files, (void)count;
    start_job(state, h, FERRY_U32);
    return FERRY_OK;
}

static ferry_status prepare(void *state, harness *h, const arguments *given)
{
    start_job(state, h, FERRY_F64);
    return prepare_rows(state, h, given);
}

static const flag flags[] = {
    {"size", 0, "N", "Keys in a row (default: the file's, or beyond the caches)"},
    {"rows", 0, "M", "Sort each of M rows on its own, in one call"},
    {"type", 0, "TYPE", "i32, u32, i64, u64, f32 or f64 (the default)"},
    {"x", 0, "FILE", "One number a line, row after row (default: random)"},
    {"output", 0, "FILE", "Write the sorted keys, from the first verified row"},
    {0},
};

const workload sort_workload = {
    .syntax =
        {
            .name = "sort",
            .summary = "Time ascending sorts, of one array or of many rows",
            .description = "Each key counts once as read and once as written. NaNs come last.\n",
            .examples = "  ferry sort --size 268435456 --type u32\n"
                        "  ferry sort --rows 100000 --size 100\n"
                        "  ferry sort --x energies.txt --output sorted.txt\n",
            .flags = flags,
        },
    .job_bytes = sizeof(row_job),
    .prepare = prepare,
    .prepare_survey = prepare_survey,
    .rehearse = rehearse_rows,
    .run = run_rows,
    .release = release_rows,
};
