/* A device's peak is its best rate of multiply-adds in one type, with no memory to wait for. */
#ifndef CLI_PEAK_H
#define CLI_PEAK_H

#include "harness/measure.h"

#include <ferry/type.h>

/* Takes a few runs, unless the peak is known or not wanted. Only the real types have one. */
void measure_peak(harness *h, target *on, ferry_type type);

/* Once more, since other work may have slowed the first try. It gives up after a few. */
void measure_peak_again(harness *h, target *on, ferry_type type);

/* Doubles in the device's most demanding form. `what` comes with its workload and its seconds. */
measurement measure_arithmetic(harness *h, target *on, trial *what);

/* Flops a second, or 0 if it has not been measured. */
double peak_of(const target *on, ferry_type type);

#endif
