/* The tallies found another way, on the host. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "tables.h"

#include <ferry/ferry.h>

/* Adds to `tallies` what tally_particles should give for `count` particles. */
void add_reference_tallies(tables host, ferry_index count, double *tallies);

#endif
