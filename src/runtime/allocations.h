/* Every live allocation of every device, found by any address within it. */
#ifndef FERRY_RUNTIME_ALLOCATIONS_H
#define FERRY_RUNTIME_ALLOCATIONS_H

#include "runtime/device.h"

typedef struct {
    const device_record *device;
    ferry_space space;
    ferry_place start;
    size_t bytes;
    size_t capacity; /* what the backend gave */
} allocation;

ferry_status ferry_remember_allocation(const allocation *made);

/* Fails unless an allocation starts at `address`, and nothing holds it. */
ferry_status ferry_forget_allocation(const void *address, allocation *forgotten);

/* Keeps an allocation from being freed while a graph uses it. */
typedef struct hold {
    struct hold *next, **link;
    const char *kernel, *parameter; /* for the message */
} hold;

/* False if the address is in no allocation. */
bool ferry_hold_allocation(const void *address, hold *taken);
void ferry_drop_hold(hold *taken);

size_t ferry_allocated_bytes(const device_record *device);

typedef struct {
    ferry_place place;
    const device_record *owner; /* NULL for memory that Ferry did not allocate */
    size_t bytes_left;          /* to the end of the allocation; SIZE_MAX if unknown */
    bool is_shared;             /* pinned or managed: both the owner and the host reach it */
} location;

/* An address just past an allocation belongs to it. */
location ferry_locate(const void *address);

/* Refuses NULL, and a span that leaves its allocation. `role` names it in the message. */
ferry_status ferry_locate_span(const char *role, const void *address, size_t bytes,
                               location *where);

static inline bool ferry_overlap(const void *a, const void *b, size_t bytes)
{
    return (uintptr_t)a - (uintptr_t)b < bytes || (uintptr_t)b - (uintptr_t)a < bytes;
}

/* Whether a device other than the host's processor holds it, out of the host's reach. */
bool ferry_is_private(const location *where);

/* Whether kernels of `device` can use the memory. */
bool ferry_can_reach(const device_record *device, const location *where);

/* Refuses what ferry_locate_span() does, and memory that kernels of `device` cannot use. */
ferry_status ferry_require_reachable(const device_record *device, const char *role,
                                     const void *address, size_t bytes);

/* Whether it is the device's own, as opposed to host memory that the device may also reach. */
bool ferry_is_on_device(const device_record *device, const location *where);

/* Refuses a negative count, and a product beyond INT64_MAX. */
ferry_status ferry_size_in_bytes(ferry_index count, size_t element_bytes, size_t *bytes);

#endif
