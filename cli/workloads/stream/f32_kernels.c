#define T float
#define TYPED(name) name##_f32
#include "typed_kernels.h"
