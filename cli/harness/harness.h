/* What all workloads of one command share: the devices, the common flags and the outcome. */
#ifndef CLI_HARNESS_HARNESS_H
#define CLI_HARNESS_HARNESS_H

#include "files/claims.h"
#include "results_file.h"
#include "survey_plan.h"
#include "target.h"
#include "terminal/options.h"

#include <jansson.h>

enum { MAX_RUNS = 1000000 };

/* Column widths are fixed before the first row, so that rows can appear as they finish. */
typedef struct {
    int workload_width, case_width, variant_width;
    bool started, has_shares, exceeded_limit, has_noise;
} table_layout;

typedef struct {
    const char *path; /* of the tuning file, or NULL */
    double budget;    /* 0 unless the command is `ferry tune` */
    const char *reason_unstored;
    json_t *candidate_lists; /* NULL unless --candidates was given */
    bool has_searched, has_stored;
} tuning_plan;

typedef struct {
    machine host; /* a workload takes what it keeps of users' files off host.memory_bytes */
    target *targets;
    int target_count;
    int runs; /* 0 unless --runs was given */
    bool wants_ceilings;
    int case_count;
    bool prints_json;
    bool prints_summary; /* in place of the rows */
    bool has_findings;
    json_t *results, *circumstances; /* NULL unless --json, --results or the findings need them */
    json_t *skipped;                 /* NULL until a case of those results is left out */
    results_file file;
    file_claims claims; /* only those of rank 0, which does all the writing */
    survey_plan survey;
    table_layout table;
    tuning_plan tuning;
    int exit_status;
} harness;

extern const flag measuring_flags[];

static inline bool is_tuning(const harness *h)
{
    return h->tuning.budget > 0;
}

static inline bool is_survey(const harness *h)
{
    return h->survey.seconds > 0;
}

/* `h` starts as zeros but for `has_findings`, and needs close_harness() even after a failure. */
ferry_status open_harness(harness *h, const arguments *given, const char *default_devices);

/* Returns the exit status. */
int close_harness(harness *h);

/* Announces a case that will run on each target, to size the table and share out the time. */
void expect_case(harness *h, const char *name, const char *variant);

/* Unless `status` is FERRY_OK, prints ferry_error() after `subject`, which may be NULL, and
 * sets the exit status. The command goes on, unless it has other ranks: then all stop. */
void note_failure(harness *h, const char *subject, ferry_status status);

#endif
