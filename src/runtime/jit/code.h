/* Makes one form of a kernel on one device. */
#ifndef FERRY_RUNTIME_JIT_CODE_H
#define FERRY_RUNTIME_JIT_CODE_H

#include "runtime/device.h"
#include "runtime/jit/bodies.h"
#include "runtime/jit/forms.h"

typedef struct {
    void *handle; /* the backend's */
    int max_lanes;
    kernel_body body;
} kernel_function;

/* Leaves the function without a handle if the request is for a version or has constants, and
 * neither the cache nor a compiler has it. Threads may call this at once. */
ferry_status ferry_make_function(const device_record *device, ferry_module_ *module,
                                 const compile_request *request, kernel_function *function);

#endif
