/* A kernel's compiled forms on each device, made at first use. */
#ifndef FERRY_RUNTIME_JIT_FUNCTIONS_H
#define FERRY_RUNTIME_JIT_FUNCTIONS_H

#include "runtime/jit/code.h"

/* Of one kernel on one device. Further values of its marked parameters get the general code. */
enum { MAX_CONSTANT_SETS = 16 };

/* The code for these arguments, with as many of them constant as can be had. `*found` is NULL if
 * the form is a version, and neither the cache nor a compiler has it. Within a batch it fails, with
 * no message, for code that it has postponed. */
ferry_status ferry_find_function(const device_record *device, ferry_kernel_ *kernel,
                                 void *const *arguments, kernel_form form,
                                 const kernel_function **found);

#endif
