/* Copies and fills of views. Where no one device reaches both sides, each side's device packs or
 * unpacks its own, and the packed bytes cross in one copy. */
#include "runtime/allocations.h"
#include "runtime/graphs/recording.h"
#include "runtime/overlap.h"
#include "runtime/rehearsal.h"
#include "runtime/view_kernels.h"

#include <ferry/view.h>

enum { MAX_AXES = FERRY_MAX_VIEW_RANK + 1, MAX_FILL_BYTES = 128 };

/* Strides in bytes. */
typedef struct {
    char *data;
    ferry_index stride[MAX_AXES];
} side;

/* The last axis runs over the bytes that are contiguous on both sides. The others are in the
 * destination's order, with those of extent 1 left out. */
typedef struct {
    int rank;
    ferry_index extent[MAX_AXES];
    side to, from;
} transfer;

static void add_axis(transfer *t, ferry_index extent, ferry_index to, ferry_index from)
{
    int last = t->rank - 1;
    if (last >= 0 && t->to.stride[last] == extent * to && t->from.stride[last] == extent * from)
        extent *= t->extent[last];
    else
        last = t->rank++;
    t->extent[last] = extent;
    t->to.stride[last] = to;
    t->from.stride[last] = from;
}

static transfer plan_transfer(ferry_any_view_ to, ferry_any_view_ from)
{
    transfer t = {.to.data = (char *)to.data, .from.data = (char *)from.data};
    for (;;) {
        int slowest = -1;
        for (int d = 0; d < to.rank; d++) {
            if (to.extent[d] > 1 && (slowest < 0 || to.stride[d] > to.stride[slowest]))
                slowest = d;
        }
        if (slowest < 0)
            break;
        add_axis(&t, to.extent[slowest], to.stride[slowest] * to.element_bytes,
                 from.stride[slowest] * to.element_bytes);
        to.extent[slowest] = 1;
    }
    add_axis(&t, to.element_bytes, 1, 1);
    return t;
}

static size_t bytes_of(const transfer *t)
{
    size_t bytes = 1;
    for (int d = 0; d < t->rank; d++)
        bytes *= (size_t)t->extent[d];
    return bytes;
}

static side packed_side(const transfer *t, void *data)
{
    side packed = {.data = data};
    ferry_index stride = 1;
    for (int d = t->rank - 1; d >= 0; stride *= t->extent[d--])
        packed.stride[d] = stride;
    return packed;
}

static bool is_packed(const transfer *t, const side *which)
{
    side packed = packed_side(t, NULL);
    for (int d = 0; d < t->rank; d++) {
        if (which->stride[d] != packed.stride[d])
            return false;
    }
    return true;
}

static strided_bytes bytes_on(const transfer *t, const side *which)
{
    return (strided_bytes){which->data, t->extent[t->rank - 1], t->rank - 1, t->extent,
                           which->stride};
}

/* A search that takes longer than a second copy would is not worth finishing. */
static bool sides_may_overlap(const transfer *t)
{
    enum { FREE_STEPS = 256, BYTES_PER_STEP = 4096 };
    return ferry_share_bytes(bytes_on(t, &t->to), bytes_on(t, &t->from),
                             FREE_STEPS + (ferry_index)(bytes_of(t) / BYTES_PER_STEP));
}

static ferry_index widest_word(const transfer *t)
{
    uint64_t bits =
        (uintptr_t)t->to.data | (uintptr_t)t->from.data | (uint64_t)t->extent[t->rank - 1];
    for (int d = 0; d + 1 < t->rank; d++)
        bits |= (uint64_t)(t->to.stride[d] | t->from.stride[d]);
    return bits % 8 == 0 ? 8 : bits % 4 == 0 ? 4 : 1;
}

