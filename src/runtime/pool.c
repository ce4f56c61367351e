#include "runtime/pool.h"

#include "runtime/allocations.h"
#include "runtime/pool_limits.h"
#include "runtime/queue.h"

#include <string.h>

enum { MOST_IDLE_BLOCKS = 256, SLACK_BYTES = 256 };

/* malloc is as quick for anything smaller. */
enum { SMALLEST_HOST_BLOCK_BYTES = 64 << 10 };

typedef struct {
    ferry_place place;
    size_t bytes;
    uint64_t number; /* among the pool's frees, or 0 if no work can be using it */
} idle_block;

/* A thread may hold a queue's lock as it takes this one, but never the other way round. */
typedef struct {
    pthread_mutex_t lock;
    const device_record *device;
    ferry_queue *queues;
    size_t limit, idle_bytes;
    idle_block *blocks; /* the oldest first; NULL while the pool is bypassed */
    int count;
    uint64_t frees;        /* so far; read without the lock */
    uint64_t latest_reuse; /* the highest number of a block that was handed out while busy */
    void *event;           /* the backend's, once queues have had to be ordered */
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

static ferry_status drain(const ferry_backend *backend, ferry_queue *queue)
{
    const uint64_t frees = __atomic_load_n(&pools[queue->device->index].frees, __ATOMIC_ACQUIRE);
    FERRY_TRY(backend->wait(queue->stream));
    __atomic_store_n(&queue->in_pool.frees_awaited, frees, __ATOMIC_RELEASE);
    return FERRY_OK;
}

ferry_status ferry_drain_locked(ferry_queue *queue)
{
    return drain(queue->backend, queue);
}

/* Whether the queue may still have work from before the free of that number. */
static bool is_behind(const ferry_queue *queue, uint64_t number)
{
    return __atomic_load_n(&queue->in_pool.frees_awaited, __ATOMIC_ACQUIRE) < number;
}

/* Any queue may have used a block, whichever freed it. */
static bool is_busy(const pool *of, uint64_t number)
{
    const ferry_queue *each = of->queues;
    while (each && !is_behind(each, number))
        each = each->in_pool.next;
    return each;
}

static ferry_status await_queues(const pool *of, uint64_t number)
{
    for (ferry_queue *each = of->queues; each; each = each->in_pool.next) {
        if (is_behind(each, number))
            FERRY_TRY(drain(of->device->backend, each));
    }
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
    await_queues(of, oldest.number);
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

/* Makes `later` wait for the work that other queues may have from before the free of that number.
 */
static ferry_status follow_others(pool *of, const ferry_queue *later, uint64_t number)
{
    const ferry_backend *backend = of->device->backend;
    for (const ferry_queue *each = of->queues; each; each = each->in_pool.next) {
        if (each == later || !is_behind(each, number))
            continue;
        void *event = of->event;
        if (!event)
            FERRY_TRY(backend->create_event(of->device->found.state, &event));
        of->event = event;
        FERRY_TRY(backend->record_event(each->stream, event));
        FERRY_TRY(backend->queue_after(later->stream, event));
    }
    return FERRY_OK;
}

/* New memory may go to any queue at once, so all of them must follow the block's last use. */
static ferry_status prepare_reuse(pool *of, uint64_t number)
{
    enum { MOST_QUEUES_TO_ORDER = 4 }; /* each pair costs two calls of the driver */
    int queues = 0;
    for (const ferry_queue *each = of->queues; each; each = each->in_pool.next)
        queues++;
    if (ferry_has_mpi() || queues > MOST_QUEUES_TO_ORDER)
        return await_queues(of, number);
    for (const ferry_queue *each = of->queues; each; each = each->in_pool.next)
        FERRY_TRY(follow_others(of, each, number));
    of->latest_reuse = number > of->latest_reuse ? number : of->latest_reuse;
    return FERRY_OK;
}

static ferry_status admit(pool *of, ferry_queue *queue)
{
    if (!of->queues) {
        of->device = queue->device;
        FERRY_TRY(ferry_find_pool_limit(of->device, &of->limit));
        if (of->limit && !(of->blocks = malloc(MOST_IDLE_BLOCKS * sizeof *of->blocks)))
            return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a queue");
    }
    FERRY_TRY(follow_others(of, queue, of->latest_reuse));
    queue->in_pool = (pool_user){of->queues, of->frees};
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

/* The latest that fits, which is likeliest to be in a cache; or -1. With several queues, one that
 * needs no ordering is better. */
static int find_block(const pool *of, size_t bytes)
{
    int found = -1;
    for (int place = of->count - 1; place >= 0; place--) {
        const idle_block *each = &of->blocks[place];
        if (each->bytes < bytes || each->bytes - bytes > bytes / 8 + SLACK_BYTES)
            continue;
        if (!of->queues->in_pool.next || !is_busy(of, each->number))
            return place;
        found = found < 0 ? place : found;
    }
    return found;
}

ferry_status ferry_take_from_pool(ferry_queue *queue, size_t *bytes, ferry_place *block)
{
    if (is_too_small(queue, *bytes))
        return FERRY_OK;
    pool *of = lock_pool(queue->device);
    const int place = find_block(of, *bytes);
    const ferry_status status = place >= 0 ? prepare_reuse(of, of->blocks[place].number) : FERRY_OK;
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
        of->blocks[of->count++] = (idle_block){block, bytes, number};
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
