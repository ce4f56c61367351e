#include "runtime/pool.h"

#include "runtime/allocations.h"
#include "runtime/pool_limits.h"
#include "runtime/rehearsal.h"

#include <string.h>

enum { MOST_IDLE_BLOCKS = 256, SLACK_BYTES = 256 };

/* malloc is as quick for anything smaller. */
enum { SMALLEST_HOST_BLOCK_BYTES = 64 << 10 };

typedef struct {
    ferry_place place;
    size_t bytes;
    ferry_queue *freer; /* NULL once it has closed */
    uint64_t number;    /* among the pool's frees, or 0 if no work can be using it */
} idle_block;

/* A thread may hold a queue's lock as it takes this one, but never the other way round. */
typedef struct {
    pthread_mutex_t lock;
    const device_record *device;
    ferry_queue *queues;
    size_t limit, idle_bytes;
    idle_block *blocks; /* the oldest first; NULL while the pool is bypassed */
    int count;
    uint64_t frees; /* so far; read without the lock */
    void *event;    /* the backend's, once queues have had to be ordered */
} pool;

__extension__ static pool pools[MAX_DEVICES_IN_ALL] = {
    [0 ... MAX_DEVICES_IN_ALL - 1] = {.lock = PTHREAD_MUTEX_INITIALIZER}};

/* A driver's blocks are lost with the driver. */
static void abandon_pools(void)
{
    for (pool *each = pools; each < pools + MAX_DEVICES_IN_ALL; each++) {
        const bool was_busy = ferry_reclaim_lock(&each->lock);
        if (was_busy || (each->device && !each->device->found.traits.uses_host_memory))
            *each = (pool){.lock = PTHREAD_MUTEX_INITIALIZER};
    }
}

IN_FORKED_CHILD(abandon_pools);

static pool *lock_pool(const device_record *device)
{
    pthread_mutex_lock(&pools[device->index].lock);
    return &pools[device->index];
}

static uint64_t next_free(const ferry_queue *queue)
{
    return __atomic_load_n(&pools[queue->device->index].frees, __ATOMIC_ACQUIRE) + 1;
}

static uint64_t first_free(const ferry_queue *queue)
{
    return __atomic_load_n(&queue->in_pool.first_free, __ATOMIC_ACQUIRE);
}

void ferry_note_work(ferry_queue *queue)
{
    if (first_free(queue) == 0)
        __atomic_store_n(&queue->in_pool.first_free, next_free(queue), __ATOMIC_RELEASE);
}

ferry_status ferry_drain_locked(ferry_queue *queue)
{
    const uint64_t afterwards = queue->in_pool.is_native ? next_free(queue) : 0;
    FERRY_TRY(queue->backend->wait(queue->stream));
    __atomic_store_n(&queue->in_pool.first_free, afterwards, __ATOMIC_RELEASE);
    return FERRY_OK;
}

ferry_status ferry_drain(ferry_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    const ferry_status status = ferry_drain_locked(queue);
    pthread_mutex_unlock(&queue->lock);
    return status;
}

/* Whether the queue may still have work from before the free of that number. */
static bool is_behind(const ferry_queue *queue, uint64_t number)
{
    const uint64_t first = first_free(queue);
    return first != 0 && first <= number;
}

/* Without the queue's lock, so other threads may be giving it more work. */
static ferry_status catch_up(ferry_queue *queue, uint64_t number)
{
    uint64_t before = first_free(queue);
    if (before == 0 || before > number)
        return FERRY_OK;
    const uint64_t afterwards = next_free(queue);
    FERRY_TRY(queue->device->backend->wait(queue->stream));
    __atomic_compare_exchange_n(&queue->in_pool.first_free, &before, afterwards, false,
                                __ATOMIC_RELEASE, __ATOMIC_RELAXED);
    return FERRY_OK;
}

static idle_block take_out(pool *of, int place)
{
    const idle_block taken = of->blocks[place];
    memmove(of->blocks + place, of->blocks + place + 1,
            (size_t)(--of->count - place) * sizeof taken);
    of->idle_bytes -= taken.bytes;
    return taken;
}

/* A wait that fails has lost the device's work, and the program learns so at its own next wait. */
static void release_oldest(pool *of)
{
    const idle_block oldest = take_out(of, 0);
    if (oldest.freer)
        catch_up(oldest.freer, oldest.number);
    of->device->backend->release(of->device->found.state, FERRY_DEVICE_MEMORY, &oldest.place,
                                 oldest.bytes);
}

/* False if it held nothing. */
static bool trim(pool *of)
{
    pthread_mutex_lock(&of->lock);
    const bool held_any = of->count > 0;
    while (of->count > 0)
        release_oldest(of);
    pthread_mutex_unlock(&of->lock);
    return held_any;
}

/* Makes `later`, or if that is NULL every other queue, wait for the work that `earlier` has now. */
static ferry_status order_queues(pool *of, const ferry_queue *earlier, const ferry_queue *later)
{
    const ferry_backend *backend = of->device->backend;
    void *event = of->event;
    if (!event)
        FERRY_TRY(backend->create_event(of->device->found.state, &event));
    of->event = event;
    FERRY_TRY(backend->record_event(earlier->stream, event));
    if (later)
        return backend->queue_after(later->stream, event);
    for (const ferry_queue *each = of->queues; each; each = each->in_pool.next) {
        if (each != earlier)
            FERRY_TRY(backend->queue_after(each->stream, event));
    }
    return FERRY_OK;
}

/* New memory may go to any queue at once, so all of them must follow the block's last use. */
static ferry_status prepare_reuse(pool *of, ferry_queue *queue, uint64_t number)
{
    if (!is_behind(queue, number))
        return FERRY_OK;
    if (ferry_has_mpi())
        return catch_up(queue, number);
    if (number > queue->in_pool.latest_reuse)
        queue->in_pool.latest_reuse = number;
    return of->queues->in_pool.next ? order_queues(of, queue, NULL) : FERRY_OK;
}

