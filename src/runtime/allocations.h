/* Every live allocation of every device, found by any address within it. */
#ifndef FERRY_RUNTIME_ALLOCATIONS_H
#define FERRY_RUNTIME_ALLOCATIONS_H

#include "runtime/device.h"

typedef struct {
    const device_record *device;
    ferry_place start;
    size_t bytes;
} allocation;

ferry_status ferry_remember_allocation(const allocation *made);

/* Fails unless an allocation starts at `address`. */
ferry_status ferry_forget_allocation(const void *address, allocation *forgotten);

size_t ferry_allocated_bytes(const device_record *device);

typedef struct {
    ferry_place place;
    const device_record *owner; /* NULL for memory that Ferry did not allocate */
    size_t bytes_left;          /* to the end of the allocation; SIZE_MAX if unknown */
} location;

/* An address just past an allocation belongs to it, unless another starts there. */
location ferry_locate(const void *address);

/* Whether kernels of `device` can use the memory. */
bool ferry_can_reach(const device_record *device, const location *where);

/* Whether it is the device's own, as opposed to host memory that the device may also reach. */
bool ferry_is_on_device(const device_record *device, const location *where);

#endif
