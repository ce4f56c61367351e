/* The look-up itself. FERRY_FUNCTION in place of `static inline` is all that porting asked. */
#ifndef PHYSICS_H
#define PHYSICS_H

#include "tables.h"

#include <ferry/kernel.h>

/* The k with grid[k] <= x < grid[k + 1]. */
FERRY_FUNCTION int find_interval(const double *grid, int count, double x)
{
    int low = 0, high = count - 1;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        if (grid[middle] <= x)
            low = middle;
        else
            high = middle;
    }
    return low;
}

FERRY_FUNCTION void add_nuclide(const nuclide *table, double density, double energy, double *sums)
{
    int k = find_interval(table->energies, table->point_count, energy);
    double fraction = (energy - table->energies[k]) / (table->energies[k + 1] - table->energies[k]);
    const double *below = table->cross_sections + k * REACTION_COUNT,
                 *above = below + REACTION_COUNT;
    for (int r = 0; r < REACTION_COUNT; r++)
        sums[r] += density * (below[r] + fraction * (above[r] - below[r]));
}

/* Sets the material's cross section for each reaction. */
FERRY_FUNCTION void look_up(const nuclide *nuclides, const material *mix, double energy,
                            double *cross_sections)
{
    for (int r = 0; r < REACTION_COUNT; r++)
        cross_sections[r] = 0;
    for (int part = 0; part < mix->part_count; part++)
        add_nuclide(&nuclides[mix->nuclides[part]], mix->densities[part], energy, cross_sections);
}

#endif
