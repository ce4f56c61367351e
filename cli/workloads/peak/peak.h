/* A device's peak is its best rate of multiply-adds in one type, with no memory to wait for. */
#ifndef CLI_PEAK_H
#define CLI_PEAK_H

#include "harness/harness.h"

#include <ferry/type.h>

/* Takes a few runs, unless the peak is known or not wanted. Only the real types have one. */
void measure_peak(harness *h, target *on, ferry_type type);

/* Flops a second, or 0 if it has not been measured. */
double peak_of(const target *on, ferry_type type);

#endif
