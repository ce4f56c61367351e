#define REAL double
#define TYPED(name) name##_f64
#include "sparse/auto/windows/kernels.h"
