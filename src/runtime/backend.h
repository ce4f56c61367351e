/* The whole contract between the runtime and a backend. The runtime checks every argument, cuts
 * launches into blocks, caches compiled code and locks a queue around each call on it. A backend
 * reports failure through ferry_fail. */
#ifndef FERRY_RUNTIME_BACKEND_H
#define FERRY_RUNTIME_BACKEND_H

#include <ferry/kernel.h>

enum { FERRY_MAX_PARAMETERS = 2 * 32, FERRY_ALLOCATION_ALIGNMENT = 128 };

typedef struct ferry_backend ferry_backend;

/* What a kernel file is compiled for. Only some compilers need the `device`. */
typedef struct {
    const char *identity; /* everything about the device that the machine code depends on */
    const char *options;
    void *device;
} ferry_target;

/* A device as its backend found it. The strings must last. */
typedef struct {
    ferry_device public; /* the runtime sets name and backend */
    void *state;
    int blocks_per_unit; /* how finely a CPU's work, or a GPU's reduction, is cut */
    ferry_target target;
    /* A kernel may use so many registers that a large block does not fit. Its file is then compiled
     * again with these options, which ration them. NULL if the compiler has no such options. */
    const char *crowded_options;
} ferry_backend_device;

/* An address, and the allocation that holds it if there is one. */
typedef struct {
    void *address;
    void *allocation; /* the backend's handle, or NULL */
    size_t offset;
} ferry_place;

typedef struct {
    void *data; /* from malloc */
    size_t bytes;
} ferry_image;

typedef struct {
    const ferry_kernel_ *kernel;
    void *function; /* from find_function; NULL for a backend without a compiler */
    ferry_work_ work;
    ferry_index blocks;
    int lanes; /* the team size, in whole warps */
    ferry_place partials;
    void *const *arguments;    /* the address of each argument */
    const ferry_place *places; /* by parameter; set for all but plain values */
} ferry_launch;

/* For backends that compile kernel files at run time. */
typedef struct {
    const char *lowering; /* the text that goes ahead of each kernel file */
    /* Fails if the compiler is missing, in which case cached code is still used. */
    ferry_status (*version)(const ferry_target *target, const char **version);
    ferry_status (*compile)(const ferry_target *target, const char *source, ferry_image *image);
    ferry_status (*load)(void *device, const ferry_target *target, const ferry_image *image,
                         void **module);
    /* `max_lanes` is the largest block that the function's registers allow. */
    ferry_status (*find_function)(void *device, void *module, const char *name, void **function,
                                  int *max_lanes);
} ferry_compiler;

struct ferry_backend {
    const char *name;
    int preference; /* among devices of one class, "auto" takes the highest; never one below 0 */
    const ferry_compiler *compiler; /* NULL if kernels are compiled ahead of time */

    /* Called once. Calls ferry_add_device for each device, or says why there is none. */
    ferry_status (*probe)(void);

    /* `native` is NULL, or the address of the user's own stream, which is borrowed. */
    ferry_status (*open)(void *device, void *const *native, void **stream);
    void *(*native_stream)(void *stream); /* NULL if the backend has no such thing */
    void (*close)(void *stream);
    ferry_status (*wait)(void *stream);
    /* After a wait: copies out the stream's failure record, and clears it. */
    ferry_status (*take_failure)(void *stream, ferry_failure_ *failure);
    ferry_status (*launch)(void *stream, const ferry_launch *launch);

    /* `space` is device memory, or one that the device says it has. */
    ferry_status (*allocate)(void *device, ferry_space space, size_t bytes, ferry_place *place);
    void (*release)(void *device, ferry_space space, const ferry_place *place, size_t bytes);
    /* Whether kernels can use memory that Ferry did not allocate. NULL means never. */
    bool (*reaches)(void *device, const void *address);
    /* Each side is this device's memory or the host's. The runtime waits where it must. */
    ferry_status (*copy)(void *stream, const ferry_place *to, const ferry_place *from,
                         size_t bytes);

    ferry_status (*create_event)(void *device, void **event);
    void (*destroy_event)(void *event);
    ferry_status (*record_event)(void *stream, void *event);
    ferry_status (*wait_event)(void *event);
    ferry_status (*queue_after)(void *stream, void *event);
    ferry_status (*seconds_between)(void *start, void *stop, double *seconds);
};

ferry_status ferry_add_device(const ferry_backend *table, const ferry_backend_device *found);

#endif
