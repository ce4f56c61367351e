/* Chooses among the installed releases of NVRTC, for each architecture. */
#ifndef FERRY_BACKENDS_NVRTC_RELEASES_H
#define FERRY_BACKENDS_NVRTC_RELEASES_H

#include "backends/gpu/api.h"

#include <ferry/status.h>

typedef struct {
    gpu_compiler compiler;
    int major, minor;
    char name[32]; /* such as "NVRTC 12.9" */
} nvrtc_release;

/* A driver cannot load code from a later major version. */
void ferry_nvrtc_limit_major(int major);

/* The first release, in the order of the toolkits, that knows an architecture such as "sm_90".
 * The failure says what each one that is installed lacks. */
ferry_status ferry_find_nvrtc(const char *architecture, const nvrtc_release **release);

#endif
