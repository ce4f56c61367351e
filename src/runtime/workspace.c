#include "runtime/workspace.h"

#include "runtime/pool.h"
#include "runtime/queue.h"

#include <string.h>

/* Growing waits for the device, and pinned memory is slow to get. */
enum { SMALLEST_PART_BYTES = 4096 };

static ferry_space staging_space(const ferry_device *device)
{
    return device->has_pinned_memory && !device->uses_host_memory ? FERRY_PINNED_MEMORY
                                                                  : FERRY_DEVICE_MEMORY;
}

static void release_part(ferry_queue *queue, ferry_space space, workspace_part *part)
{
    if (part->bytes)
        queue->backend->release(queue->device->found.state, space, &part->place, part->bytes);
    *part = (workspace_part){0};
}

static ferry_status grow(ferry_queue *queue, ferry_space space, workspace_part *part, size_t bytes)
{
    const size_t most = queue->device->found.traits.max_allocation_bytes;
    if (bytes > most)
        return ferry_fail(FERRY_ERROR_MEMORY,
                          "its partial results take %zu bytes, and %s allows %zu", bytes,
                          queue->device->name, most);
    if (bytes < SMALLEST_PART_BYTES && most >= SMALLEST_PART_BYTES)
        bytes = SMALLEST_PART_BYTES;
    if (part->bytes || ferry_is_disabled(queue->backend))
        FERRY_TRY(queue->backend->wait(queue->stream));
    release_part(queue, space, part);
    FERRY_TRY(ferry_allocate_fresh(queue->device, space, bytes, &part->place));
    part->bytes = bytes;
    return FERRY_OK;
}

ferry_status ferry_reserve_workspace(ferry_queue *queue, workspace *space, size_t partial_bytes,
                                     size_t staged_bytes)
{
    if (partial_bytes > space->partials.bytes) {
        space->tickets_issued = 0;
        FERRY_TRY(grow(queue, FERRY_DEVICE_MEMORY, &space->partials, partial_bytes));
    }
    if (staged_bytes <= space->staging.bytes)
        return FERRY_OK;
    return grow(queue, staging_space(&queue->device->found.traits), &space->staging, staged_bytes);
}

void ferry_release_workspace(ferry_queue *queue, workspace *space)
{
    release_part(queue, FERRY_DEVICE_MEMORY, &space->partials);
    release_part(queue, staging_space(&queue->device->found.traits), &space->staging);
}

ferry_status ferry_deliver_results(ferry_queue *queue, const workspace *space,
                                   const delivery *deliveries, size_t count)
{
    const ferry_place staging = space->staging.place;
    const bool is_pinned = staging_space(&queue->device->found.traits) == FERRY_PINNED_MEMORY;
    ferry_status status = FERRY_OK;
    for (size_t k = 0; !is_pinned && status == FERRY_OK && k < count; k++) {
        const delivery each = deliveries[k];
        const ferry_place from = {(char *)staging.address + each.offset, staging.allocation,
                                  each.offset};
        status = queue->backend->copy(queue->stream, &(ferry_place){each.to, NULL, 0}, &from,
                                      each.bytes);
    }
    const ferry_status waited = ferry_wait_locked(queue);
    const bool has_run = waited == FERRY_OK || waited == FERRY_ERROR_KERNEL;
    for (size_t k = 0; is_pinned && has_run && k < count; k++)
        memcpy(deliveries[k].to, (char *)staging.address + deliveries[k].offset,
               deliveries[k].bytes);
    return status ? status : waited;
}
