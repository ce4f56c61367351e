#ifndef KERNELS_H
#define KERNELS_H

#include "tables.h"

#include <ferry/kernel.h>

/* Sums the cross sections that a range of particles meet, by material and then by reaction. The
 * launch takes the number of tallies after their address. */
FERRY_DECLARE_KERNEL(tally_particles, (tables, data), (FERRY_ARRAY_RESULT(double), tallies));

#endif
