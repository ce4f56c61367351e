/* CUDA's driver and NVRTC, and HIP, hipRTC and comgr. Most calls differ only in name. */
#include "gpu.h"
#include "backends/cuda/api.h"
#include "backends/hip/api.h"

#include <stdio.h>
#include <string.h>

enum { MOST_CONTEXTS = 4, HAS_MANAGED_MEMORY = 83, NON_BLOCKING_STREAM = 1 };

static _Thread_local int current, beneath[MOST_CONTEXTS], depth;
static int contexts[CARD_COUNT] = {0, 1};

cuda_machine stand_in_machine = {13000, {90, 90}, true};

void *here(const void *handle, resource kind)
{
    object *head = live(handle, kind);
    INSIST(head->card == current);
    return head;
}

int current_card(void)
{
    return current;
}

void run_with(unsigned blocks, void **arguments)
{
    const ferry_work_ *work = arguments[0];
    run_kernel(&(ferry_launch){.blocks = blocks,
                               .kernel = kernel_of(work),
                               .work = *work,
                               .partials.address = *(void **)arguments[2],
                               .arguments = arguments + HIDDEN_ARGUMENTS},
               *(ferry_failure **)arguments[1]);
}

/* CUDA alone */

int cuInit(unsigned flags)
{
    (void)flags;
    return OUTCOME;
}

int cuDriverGetVersion(int *version)
{
    MAY_FAIL(UNKNOWN_ERROR);
    *version = stand_in_machine.driver_version;
    return 0;
}

const char *hipGetErrorString(int error)
{
    return error == INVALID_IMAGE ? "invalid image" : "a planted failure";
}

int cuGetErrorString(int error, const char **text)
{
    *text = hipGetErrorString(error);
    return 0;
}

int cuDeviceGetName(char *name, int room, int card)
{
    MAY_FAIL(UNKNOWN_ERROR);
    snprintf(name, (size_t)room, "Stand-in %d", card);
    return 0;
}

int cuDeviceGetUuid(unsigned char *uuid, int card)
{
    for (int k = 0; k < 16; k++)
        uuid[k] = (unsigned char)(16 * k + card);
    return 0;
}

int hipDeviceGetUuid(unsigned char *uuid, int card)
{
    return cuDeviceGetUuid(uuid, card);
}

