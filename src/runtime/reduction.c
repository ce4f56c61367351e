#include "runtime/reduction.h"

#include <ferry/lowering/core/planning.h>

/* More blocks than this run long enough to hide a second launch, which then costs less than all
 * their fences. */
enum { MOST_TICKETS_A_UNIT = 8 };

static size_t padded(size_t bytes)
{
    return (bytes + FERRY_PARTIALS_ALIGNMENT_ - 1) & ~(size_t)(FERRY_PARTIALS_ALIGNMENT_ - 1);
}

size_t ferry_partials_bytes(const request *pending)
{
    const ferry_kernel_ *kernel = pending->facts.kernel;
    size_t bytes = FERRY_PARTIALS_ALIGNMENT_; /* for the counter of tickets */
    for (int i = 0; i < kernel->parameter_count; i++) {
        const size_t of_block = ferry_partial_bytes_(
            &kernel->parameters[i], pending->result_counts[i], pending->launch.lanes);
        bytes += padded(of_block * (size_t)pending->launch.blocks);
    }
    return bytes;
}

size_t ferry_staged_bytes(const request *pending)
{
    size_t bytes = 0;
    for (int i = 0; pending->has_staged_results && i < pending->facts.kernel->parameter_count; i++)
        bytes += pending->staged_results[i] ? padded(ferry_result_bytes(pending, i)) : 0;
    return bytes;
}

size_t ferry_use_workspace(request *pending, const workspace *space, size_t offset,
                           delivery *deliveries)
{
    const ferry_place staging = space->staging.place;
    size_t count = 0;
    pending->launch.partials = space->partials.place;
    for (int i = 0; pending->has_staged_results && i < pending->facts.kernel->parameter_count;
         i++) {
        if (!pending->staged_results[i])
            continue;
        const size_t bytes = ferry_result_bytes(pending, i);
        deliveries[count++] = (delivery){pending->staged_results[i], offset, bytes};
        pending->places[i] =
            (ferry_place){(char *)staging.address + offset, staging.allocation, offset};
        pending->arguments[i] = &pending->places[i].address;
        offset += padded(bytes);
    }
    return count;
}

void ferry_make_joining(ferry_launch *launch)
{
    launch->work.stores_partials = false;
    launch->work.partials_to_join = launch->work.partial_count;
    launch->work.count = 0;
    launch->blocks = 1;
}

/* Each launch has numbers of its own, so the counter is cleared only once. */
static ferry_status issue_tickets(ferry_queue *queue, ferry_launch *launch)
{
    static const uint64_t zero = 0;
    workspace *space = &queue->reducing;
    if (space->tickets_issued == 0)
        FERRY_TRY(queue->backend->copy(queue->stream, &space->partials.place,
                                       &(ferry_place){(void *)&zero, NULL, 0}, sizeof zero));
    launch->work.first_ticket = space->tickets_issued + 1;
    space->tickets_issued += (uint64_t)launch->blocks;
    return FERRY_OK;
}

ferry_status ferry_queue_reduction(ferry_queue *queue, request *pending, delivery *deliveries,
                                   size_t *delivery_count)
{
    const device_record *device = queue->device;
    ferry_launch *launch = &pending->launch;
    FERRY_TRY(ferry_reserve_workspace(queue, &queue->reducing, ferry_partials_bytes(pending),
                                      ferry_staged_bytes(pending)));
    *delivery_count = ferry_use_workspace(pending, &queue->reducing, 0, deliveries);
    if (launch->work.stores_partials) {
        if (device->abilities.draws_tickets &&
            launch->blocks <=
                (ferry_index)device->found.traits.compute_units * MOST_TICKETS_A_UNIT) {
            FERRY_TRY(issue_tickets(queue, launch));
        } else {
            FERRY_TRY(queue->backend->launch(queue->stream, launch));
            ferry_make_joining(launch);
        }
    }
    return queue->backend->launch(queue->stream, launch);
}
