#define REAL int32_t
#define REAL_TYPE FERRY_I32
#define TYPED(name) polybench_##name##_i32
#include "workloads/polybench/families/integers.h"
