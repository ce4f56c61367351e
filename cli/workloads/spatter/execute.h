/* A plan as the harness measures it. */
#ifndef CLI_SPATTER_EXECUTE_H
#define CLI_SPATTER_EXECUTE_H

#include "buffers.h"
#include "harness/measure.h"

/* `buffers` holds its plan and queue. The trial sets up the rest, for the caller to free. */
trial spatter_trial(spatter_buffers *buffers);

#endif
