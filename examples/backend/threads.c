/* A backend that runs kernels on POSIX threads. Each queue has a crew, in which worker w runs
 * blocks w, w + size, and so on. Work is done when a call returns, so it needs no wait or events.
 */
#include <ferry/plugin.h>

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

extern const ferry_backend ferry_threads_backend;

typedef struct {
    struct crew *crew;
    pthread_t thread;
    void *scratch;
    const ferry_launch *launch; /* NULL while it is idle */
} worker;

typedef struct crew {
    pthread_mutex_t lock; /* guards `busy`, `closing` and each worker's `launch` */
    pthread_cond_t has_work, is_idle;
    int size, busy;
    bool closing;
    ferry_failure failure;
    worker workers[];
} crew;

static ferry_status probe(void)
{
    static ferry_backend_device host = {.traits.driver = "POSIX threads", .state = &host.traits};
    FERRY_TRY(ferry_describe_host(&host.traits));
    return ferry_add_device(&ferry_threads_backend, &host);
}

static void *serve(void *argument)
{
    worker *self = argument;
    crew *all = self->crew;
    pthread_mutex_lock(&all->lock);
    while (!all->closing) {
        const ferry_launch *launch = self->launch;
        if (!launch) {
            pthread_cond_wait(&all->has_work, &all->lock);
            continue;
        }
        pthread_mutex_unlock(&all->lock);
        for (ferry_index block = self - all->workers; block < launch->blocks; block += all->size)
            ferry_run_block(launch, block, self->scratch, &all->failure);
        pthread_mutex_lock(&all->lock);
        self->launch = NULL;
        if (--all->busy == 0)
            pthread_cond_signal(&all->is_idle);
    }
    pthread_mutex_unlock(&all->lock);
    return NULL;
}

static ferry_status launch_kernel(void *stream, const ferry_launch *launch)
{
    crew *all = stream;
    pthread_mutex_lock(&all->lock);
    for (; all->busy < all->size && all->busy < launch->blocks; all->busy++)
        all->workers[all->busy].launch = launch;
    pthread_cond_broadcast(&all->has_work);
    while (all->busy > 0)
        pthread_cond_wait(&all->is_idle, &all->lock);
    pthread_mutex_unlock(&all->lock);
    return FERRY_OK;
}

static ferry_status take_failure(void *stream, ferry_failure *failure)
{
    crew *all = stream;
    *failure = all->failure;
    memset(&all->failure, 0, sizeof all->failure);
    return FERRY_OK;
}

static void close_stream(void *stream)
{
    crew *all = stream;
    pthread_mutex_lock(&all->lock);
    all->closing = true;
    pthread_cond_broadcast(&all->has_work);
    pthread_mutex_unlock(&all->lock);
    for (int w = 0; w < all->size; w++) {
        pthread_join(all->workers[w].thread, NULL);
        free(all->workers[w].scratch);
    }
    pthread_cond_destroy(&all->is_idle);
    pthread_cond_destroy(&all->has_work);
    pthread_mutex_destroy(&all->lock);
    free(all);
}

static ferry_status open_stream(void *device, void *const *native, void **stream)
{
    (void)native;
    const ferry_device *traits = device;
    crew *all = calloc(1, sizeof *all + (size_t)traits->compute_units * sizeof(worker));
    if (!all)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a queue");
    pthread_mutex_init(&all->lock, NULL);
    pthread_cond_init(&all->has_work, NULL);
    pthread_cond_init(&all->is_idle, NULL);
    for (; all->size < traits->compute_units; all->size++) {
        worker *hired = &all->workers[all->size];
        hired->crew = all;
        /* Only the pages that kernels touch take memory. */
        int error =
            posix_memalign(&hired->scratch, FERRY_ALLOCATION_ALIGNMENT, traits->max_scratch_bytes);
        if (error || (error = pthread_create(&hired->thread, NULL, serve, hired))) {
            free(hired->scratch);
            close_stream(all);
            return ferry_fail(FERRY_ERROR_DEVICE, "a worker did not start: %s", strerror(error));
        }
    }
    *stream = all;
    return FERRY_OK;
}

static ferry_status allocate(void *device, ferry_space space, size_t bytes, ferry_place *place)
{
    (void)device, (void)space;
    *place = (ferry_place){0};
    if (posix_memalign(&place->address, FERRY_ALLOCATION_ALIGNMENT, bytes))
        return ferry_fail(FERRY_ERROR_MEMORY, "the host has no memory for %zu bytes", bytes);
    return FERRY_OK;
}

static void release(void *device, ferry_space space, const ferry_place *place, size_t bytes)
{
    (void)device, (void)space, (void)bytes;
    free(place->address);
}

static ferry_status copy(void *stream, const ferry_place *to, const ferry_place *from, size_t bytes)
{
    (void)stream;
    memcpy(to->address, from->address, bytes);
    return FERRY_OK;
}

const ferry_backend ferry_threads_backend = {
    .name = "threads",
    .preference = 1,
    .probe = probe,
    .open = open_stream,
    .close = close_stream,
    .launch = launch_kernel,
    .take_failure = take_failure,
    .allocate = allocate,
    .release = release,
    .copy = copy,
};

FERRY_PLUGIN(ferry_threads_backend);
