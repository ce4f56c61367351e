#define REAL float
#define TYPED(name) name##_f32
#include "solvers/typed_kernels.h"
