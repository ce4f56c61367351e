/* Makes one form of a kernel on one device. */
#ifndef FERRY_RUNTIME_JIT_CODE_H
#define FERRY_RUNTIME_JIT_CODE_H

#include "runtime/device.h"
#include "runtime/jit/bodies.h"
#include "runtime/jit/forms.h"

typedef struct {
    void *module, *handle; /* the backend's */
    int max_lanes;
    kernel_body body;
} kernel_function;

/* The function starts as zeros, and keeps its module for the next try after a failure, since a
 * backend cannot take one back. It gets no handle if the request is for a version or has constants,
 * and neither the cache nor a compiler has it. Threads may make different functions at once. */
ferry_status ferry_make_function(const device_record *device, ferry_module_ *module,
                                 const compile_request *request, kernel_function *function);

#endif
