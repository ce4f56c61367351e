#define TABLE marked_loops
#define NAMED(name) marked_##name
#define N_TYPE FERRY_CONSTANT_ARG(int)
#define M_TYPE(kind, sizes) M_TYPE_##kind sizes
#define M_TYPE_EVEN(gpu_n, cpu_n, m) FERRY_CONSTANT_ARG(int)
#define M_TYPE_UNEVEN M_TYPE_EVEN
#define M_TYPE_LISTED(gpu_n, cpu_n, m) FERRY_CONSTANT_ARG(int, m)
#include "through_ferry.h"