int cuDeviceGetAttribute(int *value, int attribute, int card)
{
    INSIST(card < CARD_COUNT);
    const int capability = stand_in_machine.capabilities[card];
    const int values[] = {
        [CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = 1024,
        [CU_DEVICE_ATTRIBUTE_WARP_SIZE] = 32,
        [CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT] = CARD_UNITS,
        [CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY] = 1,
        [CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE] = 1 << 20,
        [CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR] = capability / 10,
        [CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR] = capability % 10,
        [HAS_MANAGED_MEMORY] = 1,
        [CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS] = stand_in_machine.shares_managed_memory,
        [CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN] = CARD_SCRATCH_BYTES};
    INSIST((size_t)attribute < sizeof values / sizeof *values);
    MAY_FAIL(UNKNOWN_ERROR);
    *value = values[attribute];
    return 0;
}

int cuDeviceTotalMem_v2(size_t *bytes, int card)
{
    (void)card;
    MAY_FAIL(UNKNOWN_ERROR);
    *bytes = CARD_MEMORY_BYTES;
    return 0;
}

int cuDevicePrimaryCtxRetain(void **context, int card)
{
    MAY_FAIL(GPU_OUT_OF_MEMORY);
    *context = &contexts[card];
    return 0;
}

int cuCtxPushCurrent_v2(const int *context)
{
    INSIST(context && depth < MOST_CONTEXTS);
    MAY_FAIL(UNKNOWN_ERROR);
    beneath[depth++] = current;
    current = *context;
    count_held(CONTEXTS, 1);
    return 0;
}

/* One pop too many would take away the program's own context. */
int cuCtxPopCurrent_v2(void **context)
{
    INSIST(depth > 0);
    *context = &contexts[current];
    current = beneath[--depth];
    count_held(CONTEXTS, -1);
    return OUTCOME;
}

/* Memory that Ferry did not allocate is always the host's here. */
int cuPointerGetAttributes(void)
{
    return OUTCOME;
}

/* HIP alone */

int hipRuntimeGetVersion(int *version)
{
    MAY_FAIL(UNKNOWN_ERROR);
    *version = 60200000;
    return 0;
}

int hipGetLastError(void)
{
    return 0;
}

int hipGetDeviceProperties(hip_properties *properties, int card)
{
    MAY_FAIL(UNKNOWN_ERROR);
    *properties = (hip_properties){.totalGlobalMem = CARD_MEMORY_BYTES,
                                   .sharedMemPerBlock = CARD_SCRATCH_BYTES,
                                   .maxThreadsPerBlock = 1024,
                                   .multiProcessorCount = CARD_UNITS,
                                   .canMapHostMemory = 1,
                                   .managedMemory = 1,
                                   .concurrentManagedAccess = 1,
                                   .gcnArchName = "gfx90a:xnack-"};
    snprintf(properties->name, sizeof properties->name, "Stand-in %d", card);
    return 0;
}

int hipGetDevice(int *card)
{
    MAY_FAIL(UNKNOWN_ERROR);
    *card = current;
    return 0;
}

/* The program's own card is 0. Going back to it is like a pop, and always takes effect. */
int hipSetDevice(int card)
{
    int error = OUTCOME;
    if (!error || card == 0) {
        count_held(CONTEXTS, card - current);
        current = card;
    }
    return error;
}

int amd_comgr_get_isa_count(size_t *count)
{
    *count = 1;
    return 0;
}

int amd_comgr_get_isa_name(size_t index, const char **name)
{
    *name = "amdgcn-amd-amdhsa--gfx90a";
    return index != 0;
}

/* Both */

int cuDeviceGetCount(int *count)
{
    MAY_FAIL(UNKNOWN_ERROR);
    *count = CARD_COUNT;
    return 0;
}

int cuMemAlloc_v2(void **address, size_t bytes)
{
    MAY_FAIL(GPU_OUT_OF_MEMORY);
    char *block = new_object(BUFFERS, current, FERRY_ALLOCATION_ALIGNMENT + bytes);
    *address = memset(block + FERRY_ALLOCATION_ALIGNMENT, 0xa5, bytes);
    return 0;
}

int cuMemFree_v2(char *address)
{
    delete_object(address - FERRY_ALLOCATION_ALIGNMENT, BUFFERS);
    return OUTCOME;
}

int cuMemcpyAsync(void *to, const void *from, size_t bytes, void *stream)
{
    here(stream, STREAMS);
    MAY_FAIL(UNKNOWN_ERROR);
    memcpy(to, from, bytes);
    return 0;
}

int hipMemcpyAsync(void *to, const void *from, size_t bytes, int direction, void *stream)
{
    INSIST(direction == hipMemcpyDefault);
    return cuMemcpyAsync(to, from, bytes, stream);
}

/* The program's own calls on the default stream would not keep their order with such a stream. */
int cuStreamCreate(void **stream, unsigned flags)
{
    INSIST(!(flags & NON_BLOCKING_STREAM));
    MAY_FAIL(GPU_OUT_OF_MEMORY);
    *stream = new_object(STREAMS, current, sizeof(object));
    return 0;
}

int cuStreamDestroy_v2(void *stream)
{
    delete_object(stream, STREAMS);
    return OUTCOME;
}

int cuStreamSynchronize(void *stream)
{
    here(stream, STREAMS);
    return OUTCOME;
}

int cuStreamWaitEvent(void *stream, void *event)
{
    here(stream, STREAMS);
    here(event, EVENTS);
    return OUTCOME;
}

int cuEventCreate(void **event)
{
    MAY_FAIL(GPU_OUT_OF_MEMORY);
    *event = new_object(EVENTS, current, sizeof(card_event));
    return 0;
}

int cuEventDestroy_v2(void *event)
{
    delete_object(event, EVENTS);
    return OUTCOME;
}

int cuEventRecord(void *event, void *stream)
{
    here(stream, STREAMS);
    MAY_FAIL(UNKNOWN_ERROR);
    record_now(here(event, EVENTS));
    return 0;
}

int cuEventSynchronize(void *event)
{
    here(event, EVENTS);
    return OUTCOME;
}

int cuEventElapsedTime(float *milliseconds, void *start, void *stop)
{
    const card_event *first = here(start, EVENTS), *last = here(stop, EVENTS);
    INSIST(first->seconds > 0 && last->seconds > 0);
    MAY_FAIL(UNKNOWN_ERROR);
    *milliseconds = (float)(1e3 * (last->seconds - first->seconds));
    return 0;
}

int cuModuleLoadData(void **module, const char *image)
{
    MAY_FAIL(GPU_OUT_OF_MEMORY);
    INSIST(strcmp(image, MACHINE_CODE) == 0);
    *module = new_object(MODULES, current, sizeof(object));
    return 0;
}

/* A function is part of its module, and needs no freeing. */
int cuModuleGetFunction(void **function, void *module)
{
    MAY_FAIL(UNKNOWN_ERROR);
    *function = here(module, MODULES);
    return 0;
}

int cuFuncGetAttribute(int *value, int attribute, void *function)
{
    here(function, MODULES);
    MAY_FAIL(UNKNOWN_ERROR);
    *value = attribute == GPU_FUNCTION_MAX_LANES ? 1024 : 0;
    return 0;
}

int cuFuncSetAttribute(void *function, int attribute, int value)
{
    here(function, MODULES);
    INSIST(attribute == GPU_FUNCTION_MAX_DYNAMIC_SCRATCH && value == CARD_SCRATCH_BYTES);
    return OUTCOME;
}

int cuLaunchKernel(void *function, unsigned x, unsigned y, unsigned z, unsigned lanes,
                   unsigned lanes_y, unsigned lanes_z, unsigned scratch_bytes, void *stream,
                   void **arguments)
{
    here(function, MODULES);
    here(stream, STREAMS);
    INSIST(y * z * lanes_y * lanes_z == 1 && lanes <= 1024 && scratch_bytes <= CARD_SCRATCH_BYTES);
    MAY_FAIL(UNKNOWN_ERROR);
    run_with(x, arguments);
    return 0;
}

int cuLaunchKernelEx(const cuda_launch_config *config, void *function, void **arguments)
{
    INSIST(config->numAttrs == 1 && config->attrs->value.flag == 1);
    return cuLaunchKernel(function, config->gridDimX, config->gridDimY, config->gridDimZ,
                          config->blockDimX, config->blockDimY, config->blockDimZ,
                          config->sharedMemBytes, config->hStream, arguments);
}

/* The compilers */

int nvrtcVersion(int *major, int *minor)
{
    *major = 13;
    *minor = 0;
    return 0;
}

int nvrtcGetNumSupportedArchs(int *count)
{
    MAY_FAIL(UNKNOWN_ERROR);
    *count = 1;
    return 0;
}

int nvrtcGetSupportedArchs(int *numbers)
{
    MAY_FAIL(UNKNOWN_ERROR);
    numbers[0] = 90;
    return 0;
}

int nvrtcCreateProgram(void **program, const char *source)
{
    INSIST(source && *source);
    MAY_FAIL(UNKNOWN_ERROR);
    if (on_compilation)
        on_compilation(source);
    *program = new_object(COMPILATIONS, 0, sizeof(object));
    return 0;
}

int nvrtcCompileProgram(void *program)
{
    live(program, COMPILATIONS);
    return OUTCOME;
}

/* The log has the same text as the code. */
int nvrtcGetCUBINSize(void *program, size_t *bytes)
{
    live(program, COMPILATIONS);
    MAY_FAIL(UNKNOWN_ERROR);
    *bytes = sizeof MACHINE_CODE;
    return 0;
}

int nvrtcGetCUBIN(void *program, char *code)
{
    live(program, COMPILATIONS);
    MAY_FAIL(UNKNOWN_ERROR);
    memcpy(code, MACHINE_CODE, sizeof MACHINE_CODE);
    return 0;
}

int nvrtcDestroyProgram(void **program)
{
    delete_object(*program, COMPILATIONS);
    return OUTCOME;
}

ALSO(cuMemAllocManaged, cuMemAlloc_v2);
ALSO(cuMemHostAlloc, cuMemAlloc_v2);
ALSO(cuMemFreeHost, cuMemFree_v2);
ALSO(nvrtcGetErrorString, hipGetErrorString);
ALSO(nvrtcGetPTXSize, nvrtcGetCUBINSize);
ALSO(nvrtcGetPTX, nvrtcGetCUBIN);
ALSO(nvrtcGetProgramLogSize, nvrtcGetCUBINSize);
ALSO(nvrtcGetProgramLog, nvrtcGetCUBIN);
ALSO(hipGetDeviceCount, cuDeviceGetCount);
ALSO(hipPointerGetAttributes, cuPointerGetAttributes);
ALSO(hipMalloc, cuMemAlloc_v2);
ALSO(hipMallocManaged, cuMemAlloc_v2);
ALSO(hipHostMalloc, cuMemAlloc_v2);
ALSO(hipFree, cuMemFree_v2);
ALSO(hipHostFree, cuMemFree_v2);
ALSO(hipStreamCreateWithFlags, cuStreamCreate);
ALSO(hipStreamDestroy, cuStreamDestroy_v2);
ALSO(hipStreamSynchronize, cuStreamSynchronize);
ALSO(hipStreamWaitEvent, cuStreamWaitEvent);
ALSO(hipEventCreateWithFlags, cuEventCreate);
ALSO(hipEventDestroy, cuEventDestroy_v2);
ALSO(hipEventRecord, cuEventRecord);
ALSO(hipEventSynchronize, cuEventSynchronize);
ALSO(hipEventElapsedTime, cuEventElapsedTime);
ALSO(hipModuleLoadData, cuModuleLoadData);
ALSO(hipModuleGetFunction, cuModuleGetFunction);
ALSO(hipFuncGetAttribute, cuFuncGetAttribute);
ALSO(hipModuleLaunchKernel, cuLaunchKernel);
ALSO(hiprtcGetErrorString, hipGetErrorString);
ALSO(hiprtcCreateProgram, nvrtcCreateProgram);
ALSO(hiprtcCompileProgram, nvrtcCompileProgram);
ALSO(hiprtcGetProgramLogSize, nvrtcGetCUBINSize);
ALSO(hiprtcGetProgramLog, nvrtcGetCUBIN);
ALSO(hiprtcGetCodeSize, nvrtcGetCUBINSize);
ALSO(hiprtcGetCode, nvrtcGetCUBIN);
ALSO(hiprtcDestroyProgram, nvrtcDestroyProgram);
