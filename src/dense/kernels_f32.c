typedef float real;
#define TYPED(name) name##_f32
#include "dense/typed.h"
