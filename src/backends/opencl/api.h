/* The part of OpenCL 1.2 that the backend uses, declared here so that building needs no headers.
 * Handles are opaque. */
#ifndef FERRY_BACKENDS_OPENCL_API_H
#define FERRY_BACKENDS_OPENCL_API_H

#include <ferry/status.h>

enum {
    CL_DEVICE_NOT_FOUND = -1,
    CL_MEM_OBJECT_ALLOCATION_FAILURE = -4,
    CL_OUT_OF_HOST_MEMORY = -6,
    CL_INVALID_COMMAND_QUEUE = -36,
    CL_INVALID_BUFFER_SIZE = -61,
    CL_PLATFORM_NOT_FOUND_KHR = -1001,

    CL_DEVICE_TYPE_CPU = 1 << 1,
    CL_DEVICE_TYPE_GPU = 1 << 2,
    CL_DEVICE_TYPE_ACCELERATOR = 1 << 3,
    CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT = 1 << 7,
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE = 1 << 0,
    CL_QUEUE_PROFILING_ENABLE = 1 << 1,
    CL_MEM_READ_WRITE = 1 << 0,
    CL_MEM_COPY_HOST_PTR = 1 << 5,

    CL_PLATFORM_VERSION = 0x0901,
    CL_PLATFORM_NAME = 0x0902,
    CL_DEVICE_TYPE = 0x1000,
    CL_DEVICE_MAX_COMPUTE_UNITS = 0x1002,
    CL_DEVICE_MAX_WORK_GROUP_SIZE = 0x1004,
    CL_DEVICE_MAX_MEM_ALLOC_SIZE = 0x1010,
    CL_DEVICE_SINGLE_FP_CONFIG = 0x101B,
    CL_DEVICE_GLOBAL_MEM_CACHE_SIZE = 0x101E,
    CL_DEVICE_GLOBAL_MEM_SIZE = 0x101F,
    CL_DEVICE_LOCAL_MEM_SIZE = 0x1023,
    CL_DEVICE_NAME = 0x102B,
    CL_DRIVER_VERSION = 0x102D,
    CL_DEVICE_VERSION = 0x102F,
    CL_DEVICE_EXTENSIONS = 0x1030,
    CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT = 0x103A,
    CL_DEVICE_UUID_KHR = 0x106A,
    CL_QUEUE_CONTEXT = 0x1090,
    CL_QUEUE_PROPERTIES = 0x1093,
    CL_PROGRAM_BINARY_SIZES = 0x1165,
    CL_PROGRAM_BINARIES = 0x1166,
    CL_PROGRAM_KERNEL_NAMES = 0x1168,
    CL_PROGRAM_BUILD_LOG = 0x1183,
    CL_KERNEL_WORK_GROUP_SIZE = 0x11B0,
    CL_PROFILING_COMMAND_END = 0x1283,
    CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV = 0x4000
};

#define CL_QUERY_ uint32_t what, size_t room, void *value, size_t *bytes
#define CL_ORDER_ uint32_t wait_count, void *const *wait_list, void **event

/* F(result, name without its "cl", parameters) */
#define FERRY_OPENCL_FUNCTIONS(F)                                                                  \
    F(int32_t, GetPlatformIDs, (uint32_t room, void **platforms, uint32_t *count))                 \
    F(int32_t, GetPlatformInfo, (void *platform, CL_QUERY_))                                       \
    F(int32_t, GetDeviceIDs,                                                                       \
      (void *platform, uint64_t types, uint32_t room, void **devices, uint32_t *count))            \
    F(int32_t, GetDeviceInfo, (void *device, CL_QUERY_))                                           \
    F(void *, CreateContext,                                                                       \
      (const intptr_t *properties, uint32_t count, void *const *devices, void *notify, void *data, \
       int32_t *error))                                                                            \
    F(void *, CreateCommandQueue,                                                                  \
      (void *context, void *device, uint64_t properties, int32_t *error))                          \
    F(int32_t, GetCommandQueueInfo, (void *queue, CL_QUERY_))                                      \
    F(int32_t, ReleaseCommandQueue, (void *queue))                                                 \
    F(int32_t, Flush, (void *queue))                                                               \
    F(int32_t, Finish, (void *queue))                                                              \
    F(void *, CreateBuffer,                                                                        \
      (void *context, uint64_t flags, size_t bytes, void *host, int32_t *error))                   \
    F(int32_t, ReleaseMemObject, (void *buffer))                                                   \
    F(int32_t, EnqueueReadBuffer,                                                                  \
      (void *queue, void *buffer, uint32_t blocking, size_t offset, size_t bytes, void *host,      \
       CL_ORDER_))                                                                                 \
    F(int32_t, EnqueueWriteBuffer,                                                                 \
      (void *queue, void *buffer, uint32_t blocking, size_t offset, size_t bytes,                  \
       const void *host, CL_ORDER_))                                                               \
    F(int32_t, EnqueueCopyBuffer,                                                                  \
      (void *queue, void *from, void *to, size_t from_offset, size_t to_offset, size_t bytes,      \
       CL_ORDER_))                                                                                 \
    F(int32_t, EnqueueNDRangeKernel,                                                               \
      (void *queue, void *kernel, uint32_t rank, const size_t *offset, const size_t *global,       \
       const size_t *local, CL_ORDER_))                                                            \
    F(int32_t, EnqueueMarkerWithWaitList, (void *queue, CL_ORDER_))                                \
    F(int32_t, EnqueueBarrierWithWaitList, (void *queue, CL_ORDER_))                               \
    F(int32_t, WaitForEvents, (uint32_t count, void *const *events))                               \
    F(int32_t, GetEventProfilingInfo, (void *event, CL_QUERY_))                                    \
    F(int32_t, ReleaseEvent, (void *event))                                                        \
    F(void *, CreateProgramWithSource,                                                             \
      (void *context, uint32_t count, const char **texts, const size_t *lengths, int32_t *error))  \
    F(void *, CreateProgramWithBinary,                                                             \
      (void *context, uint32_t count, void *const *devices, const size_t *lengths,                 \
       const unsigned char **images, int32_t *statuses, int32_t *error))                           \
    F(int32_t, BuildProgram,                                                                       \
      (void *program, uint32_t count, void *const *devices, const char *options, void *notify,     \
       void *data))                                                                                \
    F(int32_t, GetProgramInfo, (void *program, CL_QUERY_))                                         \
    F(int32_t, GetProgramBuildInfo, (void *program, void *device, CL_QUERY_))                      \
    F(int32_t, ReleaseProgram, (void *program))                                                    \
    F(void *, CreateKernel, (void *program, const char *name, int32_t *error))                     \
    F(int32_t, GetKernelWorkGroupInfo, (void *kernel, void *device, CL_QUERY_))                    \
    F(int32_t, ReleaseKernel, (void *kernel))                                                      \
    F(int32_t, SetKernelArg, (void *kernel, uint32_t index, size_t bytes, const void *value))

#define FERRY_OPENCL_FIELD(result, name, parameters) result(*name) parameters;
extern struct ferry_opencl_api {
    FERRY_OPENCL_FUNCTIONS(FERRY_OPENCL_FIELD)
} ferry_cl;

ferry_status ferry_opencl_load(void);

/* FERRY_OK for 0; otherwise fails with the error's name, after `action`. */
ferry_status ferry_opencl_check(int32_t error, const char *action);

#endif
