/* The backend table, and the kernel descriptions that the runtime and built-in backends read. */
#ifndef FERRY_RUNTIME_BACKEND_H
#define FERRY_RUNTIME_BACKEND_H

#include <ferry/backend.h>
#include <ferry/kernel.h>

enum { FERRY_MAX_PARAMETERS = 2 * 32 };

#endif
