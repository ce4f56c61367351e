/* One command on all ranks. */
#ifndef CLI_COMMANDS_ON_RANKS_H
#define CLI_COMMANDS_ON_RANKS_H

#include "harness/ranks/transport.h"

/* As run_workload(), unless `so_far` is a failure. All ranks return the same exit status. */
int run_on_ranks(const transport *link, ferry_status so_far, const char *name, int argc,
                 char **argv);

#endif
