/* Fills the cache with every form of a file's kernels that an untuned launch may ask for, but those
 * of constants that are not listed. Each is the very image that the launch would compile. */
#ifndef FERRY_BACKENDS_GPU_EVERY_FORM_H
#define FERRY_BACKENDS_GPU_EVERY_FORM_H

#include "backends/gpu/target.h"

/* `visit` may be NULL, and sees no kernel unless all have compiled. */
ferry_status ferry_compile_every_form(const gpu_target *gpu, const char *text,
                                      ferry_kernel_visitor *visit, void *context);

#endif
