/* NVIDIA's run-time compiler. It needs neither a driver nor a device. */
#ifndef FERRY_BACKENDS_NVRTC_H
#define FERRY_BACKENDS_NVRTC_H

#include "backends/gpu/target.h"

extern const ferry_compiler ferry_nvrtc;

/* For an architecture such as "sm_90". */
void ferry_nvrtc_target(const char *architecture, gpu_target *target);

#endif
