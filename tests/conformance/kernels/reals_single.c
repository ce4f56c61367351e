#define FERRY_SINGLE_PRECISION 1
#define JUDGE judge_floats
#include "reals_typed.h"
