/* Each device keeps some freed blocks for later allocations: see "The pool" in docs/runtime.md. */
#ifndef FERRY_RUNTIME_POOL_H
#define FERRY_RUNTIME_POOL_H

#include "runtime/device.h"

/* A queue's part. */
typedef struct {
    ferry_queue *next;
    /* Its work may be using the blocks of this free and of later ones. 0 if it has no work. */
    uint64_t first_free;
    uint64_t latest_reuse; /* the highest number of a block that it took while its work used it */
    bool is_native;        /* others have its stream, and so may give it work unseen */
} pool_user;

/* Call it ahead of giving the stream work, with the queue locked. */
void ferry_note_work(ferry_queue *queue);

/* Waits for a queue that the caller has locked, and notes that for the pool. Leaves a kernel's
 * failure for a later wait. */
ferry_status ferry_drain_locked(ferry_queue *queue);

/* The same, and takes the lock itself. */
ferry_status ferry_drain(ferry_queue *queue);

/* For a queue that has its stream. The last one to leave, which must be idle, empties the pool. */
ferry_status ferry_join_pool(ferry_queue *queue);
void ferry_leave_pool(ferry_queue *queue);

/* Finds a block of `*bytes` or a few more, and stores how many. Leaves both alone if there is
 * none. All work that any queue of the device gets from now on may use it, and none waits for
 * any queue but this one. */
ferry_status ferry_take_from_pool(ferry_queue *queue, size_t *bytes, ferry_place *block);

/* Takes a block that the device's work may still be using. False if the pool will not have it. */
bool ferry_keep_in_pool(ferry_queue *queue, ferry_place block, size_t bytes);

/* Asks the backend, and empties the pools before it takes a refusal. */
ferry_status ferry_allocate_fresh(const device_record *device, ferry_space space, size_t bytes,
                                  ferry_place *place);

#endif
