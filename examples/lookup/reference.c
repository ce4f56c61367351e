/* Sorts the particles by energy and walks up each table once, so it shares neither the search nor
 * the interpolation with the kernel. */
#include "reference.h"

#include "allocate.h"
#include "particle.h"

static int by_energy(const void *left, const void *right)
{
    double a = ((const particle *)left)->energy, b = ((const particle *)right)->energy;
    return (a > b) - (a < b);
}

static void walk_table(const nuclide *table, double density, int material_index,
                       const particle *sorted, ferry_index count, double *sums)
{
    int k = 1;
    for (const particle *p = sorted; p < sorted + count; p++) {
        if (p->material != material_index)
            continue;
        while (table->energies[k] < p->energy)
            k++;
        double past = p->energy - table->energies[k - 1], short_of = table->energies[k] - p->energy;
        for (int r = 0; r < REACTION_COUNT; r++) {
            double below = table->cross_sections[(k - 1) * REACTION_COUNT + r];
            double above = table->cross_sections[k * REACTION_COUNT + r];
            sums[r] += density * (below * short_of + above * past) / (past + short_of);
        }
    }
}

void add_reference_tallies(tables host, ferry_index count, double *tallies)
{
    particle *particles = allocate(count, sizeof *particles);
    for (ferry_index number = 0; number < count; number++)
        particles[number] = sample_particle(number, host.material_count);
    qsort(particles, (size_t)count, sizeof *particles, by_energy);

    for (int m = 0; m < host.material_count; m++) {
        const material *mix = &host.materials[m];
        for (int part = 0; part < mix->part_count; part++)
            walk_table(&host.nuclides[mix->nuclides[part]], mix->densities[part], m, particles,
                       count, tallies + m * REACTION_COUNT);
    }
    free(particles);
}
