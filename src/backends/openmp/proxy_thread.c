#include "backends/openmp/proxy_thread.h"

#include "runtime/forks.h"

#include <semaphore.h>
#include <string.h>
#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#define HAS_ONE_THREAD __libc_single_threaded
#else
#define HAS_ONE_THREAD false
#endif

/* Only the forking thread uses it. */
static struct {
    bool has_started;
    pthread_t thread;
    pthread_key_t dismissal;
    sem_t asked, done;
    parallel_region *region; /* NULL ends the proxy */
    const void *context;
} proxy;

static _Thread_local bool forked_among_threads, needs_proxy;

/* The threads may be those of the program's own regions. */
static void before_fork(void)
{
    forked_among_threads = !HAS_ONE_THREAD;
}

static void in_child(void)
{
    needs_proxy |= forked_among_threads;
    if (proxy.has_started)
        pthread_key_delete(proxy.dismissal);
    proxy.has_started = false;
}

AT_FORK(before_fork, NULL, in_child);

static void wait_for(sem_t *signal)
{
    while (sem_wait(signal) != 0)
        continue;
}

static void *serve(void *unused)
{
    for (wait_for(&proxy.asked); proxy.region; wait_for(&proxy.asked)) {
        proxy.region(proxy.context);
        sem_post(&proxy.done);
    }
    return unused;
}

/* A process ends with its last thread, so the proxy ends with the one that it serves. */
static void dismiss(void *unused)
{
    (void)unused;
    proxy.region = NULL;
    sem_post(&proxy.asked);
    pthread_join(proxy.thread, NULL);
    pthread_key_delete(proxy.dismissal);
    proxy.has_started = false;
}

static ferry_status start_proxy(void)
{
    sem_init(&proxy.asked, 0, 0);
    sem_init(&proxy.done, 0, 0);
    int error = pthread_key_create(&proxy.dismissal, dismiss);
    if (!error && (error = pthread_create(&proxy.thread, NULL, serve, NULL)) != 0)
        pthread_key_delete(proxy.dismissal);
    if (error)
        return ferry_fail(FERRY_ERROR_MEMORY,
                          "this forked process could not start a thread for OpenMP: %s",
                          strerror(error));
    pthread_setspecific(proxy.dismissal, &proxy);
    proxy.has_started = true;
    return FERRY_OK;
}

ferry_status ferry_run_region(parallel_region *region, const void *context)
{
    if (!needs_proxy) {
        region(context);
        return FERRY_OK;
    }
    if (!proxy.has_started)
        FERRY_TRY(start_proxy());
    proxy.region = region;
    proxy.context = context;
    sem_post(&proxy.asked);
    wait_for(&proxy.done);
    return FERRY_OK;
}
