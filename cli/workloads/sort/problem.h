/* One ascending sort of each row: what it runs, costs and must give. */
#ifndef CLI_SORT_PROBLEM_H
#define CLI_SORT_PROBLEM_H

#include "workloads/rows.h"

trial sort_trial(row_problem *problem, ferry_queue *queue);

#endif
