#define REAL double
#define TYPED(name) name##_f64
#include "sparse/strategies/kernels.h"
