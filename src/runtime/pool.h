/* Each device keeps some freed blocks for later allocations: see "The pool" in docs/runtime.md. */
#ifndef FERRY_RUNTIME_POOL_H
#define FERRY_RUNTIME_POOL_H

#include "runtime/device.h"

/* A queue's part. Its waits are numbered from 1, to tell whether earlier work is known to be done
 * without asking the driver. */
typedef struct {
    ferry_queue *next;
    uint64_t waits_begun, latest_wait_ended;
    uint64_t wait_after_reuse; /* the first to follow the reuse of a block that was still busy */
} pool_user;

static inline uint64_t ferry_begin_wait(pool_user *user)
{
    return __atomic_add_fetch(&user->waits_begun, 1, __ATOMIC_ACQ_REL);
}

static inline void ferry_end_wait(pool_user *user, uint64_t number)
{
    __atomic_store_n(&user->latest_wait_ended, number, __ATOMIC_RELEASE);
}

/* For a queue that has its stream. The last one to leave, which must be idle, empties the pool. */
ferry_status ferry_join_pool(ferry_queue *queue);
void ferry_leave_pool(ferry_queue *queue);

/* Finds a block of `*bytes` or a few more, and stores how many. Leaves both alone if there is
 * none. All work that any queue of the device gets from now on may use it. */
ferry_status ferry_take_from_pool(ferry_queue *queue, size_t *bytes, ferry_place *block);

/* Takes a block that the queue's work may still be using. False if the pool will not have it. */
bool ferry_keep_in_pool(ferry_queue *queue, ferry_place block, size_t bytes);

/* Asks the backend, and empties the pools before it takes a refusal. */
ferry_status ferry_allocate_fresh(const device_record *device, ferry_space space, size_t bytes,
                                  ferry_place *place);

#endif
