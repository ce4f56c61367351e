/* openacc on NVIDIA's GPUs. A queue is an async queue, and a launch a region in it. All else goes
 * to the driver, in libgomp's context and on its streams: OpenACC has no events, and libgomp prints
 * or exits when it cannot allocate or copy. */
#include "backends/cuda/driver.h"
#include "backends/openacc/region.h"

#include <pthread.h>
#include <stdio.h>

/* Of <openacc.h>, which only gcc has. */
int acc_get_num_devices(int type);
void acc_set_device_num(int ordinal, int type);
void acc_wait_all_async(int queue);
void *acc_get_current_cuda_context(void);
void *acc_get_cuda_stream(int queue);

enum {
    OLDEST_ARCHITECTURE = 75, /* what ferry-cc asks of gcc */
    /* Above the numbers that programs choose. libgomp keeps a table as long as the highest. */
    FIRST_QUEUE = 1000,
    MAX_QUEUE = 65535,
    PACKETS_BYTES = 256 << 10,
    MOST_GANGS_PER_UNIT = 128 /* each starts by fetching its arguments from memory */
};

extern const ferry_backend ferry_openacc_backend;

/* Pinned memory. A packet is copied when the queue gets to it, so it stays until a wait. */
typedef struct {
    ferry_failure failure;
    _Alignas(FERRY_PACKET_ALIGNMENT_) char packets[PACKETS_BYTES];
} mailbox;

typedef struct async_queue {
    gpu_device *gpu;
    int number;
    void *stream; /* the gpu layer's, around libgomp's own */
    mailbox *mail;
    size_t used_bytes; /* of the packets */
    struct async_queue *next;
} async_queue;

/* Guards the list, and every call of libgomp. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static async_queue *open_queues;

static ferry_status add_card(int ordinal)
{
    static char driver[96];
    cuda_card *card = calloc(1, sizeof *card);
    if (!card)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory to list a device");
    ferry_backend_device device;
    ferry_status status = ferry_cuda_describe(ordinal, card, &device);
    if (status == FERRY_OK &&
        strtol(card->architecture + sizeof "sm", NULL, 10) < OLDEST_ARCHITECTURE)
        status = ferry_fail(FERRY_ERROR_NO_DEVICE, "%s is %s, and offloading needs sm_%d or later",
                            card->model, card->architecture, OLDEST_ARCHITECTURE);
    if (status == FERRY_OK) {
        snprintf(driver, sizeof driver, "%s, %s", OPENACC_DRIVER, device.traits.driver);
        device.traits.driver = driver;
        device.traits.max_team_size = FERRY_GANG_LANES_;
        device.traits.max_scratch_bytes = FERRY_GANG_SCRATCH_BYTES_;
        device.most_blocks_per_unit = MOST_GANGS_PER_UNIT;
        status = ferry_add_able_device(
            &ferry_openacc_backend, &device,
            (device_abilities){.pool = POOL_AFTER_A_WAIT, .uuid = card->uuid});
    }
    if (status != FERRY_OK)
        free(card);
    return status;
}

static ferry_status probe(void)
{
    int count = 0, major_version = 0;
    ferry_status status = ferry_cuda_start(&count, &major_version);
    if (status != FERRY_OK)
        return ferry_fail(status, "this build offloads to NVIDIA's GPUs: %s", ferry_error());
    if (acc_get_num_devices(FERRY_ACC_DEVICE_NVIDIA_) != count)
        return ferry_fail(FERRY_ERROR_NO_DEVICE,
                          "libgomp does not see the GPU: install its libgomp-plugin-nvptx.so.1");
    /* An old card does not hide the ones after it. */
    for (int ordinal = 0; ordinal < count; ordinal++)
        status = add_card(ordinal);
    return status;
}

/* Makes the card the thread's OpenACC device, until `leave` within its context. */
static void enter(const gpu_device *gpu)
{
    pthread_mutex_lock(&lock);
    gpu->driver->push_context(gpu->context);
    acc_set_device_num(gpu->ordinal, FERRY_ACC_DEVICE_NVIDIA_);
}

static void leave(const gpu_device *gpu)
{
    void *context;
    gpu->driver->pop_context(&context);
    pthread_mutex_unlock(&lock);
}

/* libgomp adopts the context that it finds, unless the program has started the device already. */
static ferry_status start_card(gpu_device *gpu)
{
    static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
    int error = 0;
    pthread_mutex_lock(&starting);
    if (!gpu->context && (error = gpu->create_context(gpu)) == 0) {
        enter(gpu);
        gpu->context = acc_get_current_cuda_context();
        leave(gpu);
    }
    pthread_mutex_unlock(&starting);
    return ferry_gpu_check(gpu->driver, error, "start the device");
}

static int free_number(const gpu_device *gpu)
{
    int number = FIRST_QUEUE;
    for (const async_queue *other = open_queues; other;) {
        bool taken = other->gpu == gpu && other->number == number;
        number += taken;
        other = taken ? open_queues : other->next;
    }
    return number;
}

