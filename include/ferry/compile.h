/* Compiles kernels ahead of their launches: see docs/runtime.md. A target is the architecture of a
 * GPU that need not be present, such as "sm_90" or "gfx90a", or the name of an OpenCL device that
 * is. */
#ifndef FERRY_COMPILE_H
#define FERRY_COMPILE_H

#include <ferry/queue.h>

FERRY_BEGIN_C_

/* What a kernel's machine code needs. */
typedef struct ferry_kernel_resources {
    int registers;     /* of a lane */
    int scratch_bytes; /* of a team, before any that the launch asks for */
    int spill_bytes;   /* of a lane */
    int max_team_size;
} ferry_kernel_resources;

/* `in_larger_teams` is NULL unless registers limit the usual form's teams, and a second form serves
 * larger ones. The arguments last only for the call. */
typedef void ferry_kernel_visitor(const char *name, const ferry_kernel_resources *usual,
                                  const ferry_kernel_resources *in_larger_teams, void *context);

/* The texts of this program's kernel files by index from 0, then NULL. */
FERRY_API const char *ferry_kernel_file_at(int index);

/* Fails unless a compiler for the target is installed. Its name lasts until the process ends. */
FERRY_API ferry_status ferry_find_compiler(const char *target, const char **name);

/* Compiles every form of a kernel file that a launch may need, and fails unless the cache holds
 * them afterwards. Then it shows each kernel to `visit`, which may be NULL, unless the target is
 * an OpenCL device. */
FERRY_API ferry_status ferry_compile(const char *target, const char *text,
                                     ferry_kernel_visitor *visit, void *context);

/* Compiles in parallel what `run` launches on `stand_in`, which stands for the queue during the
 * call and runs nothing. Pointers may be NULL there. `run` is called on this thread, a few times,
 * or never if the device has nothing to gain. The status is that of its last call. */
FERRY_API ferry_status ferry_rehearse(ferry_queue *queue,
                                      ferry_status (*run)(ferry_queue *stand_in, void *context),
                                      void *context);

FERRY_END_C_

#endif
