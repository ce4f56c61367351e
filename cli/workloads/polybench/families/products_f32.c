#define REAL float
#define REAL_TYPE FERRY_F32
#define TYPED(name) polybench_##name##_f32
#include "workloads/polybench/families/products.h"
