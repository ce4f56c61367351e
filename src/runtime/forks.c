#include "runtime/forks.h"

static fork_watch watches = {&watches, &watches, NULL};
static pthread_mutex_t listing = PTHREAD_MUTEX_INITIALIZER;

static void lock_list(void)
{
    pthread_mutex_lock(&listing);
}

static void unlock_list(void)
{
    pthread_mutex_unlock(&listing);
}

static void tell_watchers(void)
{
    for (fork_watch *each = watches.next; each != &watches; each = each->next)
        each->in_child(each);
    unlock_list();
}

AT_FORK(lock_list, unlock_list, tell_watchers);

void ferry_watch_forks(fork_watch *watch, void (*in_child)(void *object))
{
    lock_list();
    *watch = (fork_watch){&watches, watches.next, in_child};
    watches.next->previous = watch;
    watches.next = watch;
    unlock_list();
}

void ferry_stop_watching_forks(fork_watch *watch)
{
    lock_list();
    watch->previous->next = watch->next;
    watch->next->previous = watch->previous;
    unlock_list();
}

bool ferry_reclaim_lock(pthread_mutex_t *lock)
{
    bool was_held = pthread_mutex_trylock(lock) != 0;
    if (was_held)
        pthread_mutex_init(lock, NULL);
    else
        pthread_mutex_unlock(lock);
    return was_held;
}
