/* NVRTC gives each `extern` variable a definition of zeros, with only a warning. A kernel that
 * reads one must not compile, but a header that only declares one must. */
#ifndef FERRY_BACKENDS_EXTERNS_H
#define FERRY_BACKENDS_EXTERNS_H

#include "backends/gpu/gpu.h"

/* `ptx` is what `source` compiled to. */
ferry_status ferry_refuse_used_externs(const gpu_compiler *compiler, const char *options,
                                       const char *source, const char *ptx);

#endif
