/* What the kernels in AMD's machine code need. */
#ifndef FERRY_BACKENDS_CODE_OBJECT_H
#define FERRY_BACKENDS_CODE_OBJECT_H

#include "backends/gpu/target.h"

ferry_status ferry_list_code_object(const ferry_image *image, gpu_kernel_visitor *visit,
                                    void *context);

/* A kernel that is not sized leaves room for the largest team, and so has 128 registers on most
 * processors. With room for only this many lanes it may have all. */
enum { ROOMY_LANES = 256 };

/* Whether a kernel with room for the largest team has run out of registers. */
bool ferry_spills_for_large_teams(const ferry_image *image);

#endif
