#define TABLE plain_loops
#define NAMED(name) everyday_##name
#define N_TYPE int
#define M_TYPE(kind, sizes) int
#include "through_ferry.h"
