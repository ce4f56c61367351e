#ifndef KERNELS_H
#define KERNELS_H

#include "tables.h"

#include <ferry/kernel.h>

/* A particle's bin is its material, followed by so many leading bits of its energy. */
enum { ENERGY_BITS = 12 };
FERRY_DECLARE_KERNEL(find_bins, (int, material_count), (FERRY_OUT(uint32_t), bins));

/* Sums the cross sections that the particles with these numbers meet, by material and then by
 * reaction. The launch takes the number of tallies after their address. */
FERRY_DECLARE_KERNEL(tally_particles, (tables, data), (FERRY_IN(int32_t), numbers),
                     (FERRY_ARRAY_RESULT(double), tallies));

#endif
