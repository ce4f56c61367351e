#include "kernels.h"

#include "particle.h"
#include "physics.h"

FERRY_KERNEL(tally_particles, (tables, data), (FERRY_ARRAY_RESULT(double), tallies))
{
    FERRY_REDUCE(number, FERRY_ARRAY(FERRY_SUM(double, tallies))) {
        particle p = sample_particle(number, data.material_count);
        double cross_sections[REACTION_COUNT];
        look_up(data.nuclides, &data.materials[p.material], p.energy, cross_sections);
        for (int r = 0; r < REACTION_COUNT; r++)
            tallies[p.material * REACTION_COUNT + r] += cross_sections[r];
    }
}
