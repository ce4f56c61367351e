#include "harness/workload.h"

#include "workload_list.h"

#define DECLARATION(name) extern const workload name##_workload;
#define ADDRESS(name) &name##_workload,

EACH_WORKLOAD(DECLARATION)

const workload *const workloads[] = {EACH_WORKLOAD(ADDRESS) NULL};
const int workload_count = sizeof workloads / sizeof *workloads - 1;
