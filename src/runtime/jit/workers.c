#include "runtime/jit/workers.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>

/* A compiler may take some hundred MiB, and recurses deeply. */
enum { MOST_THREADS = 16, STACK_BYTES = 16 << 20 };

typedef struct {
    parallel_job *job;
    void *context;
    int count, next;
    bool has_failed;
} job_list;

static void *take_jobs(void *shared)
{
    job_list *list = shared;
    for (int index; (index = __atomic_fetch_add(&list->next, 1, __ATOMIC_RELAXED)) < list->count;) {
        if (!list->job(index, list->context))
            __atomic_store_n(&list->has_failed, true, __ATOMIC_RELAXED);
    }
    return NULL;
}

static int threads_for(int count)
{
    cpu_set_t allowed;
    int most = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    most = most < MOST_THREADS ? most : MOST_THREADS;
    return count < most ? count : most;
}

/* The program's signals are for its own threads. */
static int start_helpers(job_list *list, pthread_t *helpers, int wanted)
{
    pthread_attr_t attributes;
    if (wanted < 1 || pthread_attr_init(&attributes) != 0)
        return 0;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int started = 0;
    while (started < wanted && pthread_create(&helpers[started], &attributes, take_jobs, list) == 0)
        started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

bool ferry_run_in_parallel(int count, parallel_job *job, void *context)
{
    job_list list = {.job = job, .context = context, .count = count};
    pthread_t helpers[MOST_THREADS];
    const int started = start_helpers(&list, helpers, threads_for(count) - 1);
    take_jobs(&list);
    for (int k = 0; k < started; k++)
        pthread_join(helpers[k], NULL);
    return !list.has_failed;
}
