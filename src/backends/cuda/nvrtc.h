/* NVIDIA's run-time compiler. It needs neither a driver nor a device. */
#ifndef FERRY_BACKENDS_NVRTC_H
#define FERRY_BACKENDS_NVRTC_H

#include "runtime/backend.h"

/* For an architecture such as "sm_90". The warnings are the host compiler's to give. */
#define FERRY_NVRTC_OPTIONS(architecture) \
    "--gpu-architecture=" architecture " --std=c++17 --device-as-default-execution-space -w"

extern const ferry_compiler ferry_nvrtc;

/* Call before the first compilation: a driver cannot load code from a later major version. */
void ferry_nvrtc_limit_major(int major);

#endif
