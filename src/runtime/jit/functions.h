/* A kernel's compiled forms on each device, made at first use. */
#ifndef FERRY_RUNTIME_JIT_FUNCTIONS_H
#define FERRY_RUNTIME_JIT_FUNCTIONS_H

#include "runtime/device.h"
#include "runtime/jit/bodies.h"
#include "runtime/jit/forms.h"

/* Of one kernel on one device. Further values of its marked parameters get the general code. */
enum { MAX_CONSTANT_SETS = 16 };

typedef struct {
    void *handle; /* the backend's */
    int max_lanes;
    kernel_body body;
} kernel_function;

/* The code for these arguments, with as many of them constant as can be had. `*found` is NULL if
 * the form is a version, and neither the cache nor a compiler has it. */
ferry_status ferry_find_function(const device_record *device, ferry_kernel_ *kernel,
                                 void *const *arguments, kernel_form form,
                                 const kernel_function **found);

#endif
