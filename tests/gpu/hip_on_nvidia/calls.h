/* A stand-in for ROCm's libraries that runs on an NVIDIA card, so that the hip backend's host code
 * can pass the conformance suite. exports.c has the library's face, from AMD's headers, and
 * platform.c the work, from the headers of HIP's NVIDIA platform. Both give a call the same name.
 */
#ifndef TESTS_HIP_ON_NVIDIA_CALLS_H
#define TESTS_HIP_ON_NVIDIA_CALLS_H

// clang-format off
/* F(result, name, parameters, arguments), for the calls that pass straight through */
#define EACH_PLAIN_CALL(F)                                                                         \
    F(hipError_t, hipGetLastError, (void), ())                                                     \
    F(const char *, hipGetErrorString, (hipError_t error), (error))                                \
    F(hipError_t, hipGetDeviceCount, (int *count), (count))                                        \
    F(hipError_t, hipGetDevice, (int *device), (device))                                           \
    F(hipError_t, hipSetDevice, (int device), (device))                                            \
    F(hipError_t, hipPointerGetAttributes, (hipPointerAttribute_t *found, const void *at),         \
      (found, at))                                                                                 \
    F(hipError_t, hipMalloc, (void **at, size_t bytes), (at, bytes))                               \
    F(hipError_t, hipMallocManaged, (void **at, size_t bytes, unsigned flags), (at, bytes, flags)) \
    F(hipError_t, hipFree, (void *at), (at))                                                       \
    F(hipError_t, hipHostMalloc, (void **at, size_t bytes, unsigned flags), (at, bytes, flags))    \
    F(hipError_t, hipHostFree, (void *at), (at))                                                   \
    F(hipError_t, hipMemcpyAsync,                                                                  \
      (void *to, const void *from, size_t bytes, hipMemcpyKind kind, hipStream_t stream),          \
      (to, from, bytes, kind, stream))                                                             \
    F(hipError_t, hipMemsetD32Async,                                                               \
      (hipDeviceptr_t at, int value, size_t count, hipStream_t stream),                            \
      (at, value, count, stream))                                                                  \
    F(hipError_t, hipStreamCreateWithFlags, (hipStream_t *stream, unsigned flags),                 \
      (stream, flags))                                                                             \
    F(hipError_t, hipStreamDestroy, (hipStream_t stream), (stream))                                \
    F(hipError_t, hipStreamSynchronize, (hipStream_t stream), (stream))                            \
    F(hipError_t, hipStreamWaitEvent, (hipStream_t stream, hipEvent_t event, unsigned flags),      \
      (stream, event, flags))                                                                      \
    F(hipError_t, hipEventCreateWithFlags, (hipEvent_t *event, unsigned flags), (event, flags))    \
    F(hipError_t, hipEventDestroy, (hipEvent_t event), (event))                                    \
    F(hipError_t, hipEventRecord, (hipEvent_t event, hipStream_t stream), (event, stream))         \
    F(hipError_t, hipEventSynchronize, (hipEvent_t event), (event))                                \
    F(hipError_t, hipEventElapsedTime, (float *time, hipEvent_t start, hipEvent_t stop),           \
      (time, start, stop))                                                                         \
    F(hipError_t, hipModuleLoadData, (hipModule_t *module, const void *image), (module, image))    \
    F(hipError_t, hipModuleGetFunction,                                                            \
      (hipFunction_t *function, hipModule_t module, const char *name), (function, module, name))   \
    F(hipError_t, hipFuncGetAttribute,                                                             \
      (int *value, hipFunction_attribute which, hipFunction_t function), (value, which, function)) \
    F(hipError_t, hipModuleLaunchKernel,                                                           \
      (hipFunction_t function, unsigned x, unsigned y, unsigned z, unsigned lanes_x,               \
       unsigned lanes_y, unsigned lanes_z, unsigned scratch, hipStream_t stream, void **arguments, \
       void **extra),                                                                              \
      (function, x, y, z, lanes_x, lanes_y, lanes_z, scratch, stream, arguments, extra))           \
    F(const char *, hiprtcGetErrorString, (hiprtcResult error), (error))                           \
    F(hiprtcResult, hiprtcGetProgramLogSize, (hiprtcProgram program, size_t *bytes),               \
      (program, bytes))                                                                            \
    F(hiprtcResult, hiprtcGetProgramLog, (hiprtcProgram program, char *log), (program, log))       \
    F(hiprtcResult, hiprtcGetCodeSize, (hiprtcProgram program, size_t *bytes), (program, bytes))   \
    F(hiprtcResult, hiprtcGetCode, (hiprtcProgram program, char *code), (program, code))           \
    F(hiprtcResult, hiprtcDestroyProgram, (hiprtcProgram *program), (program))

/* Those that platform.c adjusts. */
#define EACH_ADJUSTED_CALL(F)                                                                      \
    F(hipError_t, hipGetDeviceProperties, (hipDeviceProp_t *found, int device), (found, device))   \
    F(hiprtcResult, hiprtcCreateProgram,                                                           \
      (hiprtcProgram *program, const char *source, const char *name, int count,                    \
       const char **headers, const char **names),                                                  \
      (program, source, name, count, headers, names))                                              \
    F(hiprtcResult, hiprtcCompileProgram,                                                          \
      (hiprtcProgram program, int count, const char **options), (program, count, options))
// clang-format on

#define DECLARE_CALL(result, name, parameters, arguments) result nvidia_##name parameters;
EACH_PLAIN_CALL(DECLARE_CALL)
EACH_ADJUSTED_CALL(DECLARE_CALL)

/* The card passes for an AMD processor whose wavefronts have 32 lanes too. */
#define PRETENDED_TARGET "gfx1030"

#endif
