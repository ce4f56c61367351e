/* AMD's run-time compiler. It needs neither a driver nor a device. */
#ifndef FERRY_BACKENDS_HIPRTC_H
#define FERRY_BACKENDS_HIPRTC_H

#include "backends/gpu/target.h"

extern const ferry_compiler ferry_hiprtc;

/* For a processor such as "gfx90a". The code runs whatever its xnack and sramecc are set to. */
void ferry_hiprtc_target(const char *architecture, gpu_target *target);

/* The lanes of a wavefront in the code that is compiled for it. */
int ferry_hip_wavefront(const char *architecture);

/* Whether it has instructions for floating-point atomics that fail on fine-grained memory, as
 * pinned and managed memory are. */
bool ferry_hip_adds_need_device_memory(const char *architecture);

#endif
