#include "run_workloads.h"

#include "harness/ceilings/ceilings.h"
#include "harness/files/of_workloads.h"
#include "harness/interrupt.h"
#include "harness/ranks/ranks.h"
#include "harness/reporting.h"
#include "harness/tuning.h"
#include "terminal/help.h"
#include "terminal/terminal.h"

#include <ferry/compile.h>

#include <stdlib.h>
#include <string.h>

const command_syntax survey_syntax = {
    .name = "survey",
    .operands = "[FILE...]",
    .summary = "Run every workload on every device, in about a minute",
    .description =
        "It ends with each device's ceilings, and with findings about the machine. A terminal\n"
        "gets a summary in place of the rows. Cases and sizes follow the devices and --seconds,\n"
        "and are the same in every run of one command.\n\n"
        "A FILE is a matrix (.mtx, compressed or not, or a generator) or a Spatter suite (.json),\n"
        "and takes the place of the built-in cases of its kind. A suite's counts are scaled down\n"
        "to fit, and its rows say so.\n",
    .examples = "  ferry survey\n"
                "  ferry survey --results machine.json\n"
                "  ferry survey --device cuda --seconds 10 --json\n"
                "  ferry survey --only stream,latency,peak --verbose\n"
                "  ferry survey bcsstk33.mtx.gz amg.json\n",
    .flags = survey_flags,
};

typedef struct {
    const workload *workload;
    void *job;
} task;

/* The last to claim it: spmv takes any compressed file, but spatter a compressed suite. */
static const workload *workload_for_file(const char *path)
{
    const workload *taker = NULL;
    for (const workload *const *each = workloads; *each; each++)
        if ((*each)->takes_file && (*each)->takes_file(path))
            taker = *each;
    return taker;
}

static bool lists(const char *names, const char *name)
{
    for (size_t length; names; names = names[length] ? names + length + 1 : NULL) {
        length = strcspn(names, ",");
        if (length == strlen(name) && !strncmp(names, name, length))
            return true;
    }
    return false;
}

static bool is_surveyed(const arguments *given, const workload *which)
{
    const char *only = flag_text(given, "only"), *name = which->syntax.name;
    return which->prepare_survey && (!only || lists(only, name)) &&
           !lists(flag_text(given, "skip"), name);
}

static ferry_status check_workload_names(const arguments *given, const char *flag_name)
{
    const char *names = flag_text(given, flag_name);
    for (size_t length; names; names = names[length] ? names + length + 1 : NULL) {
        length = strcspn(names, ",");
        short_text name = format_text("%.*s", (int)length, names);
        const workload *named = workload_named(name.text);
        if (!named || !named->prepare_survey)
            return ferry_fail(FERRY_ERROR_ARGUMENT,
                              "--%s: '%s' is no workload of a survey; see 'ferry --help'",
                              flag_name, name.text);
    }
    return FERRY_OK;
}

static ferry_status screen_survey(const arguments *given)
{
    FERRY_TRY(check_workload_names(given, "only"));
    FERRY_TRY(check_workload_names(given, "skip"));
    for (const char *const *path = given->operands; path < given->operands + given->operand_count;
         path++) {
        const workload *taker = workload_for_file(*path);
        if (!taker)
            return ferry_fail(FERRY_ERROR_ARGUMENT,
                              "%s: no workload takes a file with this ending; "
                              "see 'ferry survey --help'",
                              *path);
        if (!is_surveyed(given, taker))
            return ferry_fail(FERRY_ERROR_ARGUMENT, "%s is for %s, which this survey leaves out",
                              *path, taker->syntax.name);
    }
    for (const workload *const *each = workloads; *each; each++)
        if (is_surveyed(given, *each))
            return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "--skip leaves no workload to run");
}

static ferry_status prepare_survey(harness *h, const arguments *given, task *tasks)
{
    const char **files = calloc((size_t)given->operand_count + 1, sizeof *files);
    if (!files)
        return out_of_host_memory();
    ferry_status status = FERRY_OK;
    for (task *each = tasks; each->workload && status == FERRY_OK; each++) {
        int count = 0;
        for (int k = 0; k < given->operand_count; k++)
            if (workload_for_file(given->operands[k]) == each->workload)
                files[count++] = given->operands[k];
        status = each->workload->prepare_survey(each->job, h, files, count);
    }
    free(files);
    return status;
}

typedef struct {
    const harness *h;
    const task *tasks;
    target on;
} rehearsal;

/* A case that fails here will fail again when it runs, and is reported then. The last workloads
 * have the largest kernels, which should start first. */
static ferry_status rehearse_tasks(ferry_queue *stand_in, void *context)
{
    rehearsal *r = context;
    r->on.queue = stand_in;
    const task *each = r->tasks;
    while (each->workload)
        each++;
    while (each > r->tasks && !is_interrupted()) {
        each--;
        if (each->workload->rehearse)
            (void)each->workload->rehearse(each->job, r->h, &r->on);
    }
    return FERRY_OK;
}

