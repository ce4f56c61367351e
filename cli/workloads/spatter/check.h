/* Compares what a device gathered or scattered with Spatter's definition. */
#ifndef CLI_SPATTER_CHECK_H
#define CLI_SPATTER_CHECK_H

#include "buffers.h"

/* The first checks the loads too. Both overwrite a sparse destination. */
ferry_status spatter_check(const spatter_buffers *b);
ferry_status spatter_check_stores(const spatter_buffers *b);

/* The check's launches, for the stand-in of a rehearsal. */
ferry_status spatter_rehearse_check(const spatter_buffers *b);

#endif
