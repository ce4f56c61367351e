#include "problem.h"

static const row_operation scanning = {.copies = 2, .trial = scan_trial};

static ferry_status prepare_survey(void *state, harness *h, const char *const *files, int count)
{
    (void)files, (void)count;
    *(row_job *)state = (row_job){&scanning, .wanted = {.type = FERRY_F64, .rows = 1, .size = -1}};
    expect_case(h, "f64", "teams:1024");
    return FERRY_OK;
}

static ferry_status prepare(void *state, harness *h, const arguments *given)
{
    row_job *job = state;
    int64_t team_size = FERRY_AUTO;
    FERRY_TRY(prepare_survey(job, h, NULL, 0));
    FERRY_TRY(flag_integer(given, "team-size", 1, INT32_MAX, &team_size));
    job->wanted.team_size = (int)team_size;
    return prepare_rows(job, h, given);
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
    .job_bytes = sizeof(row_job),
    .prepare = prepare,
    .prepare_survey = prepare_survey,
    .rehearse = rehearse_rows,
    .run = run_rows,
    .release = release_rows,
};
