/* Queues, memory and events on OpenCL. A buffer has no address, so each stands behind a range of
 * the host's addresses that is reserved and unreadable. */
#include "backends/opencl/opencl.h"

#include <string.h>
#include <sys/mman.h>

typedef struct {
    const opencl_device *device;
    void *queue;
    void *failure; /* a buffer */
    bool borrowed, may_have_failed;
} opencl_stream;

static const ferry_failure_ no_failure;

static ferry_status require_context(opencl_device *device)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    int32_t error = 0;
    pthread_mutex_lock(&lock);
    if (!device->context)
        device->context = ferry_cl.CreateContext(NULL, 1, &device->id, NULL, NULL, &error);
    pthread_mutex_unlock(&lock);
    return ferry_opencl_check(error, "start the device");
}

static void close_stream(void *state)
{
    opencl_stream *stream = state;
    if (stream->failure)
        ferry_cl.ReleaseMemObject(stream->failure);
    if (stream->queue && !stream->borrowed)
        ferry_cl.ReleaseCommandQueue(stream->queue);
    free(stream);
}

static ferry_status require_usable(const opencl_device *device, void *queue)
{
    void *context = NULL;
    uint64_t properties = 0;
    int32_t error =
        ferry_cl.GetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    if (!error)
        error = ferry_cl.GetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties,
                                             &properties, NULL);
    if (error != CL_INVALID_COMMAND_QUEUE)
        FERRY_TRY(ferry_opencl_check(error, "inspect the queue"));
    if (context == device->context && !(properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "an OpenCL queue must be in order, and in the context of Ferry's queues");
}

static void *native_stream(void *state)
{
    return ((opencl_stream *)state)->queue;
}

static ferry_status open_stream(void *state, void *const *native, void **opened)
{
    opencl_device *device = state;
    FERRY_TRY(require_context(device));
    if (native)
        FERRY_TRY(require_usable(device, *native));
    opencl_stream *stream = calloc(1, sizeof *stream);
    if (!stream)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a queue");
    int32_t error = 0;
    stream->device = device;
    stream->borrowed = native;
    stream->queue = native ? *native
                           : ferry_cl.CreateCommandQueue(device->context, device->id,
                                                         CL_QUEUE_PROFILING_ENABLE, &error);
    if (!error)
        stream->failure =
            ferry_cl.CreateBuffer(device->context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                  sizeof no_failure, (void *)&no_failure, &error);
    if (error)
        close_stream(stream);
    else
        *opened = stream;
    return ferry_opencl_check(error, "create a queue");
}

static ferry_status wait_stream(void *state)
{
    return ferry_opencl_check(ferry_cl.Finish(((opencl_stream *)state)->queue),
                              "finish the queue's work");
}

static ferry_status take_failure(void *state, ferry_failure_ *failure)
{
    opencl_stream *stream = state;
    int32_t error = 0;
    failure->cause = FERRY_NOT_FAILED_;
    if (stream->may_have_failed)
        error = ferry_cl.EnqueueReadBuffer(stream->queue, stream->failure, true, 0, sizeof *failure,
                                           failure, 0, NULL, NULL);
    if (!error && failure->cause != FERRY_NOT_FAILED_)
        error = ferry_cl.EnqueueWriteBuffer(stream->queue, stream->failure, true, 0,
                                            sizeof no_failure, &no_failure, 0, NULL, NULL);
    stream->may_have_failed = error != 0; /* the next wait tries again */
    return ferry_opencl_check(error, "read the kernels' status");
}

typedef struct {
    void *kernel;
    uint32_t index;
    int32_t error;
} argument_list;

static void add_argument(argument_list *list, size_t bytes, const void *value)
{
    if (!list->error)
        list->error = ferry_cl.SetKernelArg(list->kernel, list->index++, bytes, value);
}

/* In the order of FERRY_DEVICE_KERNEL_. */
static int32_t set_arguments(const opencl_stream *stream, void *kernel, const ferry_launch *launch)
{
    int width = stream->device->group_width;
    argument_list list = {kernel, 0, 0};
    add_argument(&list, sizeof launch->work, &launch->work);
    add_argument(&list, sizeof(void *), &stream->failure);
    add_argument(&list, sizeof(void *), &launch->partials.allocation);
    add_argument(&list,
                 width == 1 ? stream->device->exchange_bytes
                            : (size_t)(launch->lanes / width * FERRY_MAX_JOINED_BYTES_),
                 NULL);
    add_argument(&list,
                 launch->work.scratch_bytes ? (size_t)launch->work.scratch_bytes
                                            : FERRY_SCRATCH_ALIGNMENT_,
                 NULL);
    for (int i = 0; i < launch->kernel->parameter_count; i++) {
        const ferry_parameter_ *parameter = &launch->kernel->parameters[i];
        if (parameter->kind == FERRY_VALUE_KIND_) {
            add_argument(&list, parameter->bytes, launch->arguments[i]);
        } else {
            add_argument(&list, sizeof(void *), &launch->places[i].allocation);
            add_argument(&list, sizeof(size_t), &launch->places[i].offset);
        }
        if (parameter->kind == FERRY_VIEW_KIND_) {
            ferry_index words[2 * FERRY_MAX_VIEW_RANK] = {0};
            memcpy(words, (void **)launch->arguments[i] + 1, parameter->bytes - 2 * sizeof(void *));
            add_argument(&list, sizeof words, words);
        }
    }
    return list.error;
}

