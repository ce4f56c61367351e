/* One 7-point stencil, through views and through raw pointers. */
#ifndef BENCH_VIEW_KERNELS_H
#define BENCH_VIEW_KERNELS_H

#include <ferry/view.h>

typedef FERRY_VIEW(double, 3) field;

FERRY_DECLARE_KERNEL(stencil_of_views, (FERRY_VIEW_ARG(field), next), (FERRY_VIEW_ARG(field), u));
FERRY_DECLARE_KERNEL(stencil_of_pointers, (ferry_index, ny), (ferry_index, nz),
                     (FERRY_OUT(double), next), (FERRY_IN(double), u));

#endif
