/* A GPU architecture and how to compile for it. Devices and `ferry compile` both get their options
 * here, so their cache keys agree. */
#ifndef FERRY_BACKENDS_GPU_TARGET_H
#define FERRY_BACKENDS_GPU_TARGET_H

#include "runtime/jit/forms.h"

#include <ferry/compile.h>

/* What one kernel's machine code needs. */
typedef struct {
    char name[KERNEL_NAME_BYTES];
    int registers;     /* of a lane */
    int scratch_bytes; /* of a team, before any that the launch asks for */
    int spill_bytes;   /* of a lane: what registers do not hold */
    int max_lanes;
    bool
        is_register_limited; /* registers set max_lanes, and larger teams take large_team_options */
} gpu_kernel;

typedef void gpu_kernel_visitor(const gpu_kernel *kernel, void *context);

typedef struct {
    const ferry_compiler *compiler;
    const char *compiler_name;
    char architecture[32], options[208];
    char large_team_options[256]; /* empty if every kernel fits its largest team */
    ferry_status (*list_kernels)(const ferry_image *image, gpu_kernel_visitor *visit,
                                 void *context);
} gpu_target;

/* Fails unless a compiler for "sm_90", "gfx90a" or the like is installed. No device is needed. */
ferry_status ferry_find_gpu_target(const char *architecture, gpu_target *target);

/* Sets the kernel's name from its symbol. */
void ferry_name_gpu_kernel(gpu_kernel *kernel, const char *symbol, size_t length);

#endif
