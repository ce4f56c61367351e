/* Calling a vendor's driver for one device. */
#ifndef FERRY_BACKENDS_GPU_CONTEXT_H
#define FERRY_BACKENDS_GPU_CONTEXT_H

#include "backends/gpu/gpu.h"

#include <stdatomic.h>

/* A stream or an event. */
typedef struct {
    const gpu_device *device;
    void *handle;
    bool borrowed;
    ferry_failure_ *failure;      /* streams only: host memory that kernels can write */
    atomic_bool ends_with_kernel; /* streams only, as far as Ferry knows */
} gpu_object;

enum { GPU_HIDDEN_ARGUMENTS = 3, GPU_MAX_ARGUMENTS = GPU_HIDDEN_ARGUMENTS + FERRY_MAX_PARAMETERS };

/* The launch as the driver takes it, with the addresses of its arguments in `room`. */
gpu_launch ferry_gpu_describe_launch(gpu_object *stream, const ferry_launch *launch,
                                     void *room[GPU_MAX_ARGUMENTS]);

static inline void leave(const gpu_device *device)
{
    void *context;
    device->driver->pop_context(&context);
}

static inline ferry_status leave_and_check(const gpu_device *device, int error, const char *action)
{
    leave(device);
    return ferry_gpu_check(device->driver, error, action);
}

static inline ferry_status enter(const gpu_device *device)
{
    return ferry_gpu_check(device->driver, device->driver->push_context(device->context),
                           "select the device");
}

/* Calls the driver within the device's context. The thread's own context is left as it was, for
 * the program's other GPU code. */
#define CALL(device, action, call)                  \
    (enter(device) != FERRY_OK ? FERRY_ERROR_DEVICE \
                               : leave_and_check(device, (device)->driver->call, action))

/* A handle knows its device, so it is freed even outside the context. Nothing is reported, since
 * the thread's message may be that of the failure which led here. */
static inline void give_back(const gpu_device *device, int (*destroy)(void *handle), void *handle)
{
    bool entered = device->driver->push_context(device->context) == 0;
    destroy(handle);
    if (entered)
        leave(device);
}

#endif
