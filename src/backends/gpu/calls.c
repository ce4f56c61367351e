/* The backend table's entries, as calls to a vendor's driver. */
#include "backends/gpu/context.h"

#include <pthread.h>
#include <string.h>

ferry_status ferry_gpu_check(const gpu_driver *driver, int error, const char *action)
{
    if (error == 0)
        return FERRY_OK;
    return ferry_fail(error == GPU_OUT_OF_MEMORY ? FERRY_ERROR_MEMORY : FERRY_ERROR_DEVICE,
                      "%s could not %s: %s (error %d)", driver->vendor, action,
                      driver->error_text(error), error);
}

static ferry_status new_object(const gpu_device *device, gpu_object **object)
{
    *object = calloc(1, sizeof **object);
    if (!*object) {
        ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a queue or an event");
        return FERRY_ERROR_MEMORY;
    }
    (*object)->device = device;
    return FERRY_OK;
}

static ferry_status require_context(gpu_device *device)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    int error = device->context ? 0 : device->create_context(device);
    pthread_mutex_unlock(&lock);
    return ferry_gpu_check(device->driver, error, "start the device");
}

ferry_status ferry_gpu_open(void *device, void *const *native, void **stream)
{
    gpu_object *opened;
    FERRY_TRY(require_context(device));
    FERRY_TRY(new_object(device, &opened));
    void *failure = NULL;
    ferry_status status = CALL(opened->device, "allocate pinned memory",
                               allocate_host(&failure, sizeof(ferry_failure_), GPU_HOST_MAPPED));
    if (status == FERRY_OK) {
        opened->failure = memset(failure, 0, sizeof(ferry_failure_));
        opened->borrowed = native;
        /* The default stream keeps its order with such a one, as reused memory needs. */
        if (native)
            opened->handle = *native;
        else
            status = CALL(opened->device, "create a stream",
                          create_stream(&opened->handle, GPU_STREAM_DEFAULT));
    }
    if (status == FERRY_OK)
        *stream = opened;
    else
        ferry_gpu_close(opened);
    return status;
}

void *ferry_gpu_native_stream(void *stream)
{
    return ((gpu_object *)stream)->handle;
}

void ferry_gpu_close(void *stream)
{
    gpu_object *closed = stream;
    if (closed->handle && !closed->borrowed)
        give_back(closed->device, closed->device->driver->destroy_stream, closed->handle);
    if (closed->failure)
        give_back(closed->device, closed->device->driver->release_host, closed->failure);
    free(closed);
}

static void note_end(gpu_object *stream, bool is_kernel)
{
    atomic_store_explicit(&stream->ends_with_kernel, is_kernel, memory_order_relaxed);
}

ferry_status ferry_gpu_wait(void *stream)
{
    gpu_object *queue = stream;
    note_end(queue, false);
    return CALL(queue->device, "finish the queue's work", wait_stream(queue->handle));
}

ferry_status ferry_gpu_take_failure(void *stream, ferry_failure_ *failure)
{
    const gpu_object *queue = stream;
    *failure = *queue->failure;
    queue->failure->cause = FERRY_NOT_FAILED_;
    return FERRY_OK;
}

gpu_launch ferry_gpu_describe_launch(gpu_object *stream, const ferry_launch *launch,
                                     void *room[GPU_MAX_ARGUMENTS])
{
    room[0] = (void *)&launch->work;
    room[1] = &stream->failure;
    room[2] = (void *)&launch->partials.address;
    memcpy(room + GPU_HIDDEN_ARGUMENTS, launch->arguments,
           (size_t)launch->kernel->parameter_count * sizeof *room);
    return (gpu_launch){launch->function,
                        (unsigned)launch->blocks,
                        (unsigned)launch->lanes,
                        (unsigned)launch->work.scratch_bytes,
                        room,
                        stream->device->has_dependent_launch};
}

ferry_status ferry_gpu_launch(void *stream, const ferry_launch *launch)
{
    gpu_object *queue = stream;
    void *arguments[GPU_MAX_ARGUMENTS];
    gpu_launch described = ferry_gpu_describe_launch(queue, launch, arguments);
    /* With no kernel to overlap, a dependent launch only takes longer. */
    described.is_dependent &= atomic_load_explicit(&queue->ends_with_kernel, memory_order_relaxed);
    note_end(queue, true);
    return CALL(queue->device, "launch it", launch(&described, queue->handle));
}

