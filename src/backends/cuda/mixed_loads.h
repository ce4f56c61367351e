/* Where a load's address is chosen between a restrict input and another pointer, as in
 * `flag ? y[i] : x[i]`, NVIDIA's compiler takes both for read-only. It makes the load non-coherent,
 * which then misses the thread's own stores to y. Such a kernel must be compiled without restrict.
 */
#ifndef FERRY_BACKENDS_MIXED_LOADS_H
#define FERRY_BACKENDS_MIXED_LOADS_H

#include "runtime/backend.h"

/* Gives the source with a directive that takes restrict away, for each kernel in which the address
 * of a non-coherent load may come from anything but an input. NULL if there is no such kernel. */
ferry_status ferry_mend_mixed_loads(const char *source, const char *ptx, char **mended);

/* The lowering leaves a line with a letter for each of an entry's parameters: `i` for an input, `p`
 * for another pointer, or else `-`. They are capitals where a pointer needs no conversion. */
const char *ferry_parameter_letters(const char *kernel, const char *end);

#endif
