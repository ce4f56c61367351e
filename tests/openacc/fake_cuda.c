/* NVIDIA's driver on a node with two cards, as far as Ferry and libgomp use it. It runs no kernel,
 * puts off queued work for as long as the real one may, and refuses a handle of another context.
 * FAKE_MAJOR changes the cards' architecture. */
#include "fake_cuda.h"

#include "backends/cuda/api.h"

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The functions' signatures are the driver's. */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

enum { INVALID_VALUE = 1, INVALID_CONTEXT = 201, INVALID_HANDLE = 400, NOT_FOUND = 500 };
enum { CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING = 41 };
enum { NOT_PERMITTED = 800, CARDS = 2, CARD_BYTES = 1 << 30, MOST_CONTEXTS = 8 };

typedef struct {
    int card;
} context;

/* A stream, an event, a module or a function. */
typedef struct handle {
    context *owner;
    char *name;
    long time;
    struct handle *next;
} handle;

typedef struct block {
    char *address;
    size_t bytes;
    context *owner; /* NULL if pinned */
    struct block *next;
} block;

typedef struct job {
    void *to, *staged;
    const void *from;
    size_t bytes;
    fake_launch launch;
    handle *event;
    void (*callback)(void *stream, int error, void *data);
    struct job *next;
} job;

fake_driver fake_cuda;

static context primary[CARDS] = {{0}, {1}};
static _Thread_local context *stack[MOST_CONTEXTS + 1];
static _Thread_local int depth;
static _Thread_local bool in_callback;
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static handle *handles;
static block *blocks;
static job *jobs, **jobs_end = &jobs;
static long launches_done;
static const char *ptx; /* of the latest module */

#define REQUIRE_CONTEXT() \
    if (!stack[depth])    \
    return INVALID_CONTEXT
#define REQUIRE_OWN(object)                               \
    if (!stack[depth] || (object)->owner != stack[depth]) \
    return INVALID_HANDLE

static void *zeros(size_t bytes)
{
    void *memory = calloc(1, bytes);
    if (!memory)
        abort();
    return memory;
}

static block *block_at(const void *address)
{
    pthread_mutex_lock(&lock);
    block *found = blocks;
    while (found && (uintptr_t)address - (uintptr_t)found->address >= found->bytes)
        found = found->next;
    pthread_mutex_unlock(&lock);
    return found;
}

int fake_card_of(const void *address)
{
    const block *found = block_at(address);
    return found && found->owner ? found->owner->card : -1;
}

/* Pageable memory is read at once, and all other memory when the stream gets there. */
static int enqueue(handle *stream, job later)
{
    REQUIRE_OWN(stream);
    if (later.bytes && !block_at(later.from))
        later.from = later.staged = memcpy(zeros(later.bytes), later.from, later.bytes);
    pthread_mutex_lock(&lock);
    *jobs_end = memcpy(zeros(sizeof later), &later, sizeof later);
    jobs_end = &(*jobs_end)->next;
    pthread_mutex_unlock(&lock);
    return 0;
}

static int finish_jobs(void)
{
    pthread_mutex_lock(&lock);
    for (job *done; (done = jobs); free(done->staged), free(done)) {
        jobs = done->next;
        if (done->bytes)
            memcpy(done->to, done->from, done->bytes);
        if (done->launch.function && fake_cuda.run)
            fake_cuda.run(&done->launch);
        launches_done += done->launch.function != NULL;
        if (done->event)
            done->event->time = launches_done;
        in_callback = true;
        if (done->callback)
            done->callback(NULL, 0, done->to);
        in_callback = false;
    }
    jobs_end = &jobs;
    pthread_mutex_unlock(&lock);
    return 0;
}

/* Cards and contexts */

int cuInit(unsigned flags)
{
    return flags ? INVALID_VALUE : 0;
}

int cuDriverGetVersion(int *version)
{
    *version = 13000;
    return 0;
}

int cuGetErrorString(int error, const char **text)
{
    *text = error == GPU_OUT_OF_MEMORY ? "out of memory" : "invalid call";
    return 0;
}

int cuDeviceGetCount(int *count)
{
    *count = CARDS;
    return 0;
}

int cuDeviceGet(int *card, int ordinal)
{
    *card = ordinal;
    return 0;
}

int cuDeviceGetName(char *name, int room, int card)
{
    snprintf(name, (size_t)room, "Card %d", card);
    return 0;
}

int cuDeviceGetUuid(unsigned char *uuid, int card)
{
    memset(uuid, card + 1, 16);
    return 0;
}

