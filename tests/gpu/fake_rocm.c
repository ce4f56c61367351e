/* The HIP runtime of ROCm RELEASE on a node with two cards and no compiler. It runs nothing, but
 * refuses what AMD's would. FAKE_TARGET renames the first card's processor, and FAKE_OLD_DRIVER
 * makes it refuse all code. With FAKE_EXCLUSIVE_MEMORY, the host may not touch managed memory while
 * a kernel runs. With FAKE_FEW_REGISTERS, each kernel is limited to 32 lanes. */
#include "backends/hip/api.h"

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INVALID_VALUE = 1, INVALID_IMAGE = 200, WRONG_DEVICE = 400, MOST_BLOCKS = 64 };

static _Thread_local int current, kept_error;
static int streams[] = {0, 1};
static struct {
    char *address;
    size_t bytes;
    hip_pointer facts;
} blocks[MOST_BLOCKS];
static int block_count;

static int allocate(void **address, size_t bytes, bool on_device)
{
    if (block_count == MOST_BLOCKS || !(*address = calloc(1, bytes)))
        return GPU_OUT_OF_MEMORY;
    blocks[block_count].address = *address;
    blocks[block_count].bytes = bytes;
    /* ROCm 6 put "unregistered" ahead of "host" and "device". */
    blocks[block_count++].facts =
        (hip_pointer){.memoryType = on_device + (RELEASE >= 6), .device = current};
    return 0;
}

int hipRuntimeGetVersion(int *version)
{
    *version = RELEASE * 10000000 + 2 * 100000 + 345;
    return 0;
}

const char *hipGetErrorString(int error)
{
    return error == INVALID_IMAGE ? "invalid image" : "invalid call";
}

int hipGetLastError(void)
{
    const int error = kept_error;
    kept_error = 0;
    return error;
}

int hipGetDeviceCount(int *count)
{
    *count = 2;
    return 0;
}

int hipGetDeviceProperties(hip_properties *properties, int device)
{
    const char *target = device == 0 ? getenv("FAKE_TARGET") : NULL;
    *properties = (hip_properties){.totalGlobalMem = 1 << 30,
                                   .sharedMemPerBlock = 64 << 10,
                                   .maxThreadsPerBlock = 1024,
                                   .multiProcessorCount = 110,
                                   .managedMemory = true,
                                   .concurrentManagedAccess = !getenv("FAKE_EXCLUSIVE_MEMORY")};
    snprintf(properties->name, sizeof properties->name, "Card %d", device);
    snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "%s:sramecc+:xnack-",
             target ? target : "gfx90a");
    return 0;
}

int hipGetDevice(int *device)
{
    *device = current;
    return 0;
}

int hipSetDevice(int device)
{
    current = device;
    return 0;
}

int hipMalloc(void **address, size_t bytes)
{
    return allocate(address, bytes, true);
}

int hipHostMalloc(void **address, size_t bytes, unsigned flags)
{
    (void)flags;
    return allocate(address, bytes, false);
}

int hipPointerGetAttributes(hip_pointer *pointer, const void *address)
{
    *pointer = (hip_pointer){0};
    for (int k = 0; k < block_count; k++) {
        if ((uintptr_t)address - (uintptr_t)blocks[k].address < blocks[k].bytes) {
            *pointer = blocks[k].facts;
            return 0;
        }
    }
    return RELEASE >= 6 ? 0 : INVALID_VALUE;
}

int hipStreamCreateWithFlags(void **stream, unsigned flags)
{
    (void)flags;
    *stream = &streams[current];
    return 0;
}

int hipModuleLoadData(const void **module, const void *image)
{
    *module = image;
    const int error = getenv("FAKE_OLD_DRIVER") ? INVALID_IMAGE : 0;
    if (error && RELEASE >= 7) /* earlier ones forget it at the next call */
        kept_error = error;
    return error;
}

/* Reads the image only now, as AMD's may. */
int hipModuleGetFunction(void **function, const Elf64_Ehdr *module, const char *name)
{
    *function = &streams[current];
    return module->e_machine == EM_AMDGPU && memmem(module, module->e_shoff, name, strlen(name) + 1)
               ? 0
               : INVALID_IMAGE;
}

int hipFuncGetAttribute(int *value, int attribute, void *function)
{
    const int lanes = getenv("FAKE_FEW_REGISTERS") ? 32 : 1024;
    *value = attribute == GPU_FUNCTION_MAX_LANES ? lanes : 0;
    return function ? 0 : INVALID_VALUE;
}

int hipModuleLaunchKernel(const int *function, unsigned x, unsigned y, unsigned z, unsigned lanes,
                          unsigned lanes_y, unsigned lanes_z, unsigned scratch, const int *stream)
{
    if (*function != current || *stream != current)
        return WRONG_DEVICE;
    uint64_t block = (uint64_t)lanes * lanes_y * lanes_z;
    bool fits = block <= 1024 && block * x * y * z <= UINT32_MAX && scratch <= 64 << 10;
    return fits && lanes % 64 == 0 ? 0 : INVALID_VALUE;
}

// clang-format off
#define SUCCEEDS(name) int name(void) { return 0; }
SUCCEEDS(hipMemcpyAsync) SUCCEEDS(hipMallocManaged) SUCCEEDS(hipFree)
SUCCEEDS(hipHostFree) SUCCEEDS(hipStreamDestroy) SUCCEEDS(hipStreamSynchronize)
SUCCEEDS(hipStreamWaitEvent) SUCCEEDS(hipEventCreateWithFlags) SUCCEEDS(hipEventDestroy)
SUCCEEDS(hipEventRecord) SUCCEEDS(hipEventSynchronize) SUCCEEDS(hipEventElapsedTime)
#if RELEASE >= 6
SUCCEEDS(hipGraphCreate) SUCCEEDS(hipGraphDestroy) SUCCEEDS(hipGraphAddKernelNode)
SUCCEEDS(hipGraphInstantiateWithFlags) SUCCEEDS(hipGraphExecKernelNodeSetParams)
SUCCEEDS(hipGraphLaunch) SUCCEEDS(hipGraphExecDestroy) SUCCEEDS(hipDeviceGetUuid)
#endif
