#define REAL double
#define REAL_TYPE FERRY_F64
#define TYPED(name) polybench_##name##_f64
#include "workloads/polybench/families/solvers.h"
