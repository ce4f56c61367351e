#include "tuning.h"

#include "interrupt.h"
#include "results/writer.h"

static const double default_budget_seconds = 5;

const flag tuning_flags[] = {
    {"budget", 0, "SECONDS", "The time to search, for each case on each device (default: 5)"},
    {"candidates", 0, NULL, "List every candidate with its time"},
    {"dry-run", 0, NULL, "Store nothing"},
    {0},
};

const command_syntax tune_syntax = {
    .name = "tune",
    .operands = "WORKLOAD [ARGUMENT...]",
    .summary = "Find and store a workload's fastest variants and launch shapes",
    .description =
        "The arguments are the workload's own. Wrong results are discarded, and later runs on\n"
        "this device at a similar size use the best. It goes into the file that FERRY_TUNING\n"
        "names, by default ~/.cache/ferry/tuning.txt. FERRY_TUNING=off ignores that file.\n",
    .examples = "  ferry tune polybench jacobi-2d-imper --dataset large\n"
                "  ferry tune polybench all --type f32 --budget 2\n"
                "  ferry tune polybench gemm --candidates --dry-run\n",
    .flags = tuning_flags,
};

ferry_status prepare_tuning(harness *h, const arguments *given, bool searches)
{
    tuning_plan *plan = &h->tuning;
    bool is_usable = ferry_tuning_file(&plan->path) == FERRY_OK;
    if (!is_usable)
        print_warning("%s; this tuning file is ignored, and left as it is", ferry_error());
    if (!searches)
        return FERRY_OK;
    plan->budget = default_budget_seconds;
    FERRY_TRY(flag_real(given, "budget", &plan->budget));
    if (plan->budget <= 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--budget must be above 0 seconds, not %s",
                          flag_text(given, "budget"));
    if (flag_text(given, "dry-run"))
        plan->reason_unstored = "this is a dry run";
    else if (!is_usable)
        plan->reason_unstored = "the tuning file cannot be used";
    else if (!plan->path)
        plan->reason_unstored = "FERRY_TUNING is off, or there is no home folder";
    if (flag_text(given, "candidates") && !(plan->candidate_lists = json_array()))
        return out_of_host_memory();
    h->wants_ceilings = false;
    return FERRY_OK;
}

typedef struct {
    const trial *what;
    const target *on;
    json_t *listed; /* may be NULL */
    int count;
} searched_trial;

static ferry_status time_once(void *context)
{
    const searched_trial *watched = context;
    measurement unused;
    return time_trial(watched->on, watched->what, 1, &unused);
}

ferry_status watch_launch(const target *on, const trial *what, trial_tuning *tuning)
{
    return ferry_watch_tuned(on->queue, time_once, &(searched_trial){.what = what, .on = on},
                             tuning->choices, &tuning->choice_count);
}

static ferry_status reset(void *context)
{
    const trial *what = ((searched_trial *)context)->what;
    FERRY_TRY(check_interrupt());
    return what->steps.reset ? what->steps.reset(what->state) : FERRY_OK;
}

static ferry_status run(void *context)
{
    const trial *what = ((searched_trial *)context)->what;
    return what->steps.launch(what->state);
}

static ferry_status poison(void *context)
{
    const trial *what = ((searched_trial *)context)->what;
    return what->steps.poison(what->state);
}

static ferry_status check(void *context)
{
    const trial *what = ((searched_trial *)context)->what;
    return what->is_unchecked ? FERRY_OK : what->steps.check(what->state);
}

static void report(void *context, const ferry_candidate *candidate)
{
    searched_trial *searched = context;
    show_progress("tuning %s %s on %s: candidate %d", searched->what->workload,
                  searched->what->name, searched->on->device->name, ++searched->count + 1);
    if (searched->listed)
        json_array_append_new(searched->listed, describe_candidate(candidate));
}

ferry_status tune_trial(harness *h, const target *on, const trial *what, trial_tuning *tuning)
{
    tuning_plan *plan = &h->tuning;
    if (plan->candidate_lists) {
        tuning->candidates = json_array();
        if (json_array_append_new(plan->candidate_lists, tuning->candidates))
            return out_of_host_memory();
    }
    if (what->is_unchecked && !plan->reason_unstored)
        plan->reason_unstored = "results were not checked";
    searched_trial searched = {.what = what, .on = on, .listed = tuning->candidates};
    ferry_search search = {plan->budget, reset,  run,       poison,
                           check,        report, &searched, .is_dry_run = plan->reason_unstored};
    ferry_status status = ferry_tune(on->queue, &search, &tuning->search);
    tuning->is_stored = status == FERRY_OK && !search.is_dry_run && tuning->search.tunables;
    plan->has_searched |= tuning->search.tunables > 0;
    plan->has_stored |= tuning->is_stored;
    if (status != FERRY_ERROR_FILE || !tuning->search.candidates)
        return status;
    note_failure(h, "cannot store the tuned values", status);
    plan->reason_unstored = "the tuning file cannot be written";
    return FERRY_OK;
}
