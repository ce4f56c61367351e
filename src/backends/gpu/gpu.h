/* What CUDA and HIP have in common. A vendor's backend fills in these tables and describes its
 * devices; everything else is here. Handles are opaque, and calls return 0 for success. */
#ifndef FERRY_BACKENDS_GPU_H
#define FERRY_BACKENDS_GPU_H

#include "runtime/backend.h"

/* Both vendors give these the same values. */
enum {
    GPU_OUT_OF_MEMORY = 2,
    GPU_STREAM_NON_BLOCKING = 1,
    GPU_HOST_PORTABLE = 1,
    GPU_HOST_MAPPED = 2,
    GPU_ATTACH_GLOBAL = 1,
    GPU_FUNCTION_MAX_LANES = 0,
    GPU_FUNCTION_STATIC_SCRATCH = 1,
    GPU_FUNCTION_MAX_DYNAMIC_SCRATCH = 8
};

typedef struct {
    const char *vendor;
    const char *(*error_text)(int error);
    bool (*is_device_memory)(const void *address, int ordinal);

    int (*push_context)(void *context);
    int (*pop_context)(void **context);
    int (*allocate)(void **address, size_t bytes);
    int (*allocate_managed)(void **address, size_t bytes, unsigned flags);
    int (*release)(void *address);
    int (*allocate_host)(void **address, size_t bytes, unsigned flags);
    int (*release_host)(void *address);
    int (*copy)(void *to, const void *from, size_t bytes, void *stream);
    int (*create_stream)(void **stream, unsigned flags);
    int (*destroy_stream)(void *stream);
    int (*wait_stream)(void *stream);
    int (*stream_after)(void *stream, void *event, unsigned flags);
    int (*create_event)(void **event, unsigned flags);
    int (*destroy_event)(void *event);
    int (*record_event)(void *event, void *stream);
    int (*wait_event)(void *event);
    int (*milliseconds_between)(float *milliseconds, void *start, void *stop);
    int (*load_module)(void **module, const void *image);
    int (*find_function)(void **function, void *module, const char *name);
    int (*get_function_attribute)(int *value, int attribute, void *function);
    int (*set_function_attribute)(void *function, int attribute, int value);
    int (*launch)(void *function, unsigned blocks, unsigned blocks_y, unsigned blocks_z,
                  unsigned lanes, unsigned lanes_y, unsigned lanes_z, unsigned scratch_bytes,
                  void *stream, void **arguments, void **extra);
} gpu_driver;

typedef struct {
    const char *(*error_text)(int error);
    int (*create)(void **program, const char *source, const char *name, int header_count,
                  const char *const *headers, const char *const *header_names);
    int (*compile)(void *program, int option_count, const char *const *options);
    int (*log_bytes)(void *program, size_t *bytes);
    int (*log)(void *program, char *text);
    int (*image_bytes)(void *program, size_t *bytes);
    int (*image)(void *program, char *data);
    int (*destroy)(void **program);
} gpu_compiler;

typedef struct gpu_device {
    const gpu_driver *driver;
    int ordinal;
    int block_scratch_bytes; /* static and dynamic together */
    /* A context takes time and memory, so it is made when the first queue opens. */
    int (*create_context)(struct gpu_device *device);
    void *context;
} gpu_device;

/* FERRY_OK for 0; otherwise fails with the driver's words, after `action`. */
ferry_status ferry_gpu_check(const gpu_driver *driver, int error, const char *action);

/* `options` are separated by blanks. */
ferry_status ferry_gpu_compile(const gpu_compiler *compiler, const char *options,
                               const char *source, ferry_image *image);
ferry_status ferry_gpu_load(void *device, const ferry_target *target, const ferry_image *image,
                            void **module);
ferry_status ferry_gpu_find_function(void *device, void *module, const char *name, void **function,
                                     int *max_lanes);

ferry_status ferry_gpu_open(void *device, void *const *native, void **stream);
void *ferry_gpu_native_stream(void *stream);
void ferry_gpu_close(void *stream);
ferry_status ferry_gpu_wait(void *stream);
ferry_status ferry_gpu_take_failure(void *stream, ferry_failure_ *failure);
ferry_status ferry_gpu_launch(void *stream, const ferry_launch *launch);
ferry_status ferry_gpu_allocate(void *device, ferry_space space, size_t bytes, ferry_place *place);
void ferry_gpu_release(void *device, ferry_space space, const ferry_place *place, size_t bytes);
bool ferry_gpu_reaches(void *device, const void *address);
ferry_status ferry_gpu_copy(void *stream, const ferry_place *to, const ferry_place *from,
                            size_t bytes);
ferry_status ferry_gpu_create_event(void *device, void **event);
void ferry_gpu_destroy_event(void *event);
ferry_status ferry_gpu_record_event(void *stream, void *event);
ferry_status ferry_gpu_wait_event(void *event);
ferry_status ferry_gpu_queue_after(void *stream, void *event);
ferry_status ferry_gpu_seconds_between(void *start, void *stop, double *seconds);

#define FERRY_GPU_TABLE_ENTRIES                                                                 \
    .open = ferry_gpu_open, .native_stream = ferry_gpu_native_stream, .close = ferry_gpu_close, \
    .wait = ferry_gpu_wait, .take_failure = ferry_gpu_take_failure, .launch = ferry_gpu_launch, \
    .allocate = ferry_gpu_allocate, .release = ferry_gpu_release, .reaches = ferry_gpu_reaches, \
    .copy = ferry_gpu_copy, .create_event = ferry_gpu_create_event,                             \
    .destroy_event = ferry_gpu_destroy_event, .record_event = ferry_gpu_record_event,           \
    .wait_event = ferry_gpu_wait_event, .queue_after = ferry_gpu_queue_after,                   \
    .seconds_between = ferry_gpu_seconds_between

#endif
