#include "runtime/allocations.h"

#include <pthread.h>
#include <string.h>

/* Sorted by address. Every launch searches it, and few calls change it. */
static allocation *table;
static size_t count, capacity;
static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;

static size_t count_at_or_below(const void *address)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((uintptr_t)table[middle].start.address <= (uintptr_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static ferry_status insert(const allocation *made)
{
    if (count == capacity) {
        allocation *larger = realloc(table, (2 * capacity + 64) * sizeof *table);
        if (!larger)
            return ferry_fail(FERRY_ERROR_MEMORY, "no host memory to record an allocation");
        table = larger;
        capacity = 2 * capacity + 64;
    }
    size_t place = count_at_or_below(made->start.address);
    memmove(table + place + 1, table + place, (count++ - place) * sizeof *table);
    table[place] = *made;
    return FERRY_OK;
}

ferry_status ferry_remember_allocation(const allocation *made)
{
    pthread_rwlock_wrlock(&lock);
    ferry_status status = insert(made);
    pthread_rwlock_unlock(&lock);
    return status;
}

ferry_status ferry_forget_allocation(const void *address, allocation *forgotten)
{
    pthread_rwlock_wrlock(&lock);
    size_t after = count_at_or_below(address);
    bool found = after > 0 && table[after - 1].start.address == address;
    if (found) {
        *forgotten = table[after - 1];
        memmove(table + after - 1, table + after, (count-- - after) * sizeof *table);
    }
    pthread_rwlock_unlock(&lock);
    if (found)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "cannot free %p: no allocation starts there", address);
}

size_t ferry_allocated_bytes(const device_record *device)
{
    size_t bytes = 0;
    pthread_rwlock_rdlock(&lock);
    for (size_t i = 0; i < count; i++) {
        const device_record *owner = table[i].device;
        if (table[i].space != FERRY_DEVICE_MEMORY)
            continue;
        if (owner == device ||
            (owner->found.traits.uses_host_memory && device->found.traits.uses_host_memory))
            bytes += table[i].bytes;
    }
    pthread_rwlock_unlock(&lock);
    return bytes;
}

location ferry_locate(const void *address)
{
    location where = {{(void *)address, NULL, 0}, NULL, SIZE_MAX, false};
    pthread_rwlock_rdlock(&lock);
    size_t after = count_at_or_below(address);
    if (after > 0) {
        const allocation *below = &table[after - 1];
        size_t offset = (uintptr_t)address - (uintptr_t)below->start.address;
        if (offset <= below->bytes)
            where = (location){{(void *)address, below->start.allocation, offset},
                               below->device,
                               below->bytes - offset,
                               below->space != FERRY_DEVICE_MEMORY};
    }
    pthread_rwlock_unlock(&lock);
    return where;
}

ferry_status ferry_locate_span(const char *role, const void *address, size_t bytes, location *where)
{
    *where = ferry_locate(address);
    if (!address)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the %s of %zu bytes is NULL", role, bytes);
    if (bytes > where->bytes_left)
        return ferry_fail(
            FERRY_ERROR_ARGUMENT,
            "the %s of %zu bytes starts %zu bytes before the end of its allocation of %zu", role,
            bytes, where->bytes_left, where->place.offset + where->bytes_left);
    return FERRY_OK;
}

bool ferry_is_private(const location *where)
{
    return where->owner && !where->owner->found.traits.uses_host_memory && !where->is_shared;
}

bool ferry_is_on_device(const device_record *device, const location *where)
{
    if (where->owner)
        return where->owner == device && !where->is_shared;
    return device->backend->reaches &&
           device->backend->reaches(device->found.state, where->place.address);
}

bool ferry_can_reach(const device_record *device, const location *where)
{
    if (device->found.traits.uses_host_memory)
        return !ferry_is_private(where);
    return where->owner == device || ferry_is_on_device(device, where);
}

ferry_status ferry_require_reachable(const device_record *device, const char *role,
                                     const void *address, size_t bytes)
{
    location where;
    FERRY_TRY(ferry_locate_span(role, address, bytes, &where));
    if (ferry_can_reach(device, &where))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "the %s is not memory of %s", role, device->name);
}
