/* The force between two soft, charged spheres, which Ferry's kernel and its peers all compile. The
 * includer defines LAW_FUNCTION as its way to declare an inlined function. */
#ifndef BENCH_PAIRWISE_LAW_H
#define BENCH_PAIRWISE_LAW_H

#include "pairwise_problem.h"

#include <math.h>

/* The force on the target is this times its offset from the source. */
LAW_FUNCTION float force_over_distance(float dx, float dy, float dz, float charges)
{
    const float squared = dx * dx + dy * dy + dz * dz + SOFTENING;
    const float distance = sqrtf(squared);
    float force = 0;
    if (distance < CUTOFF) {
        force = charges * (1 - distance / CUTOFF) / squared;
        if (charges < 0)
            force *= SCREENING;
    }
    if (distance < DIAMETER)
        force += STIFFNESS * (DIAMETER - distance);
    return force / distance;
}

#endif
