/* What `ferry compile` needs of an OpenCL driver, beyond its compiler. */
#ifndef FERRY_BACKENDS_OPENCL_KERNEL_NAMES_H
#define FERRY_BACKENDS_OPENCL_KERNEL_NAMES_H

#include "runtime/backend.h"

/* The names of an image's functions, with semicolons between them, for the caller to free. */
ferry_status ferry_opencl_name_functions(const ferry_target *target, const ferry_image *image,
                                         char **names);

#endif
