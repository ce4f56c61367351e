#include "maths.h"

_Static_assert(sizeof ferry_quick_exp(1.0F) == sizeof(float), "a float stays one");
_Static_assert(sizeof ferry_quick_exp(1) == sizeof(double), "an integer becomes a double");

FERRY_KERNEL(call_quick, BOTH_PRECISIONS)
{
    FERRY_FOR(i) {
        CALL_QUICK(of_floats, floats);
        CALL_QUICK(of_doubles, doubles);
    }
}