ferry_status ferry_gpu_allocate(void *device, ferry_space space, size_t bytes, ferry_place *place)
{
    const gpu_device *gpu = device;
    size_t taken = bytes + FERRY_SPARE_BYTES;
    *place = (ferry_place){0};
    ferry_status status;
    if (space == FERRY_PINNED_MEMORY)
        status = CALL(gpu, "allocate pinned memory",
                      allocate_host(&place->address, taken, GPU_HOST_PORTABLE | GPU_HOST_MAPPED));
    else if (space == FERRY_MANAGED_MEMORY)
        status = CALL(gpu, "allocate managed memory",
                      allocate_managed(&place->address, taken, GPU_ATTACH_GLOBAL));
    else
        status = CALL(gpu, "allocate device memory", allocate(&place->address, taken));
    return status ? ferry_fail(status, "%zu bytes: %s", bytes, ferry_error()) : FERRY_OK;
}

void ferry_gpu_release(void *device, ferry_space space, const ferry_place *place, size_t bytes)
{
    const gpu_device *gpu = device;
    (void)bytes;
    give_back(gpu, space == FERRY_PINNED_MEMORY ? gpu->driver->release_host : gpu->driver->release,
              place->address);
}

bool ferry_gpu_reaches(void *device, const void *address)
{
    const gpu_device *gpu = device;
    return address && gpu->driver->is_device_memory(address, gpu->ordinal);
}

ferry_status ferry_gpu_copy(void *stream, const ferry_place *to, const ferry_place *from,
                            size_t bytes)
{
    const gpu_object *queue = stream;
    return CALL(queue->device, "copy", copy(to->address, from->address, bytes, queue->handle));
}

ferry_status ferry_gpu_create_event(void *device, void **event)
{
    gpu_object *created;
    FERRY_TRY(new_object(device, &created));
    ferry_status status =
        CALL(created->device, "create an event", create_event(&created->handle, 0));
    if (status == FERRY_OK)
        *event = created;
    else
        free(created);
    return status;
}

void ferry_gpu_destroy_event(void *event)
{
    gpu_object *mark = event;
    give_back(mark->device, mark->device->driver->destroy_event, mark->handle);
    free(mark);
}

ferry_status ferry_gpu_record_event(void *stream, void *event)
{
    const gpu_object *queue = stream, *mark = event;
    note_end(stream, false);
    return CALL(queue->device, "record an event", record_event(mark->handle, queue->handle));
}

ferry_status ferry_gpu_wait_event(void *event)
{
    const gpu_object *mark = event;
    return CALL(mark->device, "reach an event", wait_event(mark->handle));
}

ferry_status ferry_gpu_queue_after(void *stream, void *event)
{
    const gpu_object *queue = stream, *mark = event;
    return CALL(queue->device, "order two queues", stream_after(queue->handle, mark->handle, 0));
}

ferry_status ferry_gpu_seconds_between(void *start, void *stop, double *seconds)
{
    const gpu_object *first = start, *last = stop;
    float milliseconds = 0;
    FERRY_TRY(CALL(first->device, "time two events",
                   milliseconds_between(&milliseconds, first->handle, last->handle)));
    *seconds = 1e-3 * milliseconds;
    return FERRY_OK;
}

ferry_status ferry_gpu_load(void *device, const ferry_target *target, const ferry_image *image,
                            void **module)
{
    const gpu_device *gpu = device;
    (void)target;
    return CALL(gpu, "load compiled code", load_module(module, image->data));
}

ferry_status ferry_gpu_find_function(void *device, void *module, const char *name, void **function,
                                     int *max_lanes)
{
    const gpu_device *gpu = device;
    int taken = 0;
    FERRY_TRY(CALL(gpu, "find it in its compiled file", find_function(function, module, name)));
    FERRY_TRY(CALL(gpu, "inspect it",
                   get_function_attribute(max_lanes, GPU_FUNCTION_MAX_LANES, *function)));
    if (!gpu->driver->set_function_attribute)
        return FERRY_OK;
    FERRY_TRY(CALL(gpu, "inspect it",
                   get_function_attribute(&taken, GPU_FUNCTION_STATIC_SCRATCH, *function)));
    return CALL(gpu, "allow it all scratch",
                set_function_attribute(*function, GPU_FUNCTION_MAX_DYNAMIC_SCRATCH,
                                       gpu->block_scratch_bytes - taken));
}
