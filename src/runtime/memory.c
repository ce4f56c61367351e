#include "runtime/allocations.h"
#include "runtime/fill_kernels.h"
#include "runtime/profilers/profilers.h"
#include "runtime/queue.h"

#include <inttypes.h>
#include <string.h>

/* Below this the driver's own refusal is enough. */
enum { COUNTED_BYTES = 1 << 24 };

static ferry_status size_in_bytes(ferry_index count, size_t element_bytes, size_t *bytes)
{
    if (count < 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "a count of %" PRId64 " elements is negative",
                          count);
    if (__builtin_mul_overflow((size_t)count, element_bytes, bytes) || *bytes > INT64_MAX)
        return ferry_fail(FERRY_ERROR_MEMORY,
                          "the size of %" PRId64 " elements of %zu bytes overflows", count,
                          element_bytes);
    return FERRY_OK;
}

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

static size_t bytes_asked_for(const allocation *made)
{
    bool has_room = made->bytes < made->device->found.traits.max_allocation_bytes;
    return made->bytes + (made->device->is_from_plugin && has_room ? FERRY_SPARE_BYTES : 0);
}

static void release(const allocation *made)
{
    made->device->backend->release(made->device->found.state, made->space, &made->start,
                                   bytes_asked_for(made));
}

ferry_status ferry_allocate_in(ferry_queue *queue, ferry_space space, void *pointer_address,
                               ferry_index count, size_t element_bytes)
{
    REQUIRE_POINTER(pointer_address);
    allocation made = {0};
    memcpy(pointer_address, &made.start.address, sizeof(void *));
    REQUIRE_POINTER(queue);
    FERRY_TRY(choose_owner(queue->device, space, &made));
    FERRY_TRY(size_in_bytes(count, element_bytes, &made.bytes));
    if (made.bytes == 0)
        return FERRY_OK;
    if (made.space == FERRY_DEVICE_MEMORY)
        FERRY_TRY(require_room(made.device, made.bytes));
    FERRY_TRY(made.device->backend->allocate(made.device->found.state, made.space,
                                             bytes_asked_for(&made), &made.start));
    ferry_status status = ferry_remember_allocation(&made);
    if (status != FERRY_OK) {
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
    pthread_mutex_lock(&queue->lock);
    ferry_status status = queue->backend->wait(queue->stream);
    pthread_mutex_unlock(&queue->lock);
    ferry_announce_allocation(&freed, false);
    release(&freed);
    return status;
}

static bool is_on_other_device(const ferry_queue *queue, const location *where)
{
    return where->owner != queue->device && ferry_is_private(where);
}

/* Each side is the host's memory or the queue's device's. */
static ferry_status copy_directly(ferry_queue *queue, location to, location from, size_t bytes)
{
    bool queued =
        ferry_is_on_device(queue->device, &to) && ferry_is_on_device(queue->device, &from);
    /* Another backend's handle would mean nothing to this one. */
    if (to.owner != queue->device)
        to.place.allocation = NULL;
    if (from.owner != queue->device)
        from.place.allocation = NULL;
    pthread_mutex_lock(&queue->lock);
    activity copying;
    ferry_begin_copy(&copying, queue, &to, &from, bytes);
    ferry_status status = queue->backend->copy(queue->stream, &to.place, &from.place, bytes);
    ferry_end_activity(&copying);
    if (status == FERRY_OK && !queued)
        status = ferry_wait_locked(queue);
    pthread_mutex_unlock(&queue->lock);
    return status;
}

static ferry_status copy_on_owner(ferry_queue *queue, const location *side, void *to,
                                  const void *from, size_t bytes)
{
    if (!is_on_other_device(queue, side))
        return ferry_copy(queue, to, from, bytes);
    ferry_queue *other;
    FERRY_TRY(ferry_open(side->owner->name, &other));
    ferry_status status = ferry_copy(other, to, from, bytes);
    ferry_status closed = ferry_close(other);
    return status ? status : closed;
}

static ferry_status copy_through_host(ferry_queue *queue, const location *to, const location *from,
                                      size_t bytes)
{
    FERRY_TRY(ferry_wait(queue));
    void *stage = malloc(bytes);
    if (!stage)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory to carry %zu bytes between devices",
                          bytes);
    ferry_status status = copy_on_owner(queue, from, stage, from->place.address, bytes);
    if (status == FERRY_OK)
        status = copy_on_owner(queue, to, to->place.address, stage, bytes);
    free(stage);
    return status;
}

ferry_status ferry_copy(ferry_queue *queue, void *to, const void *from, size_t bytes)
{
    REQUIRE_POINTER(queue);
    if (bytes == 0)
        return FERRY_OK;
    location target, source;
    FERRY_TRY(ferry_locate_span("copy's destination", to, bytes, &target));
    FERRY_TRY(ferry_locate_span("copy's source", from, bytes, &source));
    if (to == from)
        return ferry_is_on_device(queue->device, &target) ? FERRY_OK : ferry_wait(queue);
    if (ferry_overlap(to, from, bytes))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the two sides of a copy of %zu bytes overlap",
                          bytes);
    if (is_on_other_device(queue, &target) || is_on_other_device(queue, &source))
        return copy_through_host(queue, &target, &source, bytes);
    return copy_directly(queue, target, source, bytes);
}

ferry_status ferry_fill(ferry_queue *queue, void *to, ferry_index count, const void *value,
                        size_t element_bytes)
{
    REQUIRE_POINTER(queue);
    REQUIRE_POINTER(value);
    fill_pattern pattern = {{0}};
    if (element_bytes == 0 || element_bytes > sizeof pattern)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "a fill's element has 1 to %zu bytes, not %zu",
                          sizeof pattern, element_bytes);
    size_t bytes = 0;
    FERRY_TRY(size_in_bytes(count, element_bytes, &bytes));
    if (bytes == 0)
        return FERRY_OK;
    location target;
    FERRY_TRY(ferry_locate_span("fill", to, bytes, &target));
    if (!ferry_can_reach(queue->device, &target))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "a fill's destination is not memory of %s",
                          queue->device->name);

    /* The widest word that divides the span, and divides or repeats the element. */
    size_t word = sizeof(uint64_t);
    while (((uintptr_t)to | bytes) % word != 0 ||
           (element_bytes % word != 0 && word % element_bytes != 0))
        word /= 2;
    size_t period_bytes = element_bytes < word ? word : element_bytes;
    for (size_t done = 0; done < period_bytes; done += element_bytes)
        memcpy((char *)&pattern + done, value, element_bytes);
    if (word == 2)
        word = 1;
    ferry_shape words = ferry_with_label(ferry_range((ferry_index)(bytes / word)), "(fill)");
    ferry_index period = (ferry_index)(period_bytes / word);
    if (word == sizeof(uint64_t))
        return ferry_fill_64(queue, words, to, pattern, period);
    return word == sizeof(uint32_t) ? ferry_fill_32(queue, words, to, pattern, period)
                                    : ferry_fill_8(queue, words, to, pattern, period);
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
