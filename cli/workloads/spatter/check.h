/* Compares what a device gathered or scattered with the serial loop. */
#ifndef CLI_SPATTER_CHECK_H
#define CLI_SPATTER_CHECK_H

#include "plan.h"

ferry_status spatter_check(const spatter_plan *plan, const spatter_buffers *buffers);

#endif
