#define REAL double
#define COMPLEX ferry_c64
#define TYPED(name) name##_c64
#include "sparse/auto/windows/kernels.h"
