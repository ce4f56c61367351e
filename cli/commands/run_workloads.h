/* The commands that run workloads: one of them, a survey, or a search. argv[0] is not read. */
#ifndef CLI_COMMANDS_RUN_WORKLOADS_H
#define CLI_COMMANDS_RUN_WORKLOADS_H

#include "harness/workload.h"

extern const command_syntax survey_syntax;

/* NULL if there is none. */
const workload *workload_named(const char *name);

/* `only` is NULL for a survey. */
ferry_status measuring_command(const workload *only, const command_syntax *syntax, int argc,
                               char **argv, int *exit_status);

ferry_status tune_command(int argc, char **argv, int *exit_status);

#endif