static ferry_status admit(pool *of, ferry_queue *queue)
{
    if (!of->queues) {
        of->device = queue->device;
        FERRY_TRY(ferry_find_pool_limit(of->device, &of->limit));
        if (of->limit && !(of->blocks = malloc(MOST_IDLE_BLOCKS * sizeof *of->blocks)))
            return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a queue");
    }
    for (const ferry_queue *other = of->queues; other; other = other->in_pool.next) {
        if (is_behind(other, other->in_pool.latest_reuse))
            FERRY_TRY(order_queues(of, other, queue));
    }
    queue->in_pool.next = of->queues;
    of->queues = queue;
    return FERRY_OK;
}

ferry_status ferry_join_pool(ferry_queue *queue)
{
    pool *of = lock_pool(queue->device);
    const ferry_status status = admit(of, queue);
    pthread_mutex_unlock(&of->lock);
    return status;
}

void ferry_leave_pool(ferry_queue *queue)
{
    pool *of = lock_pool(queue->device);
    for (int place = 0; place < of->count; place++) {
        if (of->blocks[place].freer == queue)
            of->blocks[place].freer = NULL;
    }
    ferry_queue **link = &of->queues;
    while (*link && *link != queue)
        link = &(*link)->in_pool.next;
    if (*link)
        *link = queue->in_pool.next;
    if (!of->queues) {
        while (of->count > 0)
            release_oldest(of);
        if (of->event)
            of->device->backend->destroy_event(of->event);
        free(of->blocks);
        of->blocks = of->event = NULL;
    }
    pthread_mutex_unlock(&of->lock);
}

static bool is_too_small(const ferry_queue *queue, size_t bytes)
{
    return queue->device->found.traits.uses_host_memory && bytes < SMALLEST_HOST_BLOCK_BYTES;
}

/* Any queue may have used a block, whichever freed it. */
static bool is_busy_elsewhere(const pool *of, const ferry_queue *queue, uint64_t number)
{
    const ferry_queue *each = of->queues;
    while (each && (each == queue || !is_behind(each, number)))
        each = each->in_pool.next;
    return each;
}

/* The latest that serves, which is likeliest to be in a cache; or -1. */
static int find_block(const pool *of, const ferry_queue *queue, size_t bytes)
{
    int place = of->count - 1;
    for (; place >= 0; place--) {
        const idle_block *each = &of->blocks[place];
        if (each->bytes >= bytes && each->bytes - bytes <= bytes / 8 + SLACK_BYTES &&
            !is_busy_elsewhere(of, queue, each->number))
            break;
    }
    return place;
}

ferry_status ferry_take_from_pool(ferry_queue *queue, size_t *bytes, ferry_place *block)
{
    if (is_too_small(queue, *bytes))
        return FERRY_OK;
    pool *of = lock_pool(queue->device);
    const int place = find_block(of, queue, *bytes);
    const ferry_status status =
        place >= 0 ? prepare_reuse(of, queue, of->blocks[place].number) : FERRY_OK;
    if (place >= 0 && status == FERRY_OK) {
        const idle_block taken = take_out(of, place);
        *bytes = taken.bytes;
        *block = taken.place;
    }
    pthread_mutex_unlock(&of->lock);
    return status;
}

bool ferry_keep_in_pool(ferry_queue *queue, ferry_place block, size_t bytes)
{
    if (is_too_small(queue, bytes))
        return false;
    pool *of = lock_pool(queue->device);
    const bool fits = of->blocks && bytes <= of->limit;
    if (fits) {
        while (of->count == MOST_IDLE_BLOCKS || of->idle_bytes + bytes > of->limit)
            release_oldest(of);
        const bool may_be_busy = queue->device->abilities.pool == POOL_IN_QUEUE_ORDER;
        const uint64_t number =
            may_be_busy ? __atomic_add_fetch(&of->frees, 1, __ATOMIC_ACQ_REL) : 0;
        of->blocks[of->count++] =
            (idle_block){block, bytes, ferry_is_stand_in(queue) ? NULL : queue, number};
        of->idle_bytes += bytes;
    }
    pthread_mutex_unlock(&of->lock);
    return fits;
}

/* Hosts and some drivers never refuse, and kill the process later. So idle blocks go ahead of an
 * allocation that they might crowd, or that is larger than all of them could be. */
static bool is_in_the_way(const device_record *device, size_t bytes)
{
    pool *of = lock_pool(device);
    const size_t idle_bytes = of->idle_bytes, limit = of->limit;
    pthread_mutex_unlock(&of->lock);
    return idle_bytes > 0 && (bytes > limit || ferry_allocated_bytes(device) + idle_bytes + bytes >
                                                   device->found.traits.memory_bytes);
}

ferry_status ferry_allocate_fresh(const device_record *device, ferry_space space, size_t bytes,
                                  ferry_place *place)
{
    if (space == FERRY_DEVICE_MEMORY && is_in_the_way(device, bytes))
        trim(&pools[device->index]);
    const ferry_status status = device->backend->allocate(device->found.state, space, bytes, place);
    /* All of them, since two backends may share one memory. */
    bool gave_back = false;
    for (int k = 0; status == FERRY_ERROR_MEMORY && k < MAX_DEVICES_IN_ALL; k++)
        gave_back |= trim(&pools[k]);
    return gave_back ? device->backend->allocate(device->found.state, space, bytes, place) : status;
}

ferry_status ferry_trim_pool(ferry_queue *queue)
{
    REQUIRE_POINTER(queue);
    trim(&pools[queue->device->index]);
    return FERRY_OK;
}
