/* Copies and fills. */
#include "runtime/allocations.h"
#include "runtime/copy_kernels.h"
#include "runtime/fill_kernels.h"
#include "runtime/graphs/recording.h"
#include "runtime/profilers/profilers.h"
#include "runtime/rehearsal.h"

#include <string.h>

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
    ferry_note_work(queue);
    activity copying;
    ferry_begin_copy(&copying, queue, &to, &from, bytes);
    ferry_status status = queue->backend->copy(queue->stream, &to.place, &from.place, bytes);
    ferry_end_activity(&copying);
    if (status == FERRY_OK && !queued)
        status = ferry_wait_locked(queue);
    pthread_mutex_unlock(&queue->lock);
    return status;
}

static ferry_status open_for(ferry_queue *queue, const location *side, ferry_queue **own)
{
    *own = NULL;
    return is_on_other_device(queue, side) ? ferry_open(side->owner->name, own) : FERRY_OK;
}

/* In pieces that the host's cache holds: fresh pages for the whole would take longer than the
 * copies. */
static ferry_status carry_pieces(ferry_queue *of_target, char *to, ferry_queue *of_source,
                                 const char *from, size_t bytes)
{
    enum { PIECE_BYTES = 4 << 20 };
    const size_t piece = bytes < PIECE_BYTES ? bytes : PIECE_BYTES;
    void *staging = malloc(piece);
    if (!staging)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory to carry %zu bytes between devices",
                          bytes);
    ferry_status status = FERRY_OK;
    for (size_t done = 0; done < bytes && status == FERRY_OK; done += piece) {
        const size_t length = bytes - done < piece ? bytes - done : piece;
        status = ferry_copy(of_source, staging, from + done, length);
        if (status == FERRY_OK)
            status = ferry_copy(of_target, to + done, staging, length);
    }
    free(staging);
    return status;
}

static ferry_status copy_through_host(ferry_queue *queue, const location *to, const location *from,
                                      size_t bytes)
{
    FERRY_TRY(ferry_refuse_stand_in(queue, "copies of another device's memory"));
    FERRY_TRY(ferry_wait(queue));
    ferry_queue *of_source, *of_target = NULL;
    ferry_status status = open_for(queue, from, &of_source);
    if (status == FERRY_OK)
        status = open_for(queue, to, &of_target);
    if (status == FERRY_OK)
        status = carry_pieces(of_target ? of_target : queue, to->place.address,
                              of_source ? of_source : queue, from->place.address, bytes);
    const ferry_status source_closed = ferry_close(of_source),
                       target_closed = ferry_close(of_target);
    return status ? status : source_closed ? source_closed : target_closed;
}

/* As a kernel, so that a graph holds nothing else. */
static ferry_status record_copy(ferry_queue *queue, void *to, const void *from, size_t bytes)
{
    const uintptr_t bits = (uintptr_t)to | (uintptr_t)from | bytes;
    const size_t word = bits % 8 == 0 ? 8 : bits % 4 == 0 ? 4 : 1;
    const ferry_shape words = ferry_with_label(ferry_range((ferry_index)(bytes / word)), "(copy)");
    return word == 8   ? ferry_copy_64(queue, words, to, from)
           : word == 4 ? ferry_copy_32(queue, words, to, from)
                       : ferry_copy_8(queue, words, to, from);
}

ferry_status ferry_copy(ferry_queue *queue, void *to, const void *from, size_t bytes)
{
    REQUIRE_POINTER(queue);
    if (bytes == 0)
        return FERRY_OK;
    location target, source;
    FERRY_TRY(ferry_locate_span("copy's destination", to, bytes, &target));
    FERRY_TRY(ferry_locate_span("copy's source", from, bytes, &source));
    const bool is_recorded = ferry_recording_on(queue);
    if (is_recorded &&
        !(ferry_is_on_device(queue->device, &target) && ferry_is_on_device(queue->device, &source)))
        FERRY_TRY(ferry_refuse_recording(queue, "a copy to or from the host or another device"));
    if (to == from)
        return ferry_is_on_device(queue->device, &target) ? FERRY_OK : ferry_wait(queue);
    if (ferry_overlap(to, from, bytes))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the two sides of a copy of %zu bytes overlap",
                          bytes);
    if (is_recorded)
        return record_copy(queue, to, from, bytes);
    if (is_on_other_device(queue, &target) || is_on_other_device(queue, &source))
        return copy_through_host(queue, &target, &source, bytes);
    return copy_directly(queue, target, source, bytes);
}

ferry_status ferry_copy_result(ferry_queue *queue, void *to, const void *from, size_t bytes)
{
    if (ferry_is_stand_in(queue))
        return FERRY_OK;
    if (!ferry_recording_on(queue))
        return ferry_copy(queue, to, from, bytes);
    /* Each lane has a copy of an array of results, so few are best. */
    const ferry_shape each_byte = ferry_with_lanes(ferry_range((ferry_index)bytes), 1);
    return ferry_copy_as_result(queue, ferry_with_label(each_byte, "(copy)"), from, to,
                                (ferry_index)bytes);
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
    FERRY_TRY(ferry_size_in_bytes(count, element_bytes, &bytes));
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
