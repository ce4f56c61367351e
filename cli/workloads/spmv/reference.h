/* Checking a product on the host, by plain loops on all its threads. */
#ifndef CLI_SPMV_REFERENCE_H
#define CLI_SPMV_REFERENCE_H

#include "problem.h"

/* Fills the problem's tallies. */
void spmv_tally_on_host(const spmv_problem *problem);

void spmv_poison_on_host(const spmv_problem *problem, void *y);

/* The lowest wrong index, or INT64_MAX. */
int64_t spmv_find_wrong_on_host(const spmv_problem *problem, const void *y);

#endif
