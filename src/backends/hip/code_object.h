/* What the kernels in AMD's machine code need. */
#ifndef FERRY_BACKENDS_CODE_OBJECT_H
#define FERRY_BACKENDS_CODE_OBJECT_H

#include "backends/gpu/target.h"

ferry_status ferry_list_code_object(const ferry_image *image, gpu_kernel_visitor *visit,
                                    void *context);

#endif
