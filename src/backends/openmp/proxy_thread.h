/* In a forked child, gcc's OpenMP still counts on the threads that served the forking thread, and
 * waits for them for ever. Any other thread gets new ones, so a proxy starts its regions. */
#ifndef FERRY_BACKENDS_OPENMP_PROXY_THREAD_H
#define FERRY_BACKENDS_OPENMP_PROXY_THREAD_H

#include <ferry/status.h>

typedef void parallel_region(const void *context);

/* Runs it to its end, on the calling thread unless that needs a proxy. */
ferry_status ferry_run_region(parallel_region *region, const void *context);

#endif
