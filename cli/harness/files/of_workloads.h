/* The files of a command that measures. */
#ifndef CLI_HARNESS_FILES_OF_WORKLOADS_H
#define CLI_HARNESS_FILES_OF_WORKLOADS_H

#include "claims.h"
#include "terminal/options.h"

/* Claims and checks them. Every flag whose help calls its value FILE or SUITE names an input, but
 * for --results, --output and --save, and so do the operands MATRIX and FILE. */
ferry_status check_workload_files(const arguments *given, const char *tuning_path,
                                  file_claims *claims);

#endif
