/* Spatter's standard output, for the scripts that parse it. Extra text must avoid the words
 * "config", "Min" and "Simulation", which its plotting script searches for. */
#ifndef CLI_SPATTER_OUTPUT_H
#define CLI_SPATTER_OUTPUT_H

#include "harness/measure.h"
#include "plan.h"

typedef struct {
    bool sizes, banner, listing, header, statistics; /* the parts to print */
    bool aggregate, load_only;
    bool has_row_for_each_rank; /* or else the table is that of Spatter's MPI builds */
} spatter_output;

/* All that comes before one device's rows. */
ferry_status spatter_print_start(const spatter_output *output, const ferry_device *device,
                                 const spatter_plan *plans, int count);

/* All ranks call it. On the first, `*bandwidth` gets Spatter's figure: the sum of the ranks' speeds
 * in the best run, in 10^6 bytes a second. */
ferry_status spatter_print_row(const spatter_output *output, int id, int64_t own_bytes,
                               const measurement *result, double *bandwidth);

/* Spatter 1.x's quartiles and harmonic mean. Sorts the bandwidths, of which there is at least one.
 */
ferry_status spatter_print_statistics(double *bandwidths, int count);

#endif
