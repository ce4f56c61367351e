/* What one product came to, in whichever form was asked for. */
#ifndef CLI_SPMV_REPORT_H
#define CLI_SPMV_REPORT_H

#include "flags.h"
#include "harness/measure.h"

typedef struct {
    const spmv_problem *problem;
    const target *on;
    const char *strategy;
    const char *reason_skipped;    /* NULL if it ran */
    const ferry_spmv_report *plan; /* NULL if there was none */
    trial what;
    measurement result;
    bool has_fix_up;
    double product_seconds, fix_up_seconds;
} spmv_row;

spmv_row spmv_start_row(const spmv_problem *problem, const target *on, const char *strategy);

ferry_status spmv_report_row(harness *h, const spmv_settings *settings, spmv_row *row);

#endif