/* Gives the async queue's CUDA stream, which lasts as long as the program. */
static void *join_queue(async_queue *queue, void *const *native)
{
    enter(queue->gpu);
    queue->number = native ? (int)(uintptr_t)*native : free_number(queue->gpu);
    queue->next = open_queues;
    open_queues = queue;
    if (!acc_get_cuda_stream(queue->number))
        acc_wait_all_async(queue->number); /* which makes the queue */
    void *stream = acc_get_cuda_stream(queue->number);
    leave(queue->gpu);
    return stream;
}

static void close_queue(void *stream)
{
    async_queue *queue = stream, **link = &open_queues;
    if (queue->stream)
        ferry_gpu_close(queue->stream);
    if (queue->mail)
        ferry_gpu_release(queue->gpu, FERRY_PINNED_MEMORY, &(ferry_place){.address = queue->mail},
                          sizeof *queue->mail);
    pthread_mutex_lock(&lock);
    while (*link != queue)
        link = &(*link)->next;
    *link = queue->next;
    pthread_mutex_unlock(&lock);
    free(queue);
}

static ferry_status open_queue(void *device, void *const *native, void **stream)
{
    if (native && (uintptr_t)*native > MAX_QUEUE)
        return ferry_fail(
            FERRY_ERROR_ARGUMENT,
            "a native stream of openacc is the number of an async queue, from 0 to %d", MAX_QUEUE);
    FERRY_TRY(start_card(device));
    async_queue *queue = calloc(1, sizeof *queue);
    if (!queue)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a queue");
    queue->gpu = device;
    void *cuda_stream = join_queue(queue, native);
    ferry_place pinned;
    ferry_status status = ferry_gpu_open(device, &cuda_stream, &queue->stream);
    if (status == FERRY_OK)
        status = ferry_gpu_allocate(device, FERRY_PINNED_MEMORY, sizeof *queue->mail, &pinned);
    if (status != FERRY_OK) {
        close_queue(queue);
        return status;
    }
    queue->mail = pinned.address;
    queue->mail->failure = (ferry_failure){0};
    *stream = queue;
    return FERRY_OK;
}

static void *queue_number(void *stream)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenACC names a queue by a number
    return (void *)(uintptr_t)((const async_queue *)stream)->number;
}

static ferry_status wait_queue(void *stream)
{
    async_queue *queue = stream;
    FERRY_TRY(ferry_gpu_wait(queue->stream));
    queue->used_bytes = 0;
    return FERRY_OK;
}

static ferry_status take_failure(void *stream, ferry_failure *failure)
{
    mailbox *mail = ((async_queue *)stream)->mail;
    *failure = mail->failure;
    mail->failure.cause = FERRY_NOT_FAILED_;
    return FERRY_OK;
}

static ferry_status launch_region(void *stream, const ferry_launch *launch)
{
    async_queue *queue = stream;
    ferry_entry_ *entry;
    FERRY_TRY(ferry_openacc_entry(launch->kernel, FERRY_OPENACC_ON_NVPTX_, &entry));
    size_t bytes = ferry_openacc_packet_bytes(launch->kernel);
    if (bytes > PACKETS_BYTES)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "its arguments take %zu bytes, and openacc allows %d", bytes,
                          PACKETS_BYTES);
    if (bytes > PACKETS_BYTES - queue->used_bytes)
        FERRY_TRY(wait_queue(queue));
    void *packet = queue->mail->packets + queue->used_bytes;
    queue->used_bytes += bytes;

    ferry_region_ region = ferry_openacc_pack(launch, &queue->mail->failure, packet);
    region.workers = launch->lanes / FERRY_VECTOR_LENGTH_;
    region.threads *= launch->lanes;
    region.queue = queue->number;
    enter(queue->gpu);
    entry(&region.task);
    leave(queue->gpu);
    return FERRY_OK;
}

static ferry_status copy(void *stream, const ferry_place *to, const ferry_place *from, size_t bytes)
{
    return ferry_gpu_copy(((async_queue *)stream)->stream, to, from, bytes);
}

static ferry_status record_event(void *stream, void *event)
{
    return ferry_gpu_record_event(((async_queue *)stream)->stream, event);
}

static ferry_status queue_after(void *stream, void *event)
{
    return ferry_gpu_queue_after(((async_queue *)stream)->stream, event);
}

const ferry_backend ferry_openacc_backend = {
    .name = "openacc",
    .preference = OPENACC_PREFERENCE,
    .probe = probe,
    .open = open_queue,
    .native_stream = queue_number,
    .close = close_queue,
    .launch = launch_region,
    .take_failure = take_failure,
    .allocate = ferry_gpu_allocate,
    .release = ferry_gpu_release,
    .reaches = ferry_gpu_reaches,
    .copy = copy,
    .wait = wait_queue,
    .create_event = ferry_gpu_create_event,
    .destroy_event = ferry_gpu_destroy_event,
    .record_event = record_event,
    .wait_event = ferry_gpu_wait_event,
    .queue_after = queue_after,
    .seconds_between = ferry_gpu_seconds_between,
};
