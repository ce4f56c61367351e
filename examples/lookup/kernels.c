#include "kernels.h"

#include "particle.h"
#include "physics.h"

FERRY_KERNEL(find_bins, (int, material_count), (FERRY_OUT(uint32_t), bins))
{
    FERRY_FOR(number) {
        particle p = sample_particle(number, material_count);
        bins[number] =
            (uint32_t)p.material << ENERGY_BITS | (uint32_t)(p.energy * (1 << ENERGY_BITS));
    }
}

FERRY_KERNEL(tally_particles, (tables, data), (FERRY_IN(int32_t), numbers),
             (FERRY_ARRAY_RESULT(double), tallies))
{
    FERRY_REDUCE(k, FERRY_ARRAY(FERRY_SUM(double, tallies))) {
        particle p = sample_particle(numbers[k], data.material_count);
        double cross_sections[REACTION_COUNT];
        look_up(data.nuclides, &data.materials[p.material], p.energy, cross_sections);
        for (int r = 0; r < REACTION_COUNT; r++)
            tallies[p.material * REACTION_COUNT + r] += cross_sections[r];
    }
}
