#include "dispatch.h"

#include "compare/compare.h"
#include "compile/compile.h"
#include "devices.h"
#include "export.h"
#include "harness/interrupt.h"
#include "harness/machine.h"
#include "harness/tuning.h"
#include "matrix/actions.h"
#include "report/report.h"
#include "results/json.h"
#include "run_workloads.h"
#include "terminal/help.h"
#include "terminal/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static ferry_status print_overview(void)
{
    print_overview_start();
    print_overview_line(&devices_syntax);
    print_overview_line(&survey_syntax);
    for (const workload *const *each = workloads; *each; each++)
        print_overview_line(&(*each)->syntax);
    print_overview_line(&tune_syntax);
    print_overview_line(&report_syntax);
    print_overview_line(&compare_syntax);
    print_overview_line(&export_syntax);
    print_overview_line(&matrix_syntax);
    print_overview_line(&compile_syntax);
    return print_overview_end();
}

/* argv[0] is not read. */
static ferry_status dispatch(const char *name, int argc, char **argv, int *exit_status)
{
    if (!name)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "no command was given; try 'ferry survey' or 'ferry --help'");
    if (!strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help"))
        return print_overview();
    if (!strcmp(name, "--version"))
        return print_version();
    if (!strcmp(name, devices_syntax.name))
        return devices_command(argc, argv);
    if (!strcmp(name, report_syntax.name))
        return report_command(argc, argv);
    if (!strcmp(name, compare_syntax.name))
        return compare_command(argc, argv, exit_status);
    if (!strcmp(name, export_syntax.name))
        return export_command(argc, argv);
    if (!strcmp(name, matrix_syntax.name))
        return matrix_command(argc, argv, exit_status);
    if (!strcmp(name, compile_syntax.name))
        return compile_command(argc, argv, exit_status);
    if (!strcmp(name, survey_syntax.name))
        return measuring_command(NULL, &survey_syntax, argc, argv, exit_status);
    if (!strcmp(name, tune_syntax.name))
        return tune_command(argc, argv, exit_status);
    const workload *named = workload_named(name);
    if (named)
        return measuring_command(named, &named->syntax, argc, argv, exit_status);
    return ferry_fail(FERRY_ERROR_ARGUMENT, "unknown command '%s'; see 'ferry --help'", name);
}

int run_workload(const char *name, int argc, char **argv)
{
    start_terminal();
    start_json();
    int exit_status = EXIT_SUCCESS;
    ferry_status status = dispatch(name, argc, argv, &exit_status);
    deliver_interrupt();
    if (status == FERRY_OK)
        return exit_status;
    print_error_message("%s", ferry_error());
    return exit_status_of(status);
}

int run_command(int argc, char **argv)
{
    return run_workload(argc > 1 ? argv[1] : NULL, argc - 1, argv + 1);
}
