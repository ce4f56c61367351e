/* What CUDA and HIP have in common. A vendor's backend fills in the tables of api.h and
 * describes its devices; everything else is here. */
#ifndef FERRY_BACKENDS_GPU_H
#define FERRY_BACKENDS_GPU_H

#include "backends/gpu/api.h"
#include "runtime/backend.h"

/* Left for a kernel's reductions, scans and broadcasts. */
enum { GPU_EXCHANGE_ALLOWANCE_BYTES = 16 << 10 };

/* Enough for several waves of blocks, so that a reduction's last wave is short. */
enum { GPU_REDUCING_BLOCKS_PER_UNIT = 16 };

/* Room for these is static, so that a lack of memory cannot lose a device for good. */
enum { GPU_MAX_DEVICES = 64 };

typedef struct gpu_device {
    const gpu_driver *driver;
    int ordinal;
    int block_scratch_bytes; /* static and dynamic together */
    /* A context takes time and memory, so it is made when the first queue opens. */
    int (*create_context)(struct gpu_device *device);
    void *context;
    bool has_dependent_launch;
} gpu_device;

/* FERRY_OK for 0; otherwise fails with the driver's words, after `action`. */
ferry_status ferry_gpu_check(const gpu_driver *driver, int error, const char *action);

/* Ends the message that a compiler is missing. */
#define GPU_OR_CACHE \
    "or run 'ferry compile' where there is one, and name its cache in FERRY_CACHE_DIR"

/* Appends to a list with commas, as far as there is room. */
void ferry_gpu_add_name(char *list, size_t room, const char *name);

/* `options` are separated by blanks. */
/* `assembly` may be NULL. It ends with a zero. */
ferry_status ferry_gpu_compile(const gpu_compiler *compiler, const char *options,
                               const char *source, ferry_image *image, ferry_image *assembly);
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

extern const graph_calls ferry_gpu_graphs;

#define FERRY_GPU_TABLE_ENTRIES                                                                 \
    .open = ferry_gpu_open, .native_stream = ferry_gpu_native_stream, .close = ferry_gpu_close, \
    .wait = ferry_gpu_wait, .take_failure = ferry_gpu_take_failure, .launch = ferry_gpu_launch, \
    .allocate = ferry_gpu_allocate, .release = ferry_gpu_release, .reaches = ferry_gpu_reaches, \
    .copy = ferry_gpu_copy, .create_event = ferry_gpu_create_event,                             \
    .destroy_event = ferry_gpu_destroy_event, .record_event = ferry_gpu_record_event,           \
    .wait_event = ferry_gpu_wait_event, .queue_after = ferry_gpu_queue_after,                   \
    .seconds_between = ferry_gpu_seconds_between

#endif
