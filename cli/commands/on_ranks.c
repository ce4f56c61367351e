#include "on_ranks.h"

#include "dispatch.h"
#include "harness/interrupt.h"
#include "harness/ranks/ranks.h"
#include "harness/tuning.h"
#include "results/json.h"
#include "run_workloads.h"
#include "terminal/terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

/* A closed pipe must be a failure that the others hear of, and not the end of rank 0. */
static ferry_status leave_terminal_to_first_rank(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (own_rank() == 0)
        return FERRY_OK;
    hide_warnings_and_progress();
    if (freopen("/dev/null", "r", stdin) && freopen("/dev/null", "w", stdout))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_FILE, "cannot open /dev/null: %s", strerror(errno));
}

static ferry_status dispatch(const char *name, int argc, char **argv, int *exit_status)
{
    FERRY_TRY(leave_terminal_to_first_rank());
    const char *command = name ? name : "";
    FERRY_TRY(meet_ranks(command));
    const workload *named = workload_named(command);
    if (named || !strcmp(command, survey_syntax.name))
        return measuring_command(named, named ? &named->syntax : &survey_syntax, argc, argv,
                                 exit_status);
    if (!strcmp(command, tune_syntax.name))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "tune runs on one rank, since ranks would spoil each other's timings; "
                          "run 'ferry tune', and all ranks will use what it stores");
    if (own_rank() == 0)
        *exit_status = run_workload(name, argc, argv);
    return FERRY_OK;
}

int run_on_ranks(const transport *link, ferry_status so_far, const char *name, int argc,
                 char **argv)
{
    start_terminal();
    start_json();
    ferry_status status = so_far == FERRY_OK ? join_ranks(link) : so_far;
    if (!has_other_ranks() && status == FERRY_OK)
        return run_workload(name, argc, argv);
    if (!has_other_ranks()) {
        if (link->own == 0)
            print_error_message("%s", ferry_error());
        return exit_status_of(status);
    }
    int exit_status = 0;
    if (status == FERRY_OK)
        status = dispatch(name, argc, argv, &exit_status);
    if (status != FERRY_OK)
        stop_ranks(NULL, status);
    /* A launcher may end the rest as soon as one rank has exited. */
    fflush(stdout);
    exit_status = (int)highest_of_ranks(exit_status);
    if (stopping_signal())
        return EXIT_SIGNAL + stopping_signal();
    return check_ranks() == FERRY_OK ? exit_status : exit_status_of(check_ranks());
}
