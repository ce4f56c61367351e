/* The kernels of the example `heat`, from which the build writes the Fortran module heat_kernels.
 * Launch both over a field's inner cells. */
#include <ferry/view.h>

/* Temperatures, with a layer of ghost cells on each side. Fortran passes an array u for it, and
 * FERRY_AT(u, i, j, k) is u(k + 1, j + 1, i + 1). A FERRY_COLUMN_MAJOR_VIEW keeps Fortran's order.
 */
typedef FERRY_VIEW(double, 3) field;

/* A temperature, and its cell's place in memory, counted from 0. */
typedef FERRY_LOCATED(double) hot_spot;

/* One explicit time step. `rate` is diffusivity * dt / dx^2, and is stable up to 1/6. */
FERRY_KERNEL(diffuse, (double, rate), (FERRY_VIEW_ARG(field), now), (FERRY_VIEW_ARG(field), next))
{
    FERRY_FOR(i, j, k) {
        double here = FERRY_AT(now, i, j, k);
        double around = FERRY_AT(now, i - 1, j, k) + FERRY_AT(now, i + 1, j, k) +
                        FERRY_AT(now, i, j - 1, k) + FERRY_AT(now, i, j + 1, k) +
                        FERRY_AT(now, i, j, k - 1) + FERRY_AT(now, i, j, k + 1);
        FERRY_AT(next, i, j, k) = here + rate * (around - 6 * here);
    }
}

FERRY_KERNEL(find_hottest, (FERRY_VIEW_ARG(field), now), (FERRY_RESULT(hot_spot), hottest))
{
    FERRY_REDUCE((i, j, k), FERRY_MAX_LOC(hot_spot, hottest)) {
        ferry_index place = (i * now.extent[1] + j) * now.extent[2] + k;
        FERRY_KEEP_MAX(hottest, FERRY_AT(now, i, j, k), place);
    }
}
