/* Strategies side by side, with the time of each phase: as a table, or as CSV. */
#ifndef CLI_SPMV_COMPARISON_H
#define CLI_SPMV_COMPARISON_H

#include "harness/measure.h"
#include "problem.h"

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

/* The first strategy's row starts a table. */
ferry_status spmv_print_comparison_row(harness *h, const spmv_row *row);

void spmv_print_csv_heading(void);
ferry_status spmv_print_csv_row(const spmv_row *row);

const char *spmv_operation_name(ferry_operation operation);

#endif