/* Launches for axes `first` and up, looping over those that a box has no room for. */
static ferry_status launch_copy(ferry_queue *queue, const transfer *t, int first, ferry_index word,
                                char *to, const char *from)
{
    int last = t->rank - 1;
    int end = t->extent[last] == word ? last : t->rank;
    if (end - first > BOX_AXES) {
        for (ferry_index i = 0; i < t->extent[first]; i++)
            FERRY_TRY(launch_copy(queue, t, first + 1, word, to + i * t->to.stride[first],
                                  from + i * t->from.stride[first]));
        return FERRY_OK;
    }
    ferry_index n[BOX_AXES] = {1, 1, 1, 1, 1};
    box_strides strides = {{0}, {0}};
    for (int d = first, k = BOX_AXES - (end - first); d < end; d++, k++) {
        n[k] = d == last ? t->extent[d] / word : t->extent[d];
        strides.to[k] = d == last ? 1 : t->to.stride[d] / word;
        strides.from[k] = d == last ? 1 : t->from.stride[d] / word;
    }
    ferry_shape box = ferry_with_label(ferry_range(n[0], n[1], n[2], n[3], n[4]), "(view copy)");
    if (word == 8)
        return ferry_copy_box_64(queue, box, (void *)to, (const void *)from, strides);
    if (word == 4)
        return ferry_copy_box_32(queue, box, (void *)to, (const void *)from, strides);
    return ferry_copy_box_8(queue, box, (void *)to, (const void *)from, strides);
}

static ferry_status copy_by_kernel(ferry_queue *queue, transfer t, side to, side from)
{
    t.to = to;
    t.from = from;
    return launch_copy(queue, &t, 0, widest_word(&t), to.data, from.data);
}

static ferry_status locate_view(const char *role, ferry_any_view_ view, location *where)
{
    ferry_index last = 0;
    for (int d = 0; d < view.rank; d++)
        last += (view.extent[d] - 1) * view.stride[d];
    return ferry_locate_span(role, view.data, (size_t)((last + 1) * view.element_bytes), where);
}

static ferry_status locate_destination(ferry_any_view_ view, location *where)
{
    for (int d = 0; d < view.rank; d++) {
        if (view.extent[d] > 1 && view.stride[d] == 0)
            return FERRY_REFUSE_("axis %d of the destination has stride 0, so its elements overlap",
                                 d);
    }
    return locate_view("destination view", view, where);
}

/* A queue whose kernels reach the memory: the caller's, or a new one once the caller's is idle. */
static ferry_status open_worker(ferry_queue *queue, const location *where, ferry_queue **worker)
{
    *worker = queue;
    if (ferry_can_reach(queue->device, where))
        return FERRY_OK;
    FERRY_TRY(ferry_refuse_stand_in(queue, "work on views that the device cannot reach"));
    FERRY_TRY(ferry_wait(queue));
    return ferry_open(ferry_is_private(where) ? where->owner->name : "openmp", worker);
}

static ferry_status close_worker(ferry_queue *queue, ferry_queue *worker, bool may_stay_queued,
                                 ferry_status status)
{
    ferry_status ended = worker != queue   ? ferry_close(worker)
                         : may_stay_queued ? FERRY_OK
                                           : ferry_wait(queue);
    return status ? status : ended;
}

/* `packed` holds the bytes, on the reader's device. */
static ferry_status deliver(ferry_queue *writer, ferry_queue *reader, const transfer *t,
                            const void *packed)
{
    ferry_queue *crossing = ferry_queue_device(writer)->uses_host_memory ? reader : writer;
    if (is_packed(t, &t->to))
        return ferry_copy(crossing, t->to.data, packed, bytes_of(t));
    void *arrived;
    FERRY_TRY(ferry_borrow_buffer(writer, bytes_of(t), &arrived));
    ferry_status status = ferry_copy(crossing, arrived, packed, bytes_of(t));
    if (status == FERRY_OK)
        status = copy_by_kernel(writer, *t, t->to, packed_side(t, arrived));
    ferry_return_buffer(writer);
    return status;
}

/* Reads all of the source before it writes any of the destination. */
static ferry_status copy_through_buffer(ferry_queue *worker, const transfer *t)
{
    void *packed;
    FERRY_TRY(ferry_borrow_buffer(worker, bytes_of(t), &packed));
    ferry_status status = copy_by_kernel(worker, *t, packed_side(t, packed), t->from);
    if (status == FERRY_OK)
        status = copy_by_kernel(worker, *t, t->to, packed_side(t, packed));
    ferry_return_buffer(worker);
    return status;
}

