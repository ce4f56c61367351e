#include "tables.h"

#include "allocate.h"

#include <ferry/random.h>

enum { NUCLIDE_COUNT = 24, MATERIAL_COUNT = 5, FEWEST_POINTS = 200, TABLES_SEED = 1 };

static nuclide invent_nuclide(ferry_random *random)
{
    int count = FEWEST_POINTS + (int)ferry_random_below(random, 4 * FEWEST_POINTS);
    nuclide made = {count, allocate(count, sizeof(double)),
                    allocate(count, REACTION_COUNT * sizeof(double))};
    for (int k = 1; k < count; k++)
        made.energies[k] = made.energies[k - 1] + 0.01 + ferry_random_f64(random);
    for (int k = 1; k < count; k++)
        made.energies[k] /= made.energies[count - 1];
    for (int k = 0; k < count * REACTION_COUNT; k++)
        made.cross_sections[k] = ferry_random_f64(random);
    return made;
}

static material invent_material(ferry_random *random, int part_count)
{
    material made = {part_count, allocate(part_count, sizeof(int)),
                     allocate(part_count, sizeof(double))};
    for (int k = 0; k < part_count; k++) {
        made.nuclides[k] = (int)ferry_random_below(random, NUCLIDE_COUNT);
        made.densities[k] = ferry_random_f64(random);
    }
    return made;
}

tables invent_tables(void)
{
    ferry_random random = ferry_random_stream(TABLES_SEED, 0);
    tables made = {NUCLIDE_COUNT, MATERIAL_COUNT, allocate(NUCLIDE_COUNT, sizeof(nuclide)),
                   allocate(MATERIAL_COUNT, sizeof(material))};
    for (int n = 0; n < NUCLIDE_COUNT; n++)
        made.nuclides[n] = invent_nuclide(&random);
    for (int m = 0; m < MATERIAL_COUNT; m++)
        made.materials[m] = invent_material(&random, 1 + 3 * m);
    return made;
}

void free_tables(tables host)
{
    for (int n = 0; n < host.nuclide_count; n++) {
        free(host.nuclides[n].energies);
        free(host.nuclides[n].cross_sections);
    }
    for (int m = 0; m < host.material_count; m++) {
        free(host.materials[m].nuclides);
        free(host.materials[m].densities);
    }
    free(host.nuclides);
    free(host.materials);
}
