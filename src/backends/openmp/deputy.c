#include "backends/openmp/deputy.h"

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
    parallel_region *region; /* NULL ends the deputy */
    const void *context;
} deputy;

static _Thread_local bool forked_among_threads, needs_deputy;

/* The threads may be those of the program's own regions. */
static void before_fork(void)
{
    forked_among_threads = !HAS_ONE_THREAD;
}

static void in_child(void)
{
    needs_deputy |= forked_among_threads;
    if (deputy.has_started)
        pthread_key_delete(deputy.dismissal);
    deputy.has_started = false;
}

AT_FORK(before_fork, NULL, in_child);

static void wait_for(sem_t *signal)
{
    while (sem_wait(signal) != 0)
        continue;
}

static void *serve(void *unused)
{
    for (wait_for(&deputy.asked); deputy.region; wait_for(&deputy.asked)) {
        deputy.region(deputy.context);
        sem_post(&deputy.done);
    }
    return unused;
}

/* A process ends with its last thread, so the deputy ends with the one that it serves. */
static void dismiss(void *unused)
{
    (void)unused;
    deputy.region = NULL;
    sem_post(&deputy.asked);
    pthread_join(deputy.thread, NULL);
    pthread_key_delete(deputy.dismissal);
    deputy.has_started = false;
}

static ferry_status start_deputy(void)
{
    sem_init(&deputy.asked, 0, 0);
    sem_init(&deputy.done, 0, 0);
    int error = pthread_key_create(&deputy.dismissal, dismiss);
    if (!error && (error = pthread_create(&deputy.thread, NULL, serve, NULL)) != 0)
        pthread_key_delete(deputy.dismissal);
    if (error)
        return ferry_fail(FERRY_ERROR_MEMORY,
                          "this forked process could not start a thread for OpenMP: %s",
                          strerror(error));
    pthread_setspecific(deputy.dismissal, &deputy);
    deputy.has_started = true;
    return FERRY_OK;
}

ferry_status ferry_run_region(parallel_region *region, const void *context)
{
    if (!needs_deputy) {
        region(context);
        return FERRY_OK;
    }
    if (!deputy.has_started)
        FERRY_TRY(start_deputy());
    deputy.region = region;
    deputy.context = context;
    sem_post(&deputy.asked);
    wait_for(&deputy.done);
    return FERRY_OK;
}
