typedef float real;
#define TYPED(name) name##_f32
#include "algorithms/gemm/typed.h"
