/* Spatter's standard output, for the scripts that parse it. Extra text must avoid the words
 * "config", "Min" and "Simulation", which its plotting script searches for. */
#ifndef CLI_SPATTER_OUTPUT_H
#define CLI_SPATTER_OUTPUT_H

#include "measure.h"
#include "plan.h"

typedef struct {
    bool sizes, banner, listing, header, statistics; /* the parts to print */
    bool aggregate, load_only;
} spatter_output;

/* All that comes before one device's rows. */
ferry_status spatter_print_start(const spatter_output *output, const ferry_device *device,
                                 const spatter_plan *plans, int count);

/* Spatter's figure: from the fastest run, in 10^6 bytes a second. 0 if it failed. */
double spatter_megabytes_per_second(const trial *what, const measurement *result);

ferry_status spatter_print_row(int id, const trial *what, const measurement *result);

/* Spatter 1.x's quartiles and harmonic mean. Sorts the bandwidths, of which there is at least one.
 */
ferry_status spatter_print_statistics(double *bandwidths, int count);

#endif
