#define REAL double
#define TYPED(name) name##_f64
#include "solvers/typed_kernels.h"
