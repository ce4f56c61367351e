/* A forked child has only the thread that forked. Locks that others held stay locked, and drivers
 * have lost their threads. Handlers in the child put that right, so that no call tests for it.
 *
 * The parent does not wait for a lock that is held around a driver, since drivers fork too. */
#ifndef FERRY_RUNTIME_FORKS_H
#define FERRY_RUNTIME_FORKS_H

#include "runtime/backend.h"

#include <pthread.h>

/* At file scope, once in a file: pthread_atfork, ahead of the program's own constructors. */
#define AT_FORK(before, in_parent, in_child)                         \
    __attribute__((constructor(101))) static void handle_forks(void) \
    {                                                                \
        pthread_atfork(before, in_parent, in_child);                 \
    }                                                                \
    struct ferry_defined_

#define IN_FORKED_CHILD(handler) AT_FORK(NULL, NULL, handler)

/* For such a handler. Leaves the lock free, and says whether a thread of the parent held it. */
bool ferry_reclaim_lock(pthread_mutex_t *lock);

/* The first member of an object that has locks of its own. */
typedef struct fork_watch {
    struct fork_watch *previous, *next;
    void (*in_child)(void *object);
} fork_watch;

void ferry_watch_forks(fork_watch *watch, void (*in_child)(void *object));
void ferry_stop_watching_forks(fork_watch *watch);

/* Makes the table fail every call that has a status, and do nothing in the others. */
void ferry_disable_table(ferry_backend *table);
bool ferry_is_disabled(const ferry_backend *table);

#endif
