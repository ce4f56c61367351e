/* What the kernels in NVIDIA's machine code need. */
#ifndef FERRY_BACKENDS_CUBIN_H
#define FERRY_BACKENDS_CUBIN_H

#include "backends/gpu/target.h"

ferry_status ferry_list_cubin(const ferry_image *image, gpu_kernel_visitor *visit, void *context);

#endif
