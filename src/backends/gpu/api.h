/* The calls that CUDA and HIP have in common, declared here so that building needs no headers.
 * Handles are opaque, and calls return 0 for success. tests/gpu/declarations compares them with the
 * vendors'. */
#ifndef FERRY_BACKENDS_GPU_API_H
#define FERRY_BACKENDS_GPU_API_H

#include <stdbool.h>
#include <stddef.h>

/* Both vendors give these the same values. */
enum {
    GPU_OUT_OF_MEMORY = 2,
    GPU_STREAM_DEFAULT = 0,
    GPU_HOST_PORTABLE = 1,
    GPU_HOST_MAPPED = 2,
    GPU_ATTACH_GLOBAL = 1,
    GPU_FUNCTION_MAX_LANES = 0,
    GPU_FUNCTION_STATIC_SCRATCH = 1,
    GPU_FUNCTION_MAX_DYNAMIC_SCRATCH = 8
};

typedef struct {
    void *function;
    unsigned blocks, lanes, scratch_bytes;
    void **arguments;
    bool is_dependent; /* it may start before the kernel ahead has ended, and waits for that itself
                        */
} gpu_launch;

typedef int gpu_plain_launch(void *function, unsigned blocks, unsigned blocks_y, unsigned blocks_z,
                             unsigned lanes, unsigned lanes_y, unsigned lanes_z,
                             unsigned scratch_bytes, void *stream, void **arguments, void **extra);

typedef struct {
    const char *vendor;
    const char *(*error_text)(int error);
    bool (*is_device_memory)(const void *address, int ordinal);
    int (*launch)(const gpu_launch *launch, void *stream);
    /* `after` is NULL for a graph's first node. */
    int (*add_node)(void **node, void *graph, void *after, const gpu_launch *launch);
    int (*set_node)(void *instance, void *node, const gpu_launch *launch);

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
    /* NULL where a kernel needs no leave to use all scratch. */
    int (*set_function_attribute)(void *function, int attribute, int value);
    int (*create_graph)(void **graph, unsigned flags);
    int (*destroy_graph)(void *graph);
    int (*instantiate)(void **instance, void *graph, unsigned long long flags);
    int (*launch_instance)(void *instance, void *stream);
    int (*destroy_instance)(void *instance);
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
    int (*assembly_bytes)(void *program, size_t *bytes); /* only NVRTC has these two */
    int (*assembly)(void *program, char *text);
    int (*destroy)(void **program);
} gpu_compiler;

#endif
