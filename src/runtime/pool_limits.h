/* How much a device's pool may hold, and when it must be careful. */
#ifndef FERRY_RUNTIME_POOL_LIMITS_H
#define FERRY_RUNTIME_POOL_LIMITS_H

#include "runtime/device.h"

/* Of idle blocks together. 0 bypasses the pool. */
ferry_status ferry_find_pool_limit(const device_record *device, size_t *bytes);

/* MPI may receive into new memory at once, and follows no queue's order. */
bool ferry_has_mpi(void);

#endif
