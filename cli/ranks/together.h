/* One command on all ranks. */
#ifndef CLI_RANKS_TOGETHER_H
#define CLI_RANKS_TOGETHER_H

#include "transport.h"

/* As run_workload(), unless `so_far` is a failure. All ranks return the same exit status. */
int run_on_ranks(const transport *link, ferry_status so_far, const char *name, int argc,
                 char **argv);

#endif
