/* An OpenCL loader with one platform. Its declarations are the backend's, which
 * tests/gpu/declarations compares with the real ones. */
#include "backends/opencl/api.h"
#include "card.h"

#include <string.h>

#define DECLARE(result, name, parameters) result cl##name parameters;
FERRY_OPENCL_FUNCTIONS(DECLARE)

enum { OUT_OF_RESOURCES = -5, HIDDEN_ARGUMENTS = 5, MOST_ARGUMENTS = 128, MOST_BYTES = 512 };

#define MAY_FAIL \
    if (FAILS)   \
    return OUT_OF_RESOURCES
#define OUTCOME (FAILS ? OUT_OF_RESOURCES : 0)
#define MAY_FAIL_TO_CREATE                                 \
    *error = FAILS ? CL_MEM_OBJECT_ALLOCATION_FAILURE : 0; \
    if (*error)                                            \
    return NULL

#define ANSWER_TEXT(text) answer(text, strlen(text) + 1, room, value, bytes)
#define ANSWER(type, given) answer(&(type){given}, sizeof(type), room, value, bytes)
#define IGNORE_ORDER (void)wait_count, (void)wait_list, (void)event

/* A card's address is also its context's. */
static int cards[CARD_COUNT] = {0, 1};

typedef struct {
    object head;
    size_t bytes;
    _Alignas(FERRY_ALLOCATION_ALIGNMENT) char data[];
} buffer_object;

typedef struct {
    object head;
    _Alignas(16) char arguments[MOST_ARGUMENTS][MOST_BYTES];
} kernel_object;

static int32_t answer(const void *given, size_t size, size_t room, void *value, size_t *bytes)
{
    INSIST(!value || size <= room);
    if (value)
        memcpy(value, given, size);
    if (bytes)
        *bytes = size;
    return 0;
}

static int card_of(const void *handle, resource kind)
{
    return ((const object *)live(handle, kind))->card;
}

int32_t clGetPlatformIDs(uint32_t room, void **platforms, uint32_t *count)
{
    INSIST(room > 0);
    MAY_FAIL;
    platforms[0] = cards;
    *count = 1;
    return 0;
}

int32_t clGetPlatformInfo(void *platform, CL_QUERY_)
{
    INSIST(platform == cards);
    MAY_FAIL;
    return ANSWER_TEXT(what == CL_PLATFORM_NAME ? "Stand-ins" : "OpenCL 1.2");
}

int32_t clGetDeviceIDs(void *platform, uint64_t types, uint32_t room, void **devices,
                       uint32_t *count)
{
    INSIST(platform == cards && types & CL_DEVICE_TYPE_GPU && room >= CARD_COUNT);
    MAY_FAIL;
    for (*count = 0; *count < CARD_COUNT; ++*count)
        devices[*count] = &cards[*count];
    return 0;
}

