typedef double real;
#define TYPED(name) name##_f64
#include "dense/typed.h"
