/* The whole contract between the runtime and a backend, whether built in or a plug-in. The runtime
 * checks every argument, cuts launches into blocks, caches compiled code and locks a queue around
 * each call on it. A backend reports failure through ferry_fail.
 *
 * Set members by name. Later releases may append some, for which zero keeps today's meaning. */
#ifndef FERRY_BACKEND_H
#define FERRY_BACKEND_H

#include <ferry/device.h>
#include <ferry/memory.h>

#include <ferry/lowering/core/launch.h>

FERRY_BEGIN_C_

/* Rises whenever a struct here grows. */
#define FERRY_BACKEND_VERSION 1

enum { FERRY_ALLOCATION_ALIGNMENT = 128 };

/* What a kernel file is compiled for. Only some compilers need the `device`. */
typedef struct ferry_target {
    const char *identity; /* everything about the device that the machine code depends on */
    const char *options;
    void *device;
} ferry_target;

/* A device as its backend found it. The strings must last. */
typedef struct ferry_backend_device {
    ferry_device traits; /* the runtime sets name and backend */
    void *state;         /* what the table's entries get as `device` */
    int blocks_per_unit; /* how finely a CPU's work, or a GPU's reduction, is cut; 0 means 1 */
    /* For a GPU whose blocks are slow to start: how finely all other work is cut. 0 means a block
     * for each team. */
    int most_blocks_per_unit;
    ferry_target target; /* for a backend with a compiler */
    /* A kernel may use so many registers that a large block does not fit. Its file is then compiled
     * again with these options, which ration them. NULL if the compiler has no such options. */
    const char *crowded_options;
} ferry_backend_device;

/* An address, and the allocation that holds it if there is one. */
typedef struct ferry_place {
    void *address;
    void *allocation; /* the backend's handle, or NULL */
    size_t offset;
} ferry_place;

/* Each stream has one, which its kernels fill in. All zeros means that none has failed. */
typedef ferry_failure_ ferry_failure;

/* It and all that it points to are valid until the table's `launch` returns. */
typedef struct ferry_launch {
    ferry_index blocks;   /* at least 1; they may run in any order, or at once */
    int lanes;            /* of a block: the team size, in whole groups */
    size_t scratch_bytes; /* for each block */

    /* The rest is for a backend with a compiler. Like its lowering, it follows the release. */
    void *function; /* from find_function */
    const struct ferry_kernel_ *kernel;
    ferry_work_ work;
    ferry_place partials;
    void *const *arguments;    /* the address of each argument */
    const ferry_place *places; /* by parameter; set for all but plain values */
    ferry_index grain_; /* cutting the blocks at multiples of this changes no result; 0 for none */
} ferry_launch;

typedef struct ferry_image {
    void *data; /* from malloc */
    size_t bytes;
} ferry_image;

/* For backends that compile kernel files at run time. All but the last two are required. Several
 * threads may call them at once. */
typedef struct ferry_compiler {
    const char *lowering; /* the text that goes ahead of each kernel file */
    /* Fails if the compiler is missing, in which case cached code is still used. */
    ferry_status (*version)(const ferry_target *target, const char **version);
    ferry_status (*compile)(const ferry_target *target, const char *source, ferry_image *image);
    ferry_status (*load)(void *device, const ferry_target *target, const ferry_image *image,
                         void **module);
    /* `max_lanes` is the largest block that the function's registers allow. */
    ferry_status (*find_function)(void *device, void *module, const char *name, void **function,
                                  int *max_lanes);
    /* With a number after it, this sets a budget of registers on devices with crowded_options. */
    const char *register_option_;
    /* True if one kernel costs about as much as its whole file. NULL means never. */
    bool (*takes_whole_files_)(const ferry_target *target);
} ferry_compiler;

typedef struct ferry_backend {
    const char *name;
    int preference; /* among devices of one class, "auto" takes the highest; never one below 0 */
    const ferry_compiler *compiler; /* NULL if kernels are compiled ahead of time */

    /* Called once. Calls ferry_add_device for each device, or says why there is none. */
    ferry_status (*probe)(void);

    /* A stream is the backend's side of a queue. `native` is NULL, or the address of the user's own
     * stream, which is borrowed. */
    ferry_status (*open)(void *device, void *const *native, void **stream);
    void *(*native_stream)(void *stream); /* NULL if the backend has no such thing */
    void (*close)(void *stream);
    ferry_status (*launch)(void *stream, const ferry_launch *launch);
    /* After a wait: copies out the stream's failure record, and clears it. */
    ferry_status (*take_failure)(void *stream, ferry_failure *failure);

    /* `space` is device memory, or one that the device says it has. `bytes` is not 0. The address
     * must be a multiple of FERRY_ALLOCATION_ALIGNMENT, and no other memory's in the process. */
    ferry_status (*allocate)(void *device, ferry_space space, size_t bytes, ferry_place *place);
    void (*release)(void *device, ferry_space space, const ferry_place *place, size_t bytes);
    /* Whether memory that Ferry did not allocate is the device's own. NULL means never. */
    bool (*reaches)(void *device, const void *address);
    /* Each side is this device's memory or the host's. The runtime waits where it must. */
    ferry_status (*copy)(void *stream, const ferry_place *to, const ferry_place *from,
                         size_t bytes);

    /* A backend whose work is done when its calls return leaves all seven NULL. */
    ferry_status (*wait)(void *stream);
    ferry_status (*create_event)(void *device, void **event);
    void (*destroy_event)(void *event);
    ferry_status (*record_event)(void *stream, void *event);
    ferry_status (*wait_event)(void *event);
    ferry_status (*queue_after)(void *stream, void *event);
    ferry_status (*seconds_between)(void *start, void *stop, double *seconds);
} ferry_backend;

/* A backend may call these, ferry_fail and ferry_error, and nothing else of Ferry's. libferry.so
 * does not export them: a plug-in gets them from FERRY_PLUGIN, in <ferry/plugin.h>. */

/* For `probe`. Copies the description. */
ferry_status ferry_add_device(const ferry_backend *table, const ferry_backend_device *found);

/* For the `probe` of a backend that runs kernels on the host's processor. Sets all traits but
 * `driver`, with a unit for each CPU that the calling thread may use. */
ferry_status ferry_describe_host(ferry_device *traits);

/* For that backend's `launch`. Runs one block on the calling thread, which may be any. Blocks that
 * run at once share the failure record, but each needs its own scratch, aligned as allocations
 * are. */
void ferry_run_block(const ferry_launch *launch, ferry_index block, void *scratch,
                     ferry_failure *failure);

FERRY_END_C_

#endif
