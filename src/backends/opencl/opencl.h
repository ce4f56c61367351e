/* What the OpenCL backend's files share. */
#ifndef FERRY_BACKENDS_OPENCL_H
#define FERRY_BACKENDS_OPENCL_H

#include "backends/opencl/api.h"
#include "runtime/backend.h"

#include <pthread.h>

typedef struct {
    void *id;
    void *context;         /* made when the first queue opens */
    size_t exchange_bytes; /* local memory for reductions, scans and broadcasts */
    int group_width;
    bool is_pocl, takes_ptx;
    char model[256], driver[256], identity[1024], options[256], large_team_options[320];
} opencl_device;

typedef struct {
    void *kernel;
    pthread_mutex_t lock; /* a kernel holds its arguments from setting to launch */
} opencl_function;

extern const ferry_compiler ferry_opencl_compiler;

ferry_status ferry_opencl_probe(const ferry_backend *table);

#endif
