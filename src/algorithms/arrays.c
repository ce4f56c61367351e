#include "algorithms/arrays.h"

#include "runtime/allocations.h"
#include "runtime/queue.h"

#include <inttypes.h>

static ferry_status check_array(const ferry_queue *queue, const char *call, array_argument *given)
{
    if (given->is_optional && !given->start)
        given->count = 0;
    if (given->count == 0)
        return FERRY_OK;
    if (!given->start)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: %s is NULL", call, given->name);
    const location where = ferry_locate(given->start);
    const size_t room = where.bytes_left / given->element_bytes;
    if ((size_t)given->count > room && given->may_be_short)
        given->count = (ferry_index)room;
    if ((size_t)given->count > room)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s: %s needs %" PRId64 " elements, but its allocation ends after %zu",
                          call, given->name, given->count, room);
    if (!ferry_can_reach(queue->device, &where))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: %s is not memory of %s", call, given->name,
                          queue->device->name);
    return FERRY_OK;
}

static bool starts_inside(const array_argument *inner, const array_argument *outer)
{
    uintptr_t distance = (uintptr_t)inner->start - (uintptr_t)outer->start;
    return inner->count > 0 && distance < (size_t)outer->count * outer->element_bytes;
}

static ferry_status check_apart(const char *call, const array_argument *out,
                                const array_argument *other)
{
    if (out == other || (out->may_be == other && out->start == other->start) ||
        !(starts_inside(out, other) || starts_inside(other, out)))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: %s overlaps %s%s", call, out->name, other->name,
                      out->may_be == other ? " without being equal" : "");
}

ferry_status ferry_check_arrays(const ferry_queue *queue, const char *call, array_argument *arrays,
                                int count)
{
    for (int k = 0; k < count; k++)
        FERRY_TRY(check_array(queue, call, &arrays[k]));
    for (int k = 0; k < count; k++) {
        for (int other = 0; arrays[k].is_output && other < count; other++)
            FERRY_TRY(check_apart(call, &arrays[k], &arrays[other]));
    }
    return FERRY_OK;
}

ferry_status ferry_check_count(const ferry_queue *queue, const char *call, const char *name,
                               ferry_index count)
{
    if (!queue)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: the queue is NULL", call);
    if (count < 0 || count > INT64_C(1) << 45)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: %s is %" PRId64 ", not from 0 to 2^45", call,
                          name, count);
    return FERRY_OK;
}

ferry_status ferry_check_number_type(const char *call, ferry_type type)
{
    if ((unsigned)type > FERRY_F64)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s: the type %d is not one of FERRY_I32 to FERRY_F64", call, (int)type);
    return FERRY_OK;
}

ferry_status ferry_check_indices(const ferry_queue *queue, const char *call, ferry_indices indices)
{
    if (indices.count_ < 0 || indices.limit_ < 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s: the count is %" PRId64 " and the limit %" PRId64
                          ", but neither may be negative",
                          call, indices.count_, indices.limit_);
    return ferry_check_count(queue, call, "the count", indices.count_);
}

array_argument ferry_index_array(ferry_indices indices)
{
    return (array_argument){.name = "the index array",
                            .start = indices.wide_ ? (const void *)indices.wide_ : indices.narrow_,
                            .count = indices.count_,
                            .element_bytes = indices.wide_ ? sizeof(int64_t) : sizeof(int32_t)};
}

void *ferry_carve(carving *from, ferry_index count, size_t element_bytes)
{
    void *start = from->start ? from->start + from->bytes : NULL;
    from->bytes += ((size_t)count * element_bytes + FERRY_ALLOCATION_ALIGNMENT - 1) &
                   -(size_t)FERRY_ALLOCATION_ALIGNMENT;
    return start;
}

ferry_status ferry_borrow_carving(ferry_queue *queue, const char *call, carving *measured)
{
    void *buffer;
    const ferry_status status = ferry_borrow_buffer(queue, measured->bytes + 1, &buffer);
    if (status != FERRY_OK)
        return ferry_fail(status, "%s needs %zu bytes of its own: %s", call, measured->bytes,
                          ferry_error());
    *measured = (carving){buffer, 0};
    return FERRY_OK;
}