static ferry_status launch_kernel(void *state, const ferry_launch *launch)
{
    opencl_stream *stream = state;
    opencl_function *function = launch->function;
    size_t lanes = (size_t)launch->lanes, all_lanes = lanes * (size_t)launch->blocks;
    pthread_mutex_lock(&function->lock);
    int32_t error = set_arguments(stream, function->kernel, launch);
    if (!error)
        error = ferry_cl.EnqueueNDRangeKernel(stream->queue, function->kernel, 1, NULL, &all_lanes,
                                              &lanes, 0, NULL, NULL);
    pthread_mutex_unlock(&function->lock);
    stream->may_have_failed = true;
    return ferry_opencl_check(error ? error : ferry_cl.Flush(stream->queue), "launch it");
}

/* One byte more is reserved, so that the address just past the end belongs to no other buffer. */
static ferry_status allocate(void *state, ferry_space space, size_t bytes, ferry_place *place)
{
    (void)space;
    const opencl_device *device = state;
    int32_t error;
    void *buffer = ferry_cl.CreateBuffer(device->context, CL_MEM_READ_WRITE, bytes, NULL, &error);
    FERRY_TRY(ferry_opencl_check(error, "allocate device memory"));
    void *address =
        mmap(NULL, bytes + 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (address == MAP_FAILED) {
        ferry_cl.ReleaseMemObject(buffer);
        return ferry_fail(FERRY_ERROR_MEMORY, "no host addresses for %zu bytes of device memory",
                          bytes);
    }
    *place = (ferry_place){address, buffer, 0};
    return FERRY_OK;
}

static void release(void *state, ferry_space space, const ferry_place *place, size_t bytes)
{
    (void)state, (void)space;
    ferry_cl.ReleaseMemObject(place->allocation);
    munmap(place->address, bytes + 1);
}

static ferry_status copy(void *state, const ferry_place *to, const ferry_place *from, size_t bytes)
{
    void *queue = ((opencl_stream *)state)->queue;
    int32_t error;
    if (to->allocation && from->allocation)
        error = ferry_cl.EnqueueCopyBuffer(queue, from->allocation, to->allocation, from->offset,
                                           to->offset, bytes, 0, NULL, NULL);
    else if (to->allocation)
        error = ferry_cl.EnqueueWriteBuffer(queue, to->allocation, false, to->offset, bytes,
                                            from->address, 0, NULL, NULL);
    else if (from->allocation)
        error = ferry_cl.EnqueueReadBuffer(queue, from->allocation, false, from->offset, bytes,
                                           to->address, 0, NULL, NULL);
    else if ((error = ferry_cl.Finish(queue)) == 0)
        memcpy(to->address, from->address, bytes);
    return ferry_opencl_check(error, "copy");
}

/* An event is a slot for the marker that was queued last. */
static ferry_status create_event(void *state, void **event)
{
    (void)state;
    *event = calloc(1, sizeof(void *));
    return *event ? FERRY_OK : ferry_fail(FERRY_ERROR_MEMORY, "no host memory for an event");
}

static void set_marker(void **slot, void *marker)
{
    if (*slot)
        ferry_cl.ReleaseEvent(*slot);
    *slot = marker;
}

static void destroy_event(void *event)
{
    set_marker(event, NULL);
    free(event);
}

static ferry_status record_event(void *state, void *event)
{
    void *queue = ((opencl_stream *)state)->queue, *marker;
    int32_t error = ferry_cl.EnqueueMarkerWithWaitList(queue, 0, NULL, &marker);
    if (!error) {
        set_marker(event, marker);
        error = ferry_cl.Flush(queue);
    }
    return ferry_opencl_check(error, "record an event");
}

static ferry_status wait_event(void *event)
{
    return ferry_opencl_check(ferry_cl.WaitForEvents(1, event), "reach an event");
}

static ferry_status queue_after(void *state, void *event)
{
    return ferry_opencl_check(
        ferry_cl.EnqueueBarrierWithWaitList(((opencl_stream *)state)->queue, 1, event, NULL),
        "order two queues");
}

static ferry_status nanoseconds_at(void *const *event, int64_t *time)
{
    return ferry_opencl_check(
        ferry_cl.GetEventProfilingInfo(*event, CL_PROFILING_COMMAND_END, sizeof *time, time, NULL),
        "time an event");
}

static ferry_status seconds_between(void *start, void *stop, double *seconds)
{
    int64_t first = 0, last = 0;
    FERRY_TRY(nanoseconds_at(start, &first));
    FERRY_TRY(nanoseconds_at(stop, &last));
    *seconds = 1e-9 * (double)(last - first);
    return FERRY_OK;
}

extern const ferry_backend ferry_opencl_backend;

static ferry_status probe(void)
{
    return ferry_opencl_probe(&ferry_opencl_backend);
}

const ferry_backend ferry_opencl_backend = {
    .name = "opencl",
    .preference = 1,
    .compiler = &ferry_opencl_compiler,
    .probe = probe,
    .open = open_stream,
    .native_stream = native_stream,
    .close = close_stream,
    .wait = wait_stream,
    .take_failure = take_failure,
    .launch = launch_kernel,
    .allocate = allocate,
    .release = release,
    .copy = copy,
    .create_event = create_event,
    .destroy_event = destroy_event,
    .record_event = record_event,
    .wait_event = wait_event,
    .queue_after = queue_after,
    .seconds_between = seconds_between,
};
