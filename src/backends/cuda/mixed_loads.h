/* Where a load's address is chosen between a restrict input and another pointer, as in
 * `flag ? y[i] : x[i]`, NVIDIA's compiler takes both for read-only. It makes the load non-coherent,
 * which then misses the thread's own stores to y. Such a kernel must be compiled without restrict.
 */
#ifndef FERRY_BACKENDS_MIXED_LOADS_H
#define FERRY_BACKENDS_MIXED_LOADS_H

#include "runtime/backend.h"

#include <stdio.h>

/* Writes a directive that takes restrict away, for each kernel in which the address of a
 * non-coherent load may come from anything but an input. */
ferry_status ferry_mend_mixed_loads(const char *ptx, FILE *directives);

#endif
