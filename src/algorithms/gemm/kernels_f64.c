typedef double real;
#define TYPED(name) name##_f64
#include "algorithms/gemm/typed.h"
