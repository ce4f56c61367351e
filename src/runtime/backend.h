/* The backend table, and the kernel descriptions that the runtime and built-in backends read. */
#ifndef FERRY_RUNTIME_BACKEND_H
#define FERRY_RUNTIME_BACKEND_H

#include <ferry/backend.h>
#include <ferry/kernel.h>

enum { FERRY_MAX_PARAMETERS = 2 * 32 };

/* The address just past an allocation counts as part of it, so no other memory may start there. A
 * built-in backend that leaves no gap takes this much more, and a plug-in is asked for it. */
enum { FERRY_SPARE_BYTES = 1 };

#endif