int32_t clGetDeviceInfo(void *device, CL_QUERY_)
{
    MAY_FAIL;
    switch (what) {
    case CL_DEVICE_NAME:
        return ANSWER_TEXT(*(int *)device ? "Stand-in 1" : "Stand-in 0");
    case CL_DRIVER_VERSION:
    case CL_DEVICE_VERSION:
        return ANSWER_TEXT("1.2");
    case CL_DEVICE_EXTENSIONS:
        return ANSWER_TEXT("cl_khr_fp64 cl_khr_int64_extended_atomics");
    case CL_DEVICE_TYPE:
        return ANSWER(uint64_t, CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT:
        return ANSWER(uint32_t, CARD_UNITS);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return ANSWER(size_t, 1024);
    case CL_DEVICE_LOCAL_MEM_SIZE:
    case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE:
        return ANSWER(uint64_t, CARD_SCRATCH_BYTES);
    case CL_DEVICE_SINGLE_FP_CONFIG:
        return ANSWER(uint64_t, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
    default:
        INSIST(what == CL_DEVICE_GLOBAL_MEM_SIZE || what == CL_DEVICE_MAX_MEM_ALLOC_SIZE);
        return ANSWER(uint64_t, CARD_MEMORY_BYTES);
    }
}

void *clCreateContext(const intptr_t *properties, uint32_t count, void *const *devices,
                      void *notify, void *data, int32_t *error)
{
    INSIST(!properties && count == 1 && !notify && !data);
    MAY_FAIL_TO_CREATE;
    return devices[0];
}

void *clCreateCommandQueue(void *context, void *device, uint64_t properties, int32_t *error)
{
    INSIST(context == device && properties == CL_QUEUE_PROFILING_ENABLE);
    MAY_FAIL_TO_CREATE;
    return new_object(STREAMS, *(int *)context, sizeof(object));
}

int32_t clGetCommandQueueInfo(void *queue, CL_QUERY_)
{
    MAY_FAIL;
    return what == CL_QUEUE_CONTEXT ? ANSWER(void *, &cards[card_of(queue, STREAMS)])
                                    : ANSWER(uint64_t, CL_QUEUE_PROFILING_ENABLE);
}

int32_t clFlush(void *queue)
{
    live(queue, STREAMS);
    return OUTCOME;
}

int32_t clFinish(void *queue) __attribute__((alias("clFlush")));

void *clCreateBuffer(void *context, uint64_t flags, size_t bytes, void *host, int32_t *error)
{
    MAY_FAIL_TO_CREATE;
    buffer_object *made = new_object(BUFFERS, *(int *)context, sizeof *made + bytes);
    made->bytes = bytes;
    if (flags & CL_MEM_COPY_HOST_PTR)
        memcpy(made->data, host, bytes);
    else
        memset(made->data, 0xa5, bytes);
    return made;
}

static char *span_of(void *queue, void *handle, size_t offset, size_t bytes)
{
    buffer_object *buffer = live(handle, BUFFERS);
    INSIST(buffer->head.card == card_of(queue, STREAMS) && offset + bytes <= buffer->bytes);
    return buffer->data + offset;
}

int32_t clEnqueueReadBuffer(void *queue, void *buffer, uint32_t blocking, size_t offset,
                            size_t bytes, void *host, CL_ORDER_)
{
    (void)blocking, IGNORE_ORDER;
    MAY_FAIL;
    memcpy(host, span_of(queue, buffer, offset, bytes), bytes);
    return 0;
}

int32_t clEnqueueWriteBuffer(void *queue, void *buffer, uint32_t blocking, size_t offset,
                             size_t bytes, const void *host, CL_ORDER_)
{
    (void)blocking, IGNORE_ORDER;
    MAY_FAIL;
    memcpy(span_of(queue, buffer, offset, bytes), host, bytes);
    return 0;
}

int32_t clEnqueueCopyBuffer(void *queue, void *from, void *to, size_t from_offset, size_t to_offset,
                            size_t bytes, CL_ORDER_)
{
    IGNORE_ORDER;
    MAY_FAIL;
    memcpy(span_of(queue, to, to_offset, bytes), span_of(queue, from, from_offset, bytes), bytes);
    return 0;
}

static void *address_in(void *queue, const void *buffer, size_t offset)
{
    void *handle = *(void *const *)buffer;
    return handle ? span_of(queue, handle, offset, 0) : NULL;
}

/* Puts together again what the backend's set_arguments took apart. */
int32_t clEnqueueNDRangeKernel(void *queue, void *kernel, uint32_t rank, const size_t *offset,
                               const size_t *global, const size_t *local, CL_ORDER_)
{
    IGNORE_ORDER;
    INSIST(rank == 1 && !offset && card_of(kernel, FUNCTIONS) == card_of(queue, STREAMS));
    MAY_FAIL;
    char(*given)[MOST_BYTES] = ((kernel_object *)kernel)->arguments;
    const ferry_work_ *work = (void *)given[0];
    struct {
        void *address;
        ferry_index words[2 * FERRY_MAX_VIEW_RANK + 1];
    } pointers[FERRY_MAX_PARAMETERS];
    void *arguments[FERRY_MAX_PARAMETERS];
    ferry_launch launch = {.blocks = (ferry_index)(*global / *local),
                           .kernel = kernel_of(work),
                           .work = *work,
                           .partials.address = address_in(queue, given[2], 0),
                           .arguments = arguments};
    for (int i = 0, next = HIDDEN_ARGUMENTS; i < launch.kernel->parameter_count; i++) {
        int kind = launch.kernel->parameters[i].kind;
        arguments[i] = given[next++];
        if (kind == FERRY_VALUE_KIND_)
            continue;
        pointers[i].address = address_in(queue, arguments[i], *(size_t *)given[next++]);
        if (kind == FERRY_VIEW_KIND_)
            memcpy(pointers[i].words, given[next++], sizeof pointers[i].words);
        arguments[i] = &pointers[i];
    }
    run_kernel(&launch, address_in(queue, given[1], 0));
    return 0;
}

int32_t clEnqueueMarkerWithWaitList(void *queue, CL_ORDER_)
{
    IGNORE_ORDER;
    MAY_FAIL;
    *event = new_object(EVENTS, card_of(queue, STREAMS), sizeof(card_event));
    record_now(*event);
    return 0;
}

int32_t clEnqueueBarrierWithWaitList(void *queue, CL_ORDER_)
{
    INSIST(wait_count == 1 && !event && card_of(*wait_list, EVENTS) == card_of(queue, STREAMS));
    return OUTCOME;
}

int32_t clWaitForEvents(uint32_t count, void *const *events)
{
    INSIST(count == 1 && live(*events, EVENTS));
    return OUTCOME;
}

int32_t clGetEventProfilingInfo(void *event, CL_QUERY_)
{
    INSIST(what == CL_PROFILING_COMMAND_END);
    MAY_FAIL;
    return ANSWER(int64_t, (int64_t)(1e9 * ((card_event *)live(event, EVENTS))->seconds));
}

/* A text that lost its end to a lack of memory would not end a line. */
void *clCreateProgramWithSource(void *context, uint32_t count, const char **texts,
                                const size_t *lengths, int32_t *error)
{
    INSIST(count == 1 && !lengths && **texts && (*texts)[strlen(*texts) - 1] == '\n');
    MAY_FAIL_TO_CREATE;
    if (on_compilation)
        on_compilation(*texts);
    return new_object(COMPILATIONS, *(int *)context, sizeof(object));
}

void *clCreateProgramWithBinary(void *context, uint32_t count, void *const *devices,
                                const size_t *lengths, const unsigned char **images,
                                int32_t *statuses, int32_t *error)
{
    INSIST(count == 1 && *devices == context && !statuses && *lengths == sizeof MACHINE_CODE &&
           memcmp(*images, MACHINE_CODE, *lengths) == 0);
    MAY_FAIL_TO_CREATE;
    return new_object(MODULES, *(int *)context, sizeof(object));
}

static resource kind_of(const void *program)
{
    return ((const object *)program)->kind == MODULES ? MODULES : COMPILATIONS;
}

int32_t clBuildProgram(void *program, uint32_t count, void *const *devices, const char *options,
                       void *notify, void *data)
{
    INSIST(count == 1 && *(int *)*devices == card_of(program, kind_of(program)) && !notify &&
           !data && strstr(options, "correctly-rounded"));
    return OUTCOME;
}

int32_t clGetProgramInfo(void *program, CL_QUERY_)
{
    live(program, what == CL_PROGRAM_KERNEL_NAMES ? MODULES : COMPILATIONS);
    MAY_FAIL;
    if (what == CL_PROGRAM_KERNEL_NAMES)
        return ANSWER_TEXT(function_names);
    if (what == CL_PROGRAM_BINARY_SIZES)
        return ANSWER(size_t, sizeof MACHINE_CODE);
    memcpy(*(char **)value, MACHINE_CODE, sizeof MACHINE_CODE);
    return 0;
}

int32_t clGetProgramBuildInfo(void *program, void *device, CL_QUERY_)
{
    INSIST(*(int *)device == card_of(program, COMPILATIONS) && what == CL_PROGRAM_BUILD_LOG);
    MAY_FAIL;
    return ANSWER_TEXT("");
}

void *clCreateKernel(void *program, const char *name, int32_t *error)
{
    INSIST(strstr(name, "_kernel"));
    MAY_FAIL_TO_CREATE;
    return new_object(FUNCTIONS, card_of(program, MODULES), sizeof(kernel_object));
}

int32_t clGetKernelWorkGroupInfo(void *kernel, void *device, CL_QUERY_)
{
    INSIST(*(int *)device == card_of(kernel, FUNCTIONS) && what == CL_KERNEL_WORK_GROUP_SIZE);
    MAY_FAIL;
    return ANSWER(size_t, 1024);
}

int32_t clSetKernelArg(void *kernel, uint32_t index, size_t bytes, const void *value)
{
    INSIST(index < MOST_ARGUMENTS && (!value || bytes <= MOST_BYTES));
    MAY_FAIL;
    if (value)
        memcpy(((kernel_object *)live(kernel, FUNCTIONS))->arguments[index], value, bytes);
    return 0;
}

#define RELEASE(name, handle, kind)  \
    int32_t name(void *handle)       \
    {                                \
        delete_object(handle, kind); \
        return OUTCOME;              \
    }
RELEASE(clReleaseCommandQueue, queue, STREAMS)
RELEASE(clReleaseMemObject, buffer, BUFFERS)
RELEASE(clReleaseEvent, event, EVENTS)
RELEASE(clReleaseProgram, program, kind_of(program))
RELEASE(clReleaseKernel, kernel, FUNCTIONS)
