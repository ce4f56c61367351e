/* The block under a table that says what each device is, and what it can do at best. */
#ifndef CLI_HARNESS_CEILINGS_TABLE_H
#define CLI_HARNESS_CEILINGS_TABLE_H

#include "target.h"

/* The device's name takes `indent` columns. What was not measured is left out. Sets
 * `*has_noise` if it marks a figure as noisy. */
void print_ceilings(const target *on, int indent, bool *has_noise);

#endif
