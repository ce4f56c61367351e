/* Which devices of a file are the same hardware, under different backends. */
#ifndef CLI_RESULTS_HARDWARE_H
#define CLI_RESULTS_HARDWARE_H

#include "saved.h"

/* Sets each device's `hardware`. */
void find_hardware(saved_document *d);

#endif
