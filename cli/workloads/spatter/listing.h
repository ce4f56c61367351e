/* The configs as Spatter prints them at verbosities 3 and 2. */
#ifndef CLI_SPATTER_LISTING_H
#define CLI_SPATTER_LISTING_H

#include "plan.h"

void spatter_print_sizes(const spatter_plan *plans, int count);

/* A Python literal, under a title. */
void spatter_print_listing(const spatter_plan *plans, int count, bool aggregate);

#endif
