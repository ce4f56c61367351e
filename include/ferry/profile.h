/* Regions for profilers: see docs/debugging.md. With no profiler they cost a test of one flag. */
#ifndef FERRY_PROFILE_H
#define FERRY_PROFILE_H

#include <ferry/base.h>

FERRY_BEGIN_C_

/* Regions nest, on each host thread. */
FERRY_API void ferry_push_region(const char *name);
FERRY_API void ferry_pop_region(void);

FERRY_END_C_

#endif
