/* A workload says what to run, what it costs and what is right. Its folder defines
 * `const workload NAME_workload`, and cli/CMakeLists.txt lists the folder. */
#ifndef CLI_HARNESS_WORKLOAD_H
#define CLI_HARNESS_WORKLOAD_H

#include "harness.h"

typedef struct {
    command_syntax syntax;
    bool gives_ceilings; /* it measures a limit of the device, so no ceiling is measured first */
    bool has_findings;   /* as a survey has */
    const char *default_devices; /* NULL for "auto" */

    /* The size of the workload's own state, its job, which starts as zeros. */
    size_t job_bytes;

    /* Looks over the command line before any device is opened, and then answers for operands that
     * the syntax does not list. May be NULL. */
    ferry_status (*screen)(const arguments *given);

    /* Read all input, refuse what is wrong or cannot fit, and announce each case with
     * expect_case(). Nothing runs yet. A workload without prepare_survey stays out of surveys.
     * One that has no flags may leave out prepare, and is then prepared as for a survey. */
    ferry_status (*prepare)(void *job, harness *h, const arguments *given);
    ferry_status (*prepare_survey)(void *job, harness *h, const char *const *files, int count);

    /* Whether a survey hands this file to the workload. May be NULL. */
    bool (*takes_file)(const char *path);

    /* Gives the target's queue, a stand-in of ferry_rehearse(), the launches that `run` will make
     * there, so that all are compiled at once before anything is timed. May be NULL. */
    ferry_status (*rehearse)(void *job, const harness *h, const target *on);

    /* Hands each case on each target to measure_trial() and report_trial(). */
    ferry_status (*run)(void *job, harness *h);

    /* Frees what the job holds, however far it got. May be NULL. */
    void (*release)(void *job);
} workload;

/* Ends with NULL. */
extern const workload *const workloads[];
extern const int workload_count;

#endif
