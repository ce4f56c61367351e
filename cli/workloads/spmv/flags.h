/* The command line of `ferry spmv`. */
#ifndef CLI_SPMV_FLAGS_H
#define CLI_SPMV_FLAGS_H

#include "problem.h"
#include "terminal/options.h"

typedef struct {
    spmv_inputs inputs;
    const char *strategy; /* may be "all" */
    int group_width, compute_units;
    const char *output_path; /* NULL once y has been written */
    bool wants_csv;
    bool reports_plan; /* its cost, and the time of each phase */
} spmv_settings;

extern const flag spmv_flags[];

ferry_status spmv_read_flags(const arguments *given, spmv_settings *settings);

/* Replaces any spelling with Ferry's own name. */
ferry_status spmv_check_strategy(const char **name, bool may_be_all);
bool spmv_compares_strategies(const spmv_settings *settings);

#endif
