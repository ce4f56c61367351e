/* Launch both over a field's inner cells. */
#ifndef KERNELS_H
#define KERNELS_H

#include <ferry/view.h>

/* Temperatures, with a layer of ghost cells on each side. */
typedef FERRY_VIEW(double, 3) field;

/* A temperature, and its cell's place in row-major order. */
typedef FERRY_LOCATED(double) hot_spot;

/* One explicit time step. `rate` is diffusivity * dt / dx^2, and is stable up to 1/6. */
FERRY_DECLARE_KERNEL(diffuse, (double, rate), (FERRY_VIEW_ARG(field), now),
                     (FERRY_VIEW_ARG(field), next));

FERRY_DECLARE_KERNEL(find_hottest, (FERRY_VIEW_ARG(field), now), (FERRY_RESULT(hot_spot), hottest));

#endif
