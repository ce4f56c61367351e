/* Strategies side by side, with the time of each phase: as a table, or as CSV. */
#ifndef CLI_SPMV_COMPARISON_H
#define CLI_SPMV_COMPARISON_H

#include "report.h"

/* The first strategy's row starts a table. */
ferry_status spmv_print_comparison_row(harness *h, const spmv_row *row);

void spmv_print_csv_heading(void);
ferry_status spmv_print_csv_row(const spmv_row *row);

const char *spmv_operation_name(ferry_operation operation);

#endif
