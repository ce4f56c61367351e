#define REAL float
#define TYPED(name) name##_f32
#include "sparse/auto/windows/kernels.h"
