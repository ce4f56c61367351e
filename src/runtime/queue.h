/* The inside of a queue. */
#ifndef FERRY_RUNTIME_QUEUE_H
#define FERRY_RUNTIME_QUEUE_H

#include "runtime/device.h"
#include "runtime/forks.h"

#include <pthread.h>

struct ferry_queue {
    fork_watch watch;
    const device_record *device;
    const ferry_backend *backend;
    void *stream;
    pthread_mutex_t lock;  /* held around every use of the stream and the workspace */
    ferry_place workspace; /* partial results, and results on their way to the host */
    size_t workspace_bytes;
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

/* Frees that memory and the workspace of a queue that is idle. */
void ferry_release_queue_memory(ferry_queue *queue);

/* The caller of these two holds the lock. */
ferry_status ferry_wait_locked(ferry_queue *queue);
ferry_status ferry_reserve_workspace(ferry_queue *queue, size_t bytes);

#endif
