#include "kernels.h"

/* Only an integer constant expression makes a null pointer constant. */
// NOLINTNEXTLINE(performance-no-int-to-ptr)
#define IS_CONSTANT(n) _Generic(1 ? (void *)((n)*0L) : (int *)0, int * : 1, default : 0)

FERRY_KERNEL(add_both, (FERRY_CONSTANT_ARG(int, 1, 2), rows), (FERRY_IN(int), x),
             (FERRY_CONSTANT_ARG(int, 3, -1), n), (FERRY_OUT(int), y),
             (FERRY_OUT(int), is_constant))
{
    FERRY_FOR(i) {
        y[i] = x[i] + 100 * rows + n;
        is_constant[i] = IS_CONSTANT(rows) && IS_CONSTANT(n);
    }
}

/* Its `int` index gives it narrow passes. clang-tidy reads the file without ferry-cc. */
#ifndef __clang_analyzer__
FERRY_KERNEL(need_constant, (FERRY_CONSTANT_ARG(int, 4, 8), n), (FERRY_OUT(int), y))
{
    _Static_assert(n % 4 == 0, "whole vectors");
    typedef FERRY_VECTOR(int, n) row;
    FERRY_FOR(i) {
        int terms[n] = {n};
        switch (terms[0] + terms[n - 1]) {
        case n:
            y[i] = (int)i + 3 * (int)(sizeof(row) / sizeof(int));
            break;
        default:
            y[i] = -1;
        }
    }
}
#endif

FERRY_KERNEL(number_rows, (FERRY_CONSTANT_ARG(int, 3, 5), n), (int, width), (FERRY_INOUT(int), y))
{
    FERRY_FOR(i, j)
        y[i * width + j] += (int)(100 * i + j + n);
}
