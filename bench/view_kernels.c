#include "view_kernels.h"

FERRY_KERNEL(stencil_of_views, (FERRY_VIEW_ARG(field), next), (FERRY_VIEW_ARG(field), u))
{
    FERRY_FOR(i, j, k)
        FERRY_AT(next, i, j, k) = 0.25 * FERRY_AT(u, i, j, k) +
                                  0.125 * (FERRY_AT(u, i - 1, j, k) + FERRY_AT(u, i + 1, j, k) +
                                           FERRY_AT(u, i, j - 1, k) + FERRY_AT(u, i, j + 1, k) +
                                           FERRY_AT(u, i, j, k - 1) + FERRY_AT(u, i, j, k + 1));
}

FERRY_KERNEL(stencil_of_pointers, (ferry_index, ny), (ferry_index, nz), (FERRY_OUT(double), next),
             (FERRY_IN(double), u))
{
    FERRY_FOR(i, j, k) {
        ferry_index at = (i * ny + j) * nz + k;
        next[at] = 0.25 * u[at] + 0.125 * (u[at - ny * nz] + u[at + ny * nz] + u[at - nz] +
                                           u[at + nz] + u[at - 1] + u[at + 1]);
    }
}
