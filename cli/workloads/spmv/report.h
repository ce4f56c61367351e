/* What one product came to, in whichever form was asked for. */
#ifndef CLI_SPMV_REPORT_H
#define CLI_SPMV_REPORT_H

#include "comparison.h"
#include "flags.h"

spmv_row spmv_start_row(const spmv_problem *problem, const target *on, const char *strategy);

ferry_status spmv_report_row(harness *h, const spmv_settings *settings, spmv_row *row);

#endif
