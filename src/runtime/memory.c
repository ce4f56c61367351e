#include "runtime/allocations.h"
#include "runtime/profilers/profilers.h"
#include "runtime/queue.h"

#include <string.h>

/* Below this the driver's own refusal is enough. */
enum { COUNTED_BYTES = 1 << 24 };

/* Hosts and some drivers promise memory that they do not have, and kill the process later. */
static ferry_status require_room(const device_record *device, size_t bytes)
{
    const ferry_device *limits = &device->found.traits;
    size_t used = bytes < COUNTED_BYTES ? 0 : ferry_allocated_bytes(device);
    if (bytes > limits->memory_bytes || used > limits->memory_bytes - bytes)
        return ferry_fail(FERRY_ERROR_MEMORY,
                          "%zu bytes do not fit in the memory of %s, which has %zu with %zu in use",
                          bytes, device->name, limits->memory_bytes, used);
    if (bytes > limits->max_allocation_bytes)
        return ferry_fail(
            FERRY_ERROR_MEMORY,
            "%zu bytes of memory are more than the %zu that %s allows in one allocation", bytes,
            limits->max_allocation_bytes, device->name);
    return FERRY_OK;
}

/* Host memory belongs to the serial device, unless the queue's own device uses it. */
static ferry_status choose_owner(const device_record *device, ferry_space space, allocation *made)
{
    const ferry_device *traits = &device->found.traits;
    if ((unsigned)space > FERRY_MANAGED_MEMORY)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%d is not a memory space", (int)space);
    if (space == FERRY_PINNED_MEMORY && !traits->has_pinned_memory)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED,
                          "%s has no pinned memory: use host memory and copies", device->name);
    if (space == FERRY_MANAGED_MEMORY && !traits->has_managed_memory)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED,
                          "%s has no managed memory: use device memory and copies", device->name);
    if (space == FERRY_HOST_MEMORY && !traits->uses_host_memory)
        FERRY_TRY(ferry_find_device("serial", &traits));
    made->device = record_of(traits);
    made->space = traits->uses_host_memory ? FERRY_DEVICE_MEMORY : space;
    return FERRY_OK;
}

static size_t bytes_to_ask_for(const allocation *made)
{
    bool has_room = made->bytes < made->device->found.traits.max_allocation_bytes;
    return made->bytes + (made->device->is_from_plugin && has_room ? FERRY_SPARE_BYTES : 0);
}

static void release(const allocation *made)
{
    made->device->backend->release(made->device->found.state, made->space, &made->start,
                                   made->capacity);
}

static bool is_for_pool(const ferry_queue *queue, const allocation *which)
{
    return which->device == queue->device && which->space == FERRY_DEVICE_MEMORY;
}

/* Gives up a block that the queue's work may still be using. */
static ferry_status give_up(ferry_queue *queue, const allocation *freed)
{
    const bool is_own = is_for_pool(queue, freed);
    if (is_own && queue->device->abilities.pool == POOL_IN_QUEUE_ORDER &&
        ferry_keep_in_pool(queue, freed->start, freed->capacity))
        return FERRY_OK;
    const ferry_status status = ferry_drain(queue);
    if (status != FERRY_OK || !is_own || !ferry_keep_in_pool(queue, freed->start, freed->capacity))
        release(freed);
    return status;
}

ferry_status ferry_allocate_in(ferry_queue *queue, ferry_space space, void *pointer_address,
                               ferry_index count, size_t element_bytes)
{
    REQUIRE_POINTER(pointer_address);
    allocation made = {0};
    memcpy(pointer_address, &made.start.address, sizeof(void *));
    REQUIRE_POINTER(queue);
    FERRY_TRY(choose_owner(queue->device, space, &made));
    FERRY_TRY(ferry_size_in_bytes(count, element_bytes, &made.bytes));
    if (made.bytes == 0)
        return FERRY_OK;
    if (made.space == FERRY_DEVICE_MEMORY)
        FERRY_TRY(require_room(made.device, made.bytes));
    made.capacity = bytes_to_ask_for(&made);
    if (is_for_pool(queue, &made))
        FERRY_TRY(ferry_take_from_pool(queue, &made.capacity, &made.start));
    const bool is_reused = made.start.address;
    if (!is_reused)
        FERRY_TRY(ferry_allocate_fresh(made.device, made.space, made.capacity, &made.start));
    ferry_status status = ferry_remember_allocation(&made);
    if (status != FERRY_OK) {
        if (!is_reused || !ferry_keep_in_pool(queue, made.start, made.capacity))
            release(&made);
        return status;
    }
    memcpy(pointer_address, &made.start.address, sizeof(void *));
    ferry_announce_allocation(&made, true);
    return FERRY_OK;
}

ferry_status ferry_allocate(ferry_queue *queue, void *pointer_address, ferry_index count,
                            size_t element_bytes)
{
    return ferry_allocate_in(queue, FERRY_DEVICE_MEMORY, pointer_address, count, element_bytes);
}

ferry_status ferry_free(ferry_queue *queue, void *pointer)
{
    if (!pointer)
        return FERRY_OK;
    REQUIRE_POINTER(queue);
    allocation freed;
    FERRY_TRY(ferry_forget_allocation(pointer, &freed));
    ferry_announce_allocation(&freed, false);
    return give_up(queue, &freed);
}

ferry_status ferry_native_buffer(const void *pointer, void **buffer, size_t *offset)
{
    REQUIRE_POINTER(buffer);
    REQUIRE_POINTER(offset);
    location where = ferry_locate(pointer);
    if (!where.owner || where.owner->found.traits.uses_host_memory || !where.place.allocation)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "no buffer object stands behind the address %p",
                          pointer);
    *buffer = where.place.allocation;
    *offset = where.place.offset;
    return FERRY_OK;
}
