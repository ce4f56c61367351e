/* The particles to look up. Each has its own random stream, so it is the same on every device. */
#ifndef PARTICLE_H
#define PARTICLE_H

#include <ferry/random.h>

enum { PARTICLES_SEED = 2 };

typedef struct {
    double energy;
    int material;
} particle;

FERRY_FUNCTION particle sample_particle(ferry_index number, int material_count)
{
    ferry_random random = ferry_random_stream(PARTICLES_SEED, (uint64_t)number);
    particle drawn;
    drawn.energy = ferry_random_f64(&random);
    drawn.material = (int)ferry_random_below(&random, (uint64_t)material_count);
    return drawn;
}

#endif