static ferry_status copy_between(ferry_queue *writer, ferry_queue *reader, const transfer *t)
{
    if (writer->device == reader->device)
        return copy_by_kernel(writer, *t, t->to, t->from);
    if (is_packed(t, &t->from))
        return deliver(writer, reader, t, t->from.data);
    void *packed;
    FERRY_TRY(ferry_borrow_buffer(reader, bytes_of(t), &packed));
    ferry_status status = copy_by_kernel(reader, *t, packed_side(t, packed), t->from);
    if (status == FERRY_OK)
        status = ferry_wait(reader);
    if (status == FERRY_OK)
        status = deliver(writer, reader, t, packed);
    ferry_return_buffer(reader);
    return status;
}

ferry_status ferry_copy_view_(ferry_queue *queue, ferry_any_view_ to, ferry_any_view_ from)
{
    REQUIRE_POINTER(queue);
    FERRY_TRY(ferry_require_same_extents_(to, from));
    if (ferry_size_of_(to) == 0)
        return FERRY_OK;
    location target, source;
    FERRY_TRY(locate_destination(to, &target));
    FERRY_TRY(locate_view("source view", from, &source));
    transfer t = plan_transfer(to, from);
    if (ferry_overlaps_itself(bytes_on(&t, &t.to)))
        return FERRY_REFUSE_("the destination's strides make its elements overlap");
    const bool queued =
        ferry_is_on_device(queue->device, &target) && ferry_is_on_device(queue->device, &source);
    if (!queued)
        FERRY_TRY(ferry_refuse_recording(queue, "a copy to or from the host or another device"));
    if (ferry_is_same_view_(to, from))
        return ferry_is_on_device(queue->device, &target) ? FERRY_OK : ferry_wait(queue);
    bool overlaps = sides_may_overlap(&t);
    if (t.rank == 1 && !overlaps)
        return ferry_copy(queue, t.to.data, t.from.data, bytes_of(&t));

    ferry_queue *writer, *reader;
    FERRY_TRY(open_worker(queue, &target, &writer));
    if (overlaps)
        return close_worker(queue, writer, queued, copy_through_buffer(writer, &t));
    ferry_status status = open_worker(queue, &source, &reader);
    if (status == FERRY_OK)
        status = close_worker(queue, reader, true, copy_between(writer, reader, &t));
    return close_worker(queue, writer, queued, status);
}

/* A fill is a copy from one element, with strides of 0. */
static ferry_status fill_on(ferry_queue *worker, ferry_any_view_ view, const void *value)
{
    size_t bytes = (size_t)view.element_bytes;
    if (bytes <= MAX_FILL_BYTES && ferry_is_contiguous_(view))
        return ferry_fill(worker, (void *)view.data, ferry_size_of_(view), value, bytes);
    void *element;
    FERRY_TRY(ferry_borrow_buffer(worker, bytes, &element));
    transfer t = plan_transfer(view, (ferry_any_view_){.data = element});
    /* In pieces, since a graph can hold fills but no copy from the host. */
    ferry_status status = FERRY_OK;
    for (size_t done = 0; status == FERRY_OK && done < bytes; done += MAX_FILL_BYTES)
        status = ferry_fill(worker, (char *)element + done, 1, (const char *)value + done,
                            bytes - done < MAX_FILL_BYTES ? bytes - done : MAX_FILL_BYTES);
    if (status == FERRY_OK)
        status = copy_by_kernel(worker, t, t.to, t.from);
    ferry_return_buffer(worker);
    return status;
}

ferry_status ferry_fill_view_(ferry_queue *queue, ferry_any_view_ view, const void *value)
{
    REQUIRE_POINTER(queue);
    if (ferry_size_of_(view) == 0)
        return FERRY_OK;
    location target;
    ferry_queue *worker;
    FERRY_TRY(locate_destination(view, &target));
    const bool queued = ferry_is_on_device(queue->device, &target);
    if (!queued)
        FERRY_TRY(ferry_refuse_recording(queue, "a fill of the host's or another device's view"));
    FERRY_TRY(open_worker(queue, &target, &worker));
    return close_worker(queue, worker, queued, fill_on(worker, view, value));
}