/* Ranks agree on each size, and would not all rehearse equally often. */
static void compile_ahead(const harness *h, const task *tasks)
{
    if (has_other_ranks())
        return;
    for (const target *on = h->targets; on < h->targets + h->target_count; on++) {
        show_progress("compiling for %s", on->device->name);
        (void)ferry_rehearse(on->queue, rehearse_tasks, &(rehearsal){h, tasks, *on});
    }
}

/* Finished rows are written even when a later one stops the run. */
static ferry_status run_tasks(harness *h, const task *tasks)
{
    compile_ahead(h, tasks);
    FERRY_TRY(meet_ranks("the first case"));
    FERRY_TRY(start_results(h));
    ferry_status status = FERRY_OK;
    for (const task *each = tasks; each->workload && status == FERRY_OK; each++) {
        if (!each->workload->gives_ceilings)
            for (int t = 0; t < h->target_count; t++)
                measure_ceiling(h, &h->targets[t]);
        status = each->workload->run(each->job, h);
    }
    if (has_other_ranks())
        status = status == FERRY_OK ? meet_ranks("the end") : stop_ranks(NULL, status);
    if (status == FERRY_OK && is_survey(h) && !json_array_size(h->results) && !h->skipped &&
        !h->exit_status)
        status = ferry_fail(FERRY_ERROR_ARGUMENT,
                            "none of those workloads has a case for these devices");
    ferry_status written = finish_results(h, status == FERRY_OK);
    if (status == FERRY_OK && is_tuning(h) && !h->tuning.has_searched && !h->exit_status)
        print_warning("there is nothing to tune: no case that ran asks for a tunable");
    return status != FERRY_OK ? status : written;
}

/* `only` is NULL for a survey. */
static ferry_status prepare_and_run(harness *h, const workload *only, const arguments *given,
                                    task *tasks)
{
    h->has_findings = !only || only->has_findings;
    const char *devices = !only ? "all" : only->default_devices ? only->default_devices : "auto";
    FERRY_TRY(open_harness(h, given, devices));
    FERRY_TRY(prepare_tuning(h, given, given->syntax->more_flags == tuning_flags));
    if (own_rank() == 0)
        FERRY_TRY(check_workload_files(given, h->tuning.path, &h->claims));
    FERRY_TRY(meet_ranks("the input"));
    task *next = tasks;
    for (const workload *const *each = workloads; *each; each++) {
        if (only ? *each != only : !is_surveyed(given, *each))
            continue;
        void *job = calloc(1, (*each)->job_bytes);
        if (!job)
            return out_of_host_memory();
        *next++ = (task){*each, job};
        if (text_width((*each)->syntax.name) > h->table.workload_width)
            h->table.workload_width = text_width((*each)->syntax.name);
    }
    if (only && only->prepare)
        FERRY_TRY(only->prepare(tasks->job, h, given));
    else
        FERRY_TRY(only ? only->prepare_survey(tasks->job, h, NULL, 0)
                       : prepare_survey(h, given, tasks));
    return run_tasks(h, tasks);
}

ferry_status measuring_command(const workload *only, const command_syntax *syntax, int argc,
                               char **argv, int *exit_status)
{
    arguments given;
    FERRY_TRY(parse_arguments(syntax, measuring_flags, argc, argv, &given));
    if (flag_text(&given, "version"))
        return print_version();
    FERRY_TRY(!only          ? screen_survey(&given)
              : only->screen ? only->screen(&given)
                             : refuse_unlisted_operands(&given));
    if (flag_text(&given, "help"))
        return print_command_help(&given);

    task *tasks = calloc((size_t)workload_count + 1, sizeof *tasks);
    if (!tasks)
        return out_of_host_memory();
    harness h = {0};
    note_failure(&h, NULL, prepare_and_run(&h, only, &given, tasks));
    for (task *each = tasks; each->workload; each++) {
        if (each->workload->release)
            each->workload->release(each->job);
        free(each->job);
    }
    free(tasks);
    *exit_status = close_harness(&h);
    return FERRY_OK;
}

const workload *workload_named(const char *name)
{
    const workload *const *each = workloads;
    while (*each && strcmp(name, (*each)->syntax.name) != 0)
        each++;
    return *each;
}

ferry_status tune_command(int argc, char **argv, int *exit_status)
{
    for (int k = 1; k < argc; k++) {
        const workload *tuned = workload_named(argv[k]);
        if (!tuned)
            continue;
        short_text name = format_text("tune %s", argv[k]);
        command_syntax syntax = tuned->syntax;
        syntax.name = name.text;
        syntax.more_flags = tuning_flags;
        /* Flags may stand on either side of the workload's name. */
        memmove(argv + 1, argv, (size_t)k * sizeof *argv);
        return measuring_command(tuned, &syntax, argc - 1, argv + 1, exit_status);
    }
    if (argc > 1 && *argv[1] != '-')
        return ferry_fail(FERRY_ERROR_ARGUMENT, "'%s' is not a workload; see 'ferry tune --help'",
                          argv[1]);
    arguments given;
    FERRY_TRY(parse_arguments(&tune_syntax, measuring_flags, argc, argv, &given));
    if (flag_text(&given, "help"))
        return print_command_help(&given);
    return ferry_fail(
        FERRY_ERROR_ARGUMENT,
        "name a workload, as in 'ferry tune polybench gemm'; see 'ferry tune --help'");
}
