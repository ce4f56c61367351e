/* The inside of a queue. */
#ifndef FERRY_RUNTIME_QUEUE_H
#define FERRY_RUNTIME_QUEUE_H

#include "runtime/device.h"
#include "runtime/forks.h"
#include "runtime/pool.h"
#include "runtime/workspace.h"

#include <pthread.h>

struct ferry_queue {
    fork_watch watch;
    const device_record *device;
    const ferry_backend *backend;
    void *stream;
    pthread_mutex_t lock; /* held around every use of the stream, the workspace and the graphs */
    workspace reducing;
    struct ferry_graph *graphs; /* with those that are being recorded */
    int recordings;             /* read without the lock */
    pool_user in_pool;
    pthread_mutex_t buffer_lock; /* held around launches that hand memory from one to the next */
    void *buffer;
    size_t buffer_bytes;
    struct search_space *space; /* NULL unless a search or the like is running */
    bool is_autotuning;
};

/* Refuses a NULL argument of the public function that it stands in. */
#define REQUIRE_POINTER(pointer)                                                    \
    do {                                                                            \
        if (!(pointer)) {                                                           \
            ferry_fail(FERRY_ERROR_ARGUMENT, "%s: %s is NULL", __func__, #pointer); \
            return FERRY_ERROR_ARGUMENT;                                            \
        }                                                                           \
    } while (0)

/* Device memory for an operation of several launches or copies, with one borrower at a time. Work
 * that has been queued may go on using it after its return. */
ferry_status ferry_borrow_buffer(ferry_queue *queue, size_t bytes, void **buffer);
void ferry_return_buffer(ferry_queue *queue);

/* Copies a few bytes of the device's. A graph treats them as it does a reduction's result. */
ferry_status ferry_copy_result(ferry_queue *queue, void *to, const void *from, size_t bytes);

/* Frees the buffer and the workspace of a queue that is idle. */
void ferry_release_queue_memory(ferry_queue *queue);

/* The caller holds the lock. */
ferry_status ferry_wait_locked(ferry_queue *queue);

#endif
