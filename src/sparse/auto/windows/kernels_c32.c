#define REAL float
#define COMPLEX ferry_c32
#define TYPED(name) name##_c32
#include "sparse/auto/windows/kernels.h"