int cuDeviceTotalMem_v2(size_t *bytes, int card)
{
    *bytes = 4 * (size_t)CARD_BYTES; /* other programs have most of it */
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int card)
{
    const char *major = getenv("FAKE_MAJOR");
    const int values[128] = {[CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = 1024,
                             [CU_DEVICE_ATTRIBUTE_WARP_SIZE] = 32,
                             [CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT] = 2,
                             [CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY] = 1,
                             [CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING] = 1,
                             [CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR] =
                                 major ? *major - '0' : 9,
                             [CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN] = 227 << 10};
    *value = attribute < 128 ? values[attribute] : 0;
    return 0;
}

int cuDevicePrimaryCtxRetain(context **retained, int card)
{
    *retained = &primary[card];
    return 0;
}

int cuCtxPushCurrent_v2(context *pushed)
{
    if (!pushed || depth == MOST_CONTEXTS)
        return INVALID_CONTEXT;
    stack[++depth] = pushed;
    return 0;
}

int cuCtxCreate_v2(context **created, unsigned flags, int card)
{
    static context own[CARDS] = {{0}, {1}};
    return cuCtxPushCurrent_v2(*created = &own[card]);
}

int cuCtxPopCurrent_v2(context **popped)
{
    REQUIRE_CONTEXT();
    *popped = stack[depth--];
    return 0;
}

int cuCtxGetCurrent(context **current)
{
    *current = stack[depth];
    return 0;
}

int cuCtxGetDevice(int *card)
{
    if (in_callback)
        return NOT_PERMITTED;
    REQUIRE_CONTEXT();
    *card = stack[depth]->card;
    return 0;
}

/* Memory */

static int allocate(void **address, size_t bytes, context *owner)
{
    REQUIRE_CONTEXT();
    if (bytes > CARD_BYTES || posix_memalign(address, 256, bytes))
        return GPU_OUT_OF_MEMORY;
    block *made = zeros(sizeof *made);
    pthread_mutex_lock(&lock);
    *made = (block){*address, bytes, owner, blocks};
    blocks = made;
    pthread_mutex_unlock(&lock);
    return 0;
}

int cuMemAlloc_v2(void **address, size_t bytes)
{
    return allocate(address, bytes, stack[depth]);
}

int cuMemHostAlloc(void **address, size_t bytes, unsigned flags)
{
    return allocate(address, bytes, NULL);
}

int cuMemFree_v2(void *address)
{
    finish_jobs();
    pthread_mutex_lock(&lock);
    block **link = &blocks;
    while (*link && (*link)->address != address)
        link = &(*link)->next;
    block *freed = *link;
    if (freed)
        *link = freed->next;
    pthread_mutex_unlock(&lock);
    if (!freed)
        return INVALID_VALUE;
    free(address);
    free(freed);
    return 0;
}

int cuMemGetAddressRange_v2(void **start, size_t *bytes, const void *address)
{
    if (in_callback)
        return NOT_PERMITTED;
    const block *found = block_at(address);
    if (!found)
        return NOT_FOUND;
    *start = found->address;
    *bytes = found->bytes;
    return 0;
}

int cuPointerGetAttributes(unsigned count, const int *attributes, int **values, const void *address)
{
    int card = fake_card_of(address);
    for (unsigned k = 0; k < count; k++)
        *values[k] = attributes[k] == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL ? card
                     : card < 0                                           ? 0
                                                                          : CU_MEMORYTYPE_DEVICE;
    return 0;
}

int cuMemcpyAsync(void *to, const void *from, size_t bytes, handle *stream)
{
    return enqueue(stream, (job){.to = to, .from = from, .bytes = bytes});
}

/* Handles */

static int make_handle(handle **made, const char *name)
{
    REQUIRE_CONTEXT();
    *made = zeros(sizeof **made);
    pthread_mutex_lock(&lock);
    **made = (handle){stack[depth], strdup(name), 0, handles};
    handles = *made;
    pthread_mutex_unlock(&lock);
    return 0;
}

int cuStreamCreate(handle **stream, unsigned flags)
{
    fake_cuda.streams_made++;
    return make_handle(stream, "stream");
}

int cuStreamAddCallback(handle *stream, void (*callback)(void *, int, void *), void *data,
                        unsigned flags)
{
    return enqueue(stream, (job){.callback = callback, .to = data});
}

int cuEventCreate(handle **event, unsigned flags)
{
    return make_handle(event, "event");
}

int cuEventRecord(handle *event, handle *stream)
{
    REQUIRE_OWN(event);
    return enqueue(stream, (job){.event = event});
}

/* Each launch takes a millisecond. */
int cuEventElapsedTime(float *milliseconds, const handle *start, const handle *stop)
{
    *milliseconds = (float)(stop->time - start->time);
    return 0;
}

/* A file's own text comes first, and then what it uses of the C library. */
int cuLinkCreate(unsigned option_count, void *options, void *values, void **link)
{
    ptx = NULL;
    return 0;
}

int cuLinkAddData(void *link, int kind, const char *text)
{
    ptx = ptx ? ptx : text;
    return 0;
}

/* A table is declared as `.u32 name[4]`. */
int cuModuleGetGlobal_v2(const void **address, size_t *bytes, const handle *module,
                         const char *name)
{
    char declarator[256];
    int length = snprintf(declarator, sizeof declarator, " %s[", name);
    const char *found = strstr(ptx, declarator);
    if (!found)
        return NOT_FOUND;
    const char *bits = (const char *)memrchr(ptx, 'u', (size_t)(found - ptx)) + 1;
    *address = found;
    if (bytes)
        *bytes = strtoul(bits, NULL, 10) / 8 * strtoul(found + length, NULL, 10);
    return 0;
}

int cuLinkComplete(void *link, const char **image, size_t *bytes)
{
    *image = "";
    *bytes = 1;
    return 0;
}

int cuModuleLoadData(handle **module, const void *image)
{
    fake_cuda.modules_loaded++;
    return make_handle(module, "module");
}

int cuModuleGetFunction(handle **function, const handle *module, const char *name)
{
    REQUIRE_OWN(module);
    return make_handle(function, name);
}

/* As for a kernel with 255 registers. */
int cuFuncGetAttribute(int *value, int attribute, const handle *function)
{
    *value = attribute == GPU_FUNCTION_MAX_LANES ? 256 : 255;
    return 0;
}

int cuLaunchKernel(const handle *function, unsigned blocks_x, unsigned blocks_y, unsigned blocks_z,
                   unsigned lanes_x, unsigned lanes_y, unsigned lanes_z, unsigned scratch_bytes,
                   handle *stream, void ****arguments, void **extra)
{
    REQUIRE_OWN(function);
    fake_launch launch = {function->name, stack[depth]->card, stream, blocks_x, lanes_x,
                          lanes_y,        **arguments};
    return enqueue(stream, (job){.launch = launch});
}

// NOLINTEND(misc-unused-parameters)

/* The rest need no more than one of these answers. libgomp wants them all to be there. */

static int succeed(void)
{
    return 0;
}

static int refuse(void)
{
    return NOT_FOUND;
}

#define SAME_AS(model, name) __attribute__((alias(#model))) __typeof__(model) name;
// clang-format off
SAME_AS(cuMemFree_v2, cuMemFreeHost) SAME_AS(cuMemcpyAsync, cuMemcpyHtoDAsync_v2)
SAME_AS(finish_jobs, cuStreamSynchronize) SAME_AS(finish_jobs, cuEventSynchronize)
SAME_AS(finish_jobs, cuStreamDestroy_v2) SAME_AS(succeed, cuStreamWaitEvent)
SAME_AS(succeed, cuEventDestroy_v2) SAME_AS(succeed, cuCtxDestroy_v2)
SAME_AS(succeed, cuLinkDestroy) SAME_AS(succeed, cuModuleUnload) SAME_AS(refuse, cuModuleLoad)
SAME_AS(refuse, cuCtxSynchronize) SAME_AS(refuse, cuEventQuery) SAME_AS(refuse, cuStreamQuery)
SAME_AS(refuse, cuMemAllocHost_v2) SAME_AS(refuse, cuMemAllocManaged) SAME_AS(refuse, cuMemcpy)
SAME_AS(refuse, cuMemcpyDtoDAsync_v2) SAME_AS(refuse, cuMemcpyDtoH_v2)
SAME_AS(refuse, cuMemcpyDtoHAsync_v2) SAME_AS(refuse, cuMemcpyHtoD_v2)
SAME_AS(refuse, cuMemGetInfo_v2) SAME_AS(refuse, cuMemHostGetDevicePointer_v2)
SAME_AS(refuse, cuFuncSetAttribute) SAME_AS(refuse, cuLaunchKernelEx) SAME_AS(refuse, cuGraphCreate)
SAME_AS(refuse, cuGraphDestroy) SAME_AS(refuse, cuGraphAddKernelNode) SAME_AS(refuse, cuGraphLaunch)
SAME_AS(refuse, cuGraphInstantiateWithFlags) SAME_AS(refuse, cuGraphExecKernelNodeSetParams)
SAME_AS(refuse, cuGraphExecDestroy) SAME_AS(refuse, cuGraphAddDependencies_v2)
    // clang-format on
