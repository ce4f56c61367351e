#define T double
#define TYPED(name) name
#include "typed_kernels.h"
