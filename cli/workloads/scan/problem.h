/* One inclusive scan: what it runs, costs and must give. */
#ifndef CLI_SCAN_PROBLEM_H
#define CLI_SCAN_PROBLEM_H

#include "workloads/rows.h"

trial scan_trial(row_problem *problem, ferry_queue *queue);

#endif
