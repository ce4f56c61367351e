/* The build writes the Fortran module heat_kernels from this file. Launch both kernels over a
 * field's inner cells. Their indices count from 0, and the last of a loop runs fastest. */
#include <ferry/view.h>

/* Temperatures, with a layer of ghost cells on each side. Fortran passes an array for it. */
typedef FERRY_COLUMN_MAJOR_VIEW(double, 3) field;

/* A temperature, and its cell's place in column-major order. */
typedef FERRY_LOCATED(double) hot_spot;

/* One explicit time step. `rate` is diffusivity * dt / dx^2, and is stable up to 1/6. */
FERRY_KERNEL(diffuse, (double, rate), (FERRY_VIEW_ARG(field), now), (FERRY_VIEW_ARG(field), next))
{
    FERRY_FOR(k, j, i) {
        double here = FERRY_AT(now, i, j, k);
        double around = FERRY_AT(now, i, j, k - 1) + FERRY_AT(now, i, j, k + 1) +
                        FERRY_AT(now, i, j - 1, k) + FERRY_AT(now, i, j + 1, k) +
                        FERRY_AT(now, i - 1, j, k) + FERRY_AT(now, i + 1, j, k);
        FERRY_AT(next, i, j, k) = here + rate * (around - 6 * here);
    }
}

FERRY_KERNEL(find_hottest, (FERRY_VIEW_ARG(field), now), (FERRY_RESULT(hot_spot), hottest))
{
    FERRY_REDUCE((k, j, i), FERRY_MAX_LOC(hot_spot, hottest)) {
        ferry_index place = (k * now.extent[1] + j) * now.extent[0] + i;
        FERRY_KEEP_MAX(hottest, FERRY_AT(now, i, j, k), place);
    }
}
