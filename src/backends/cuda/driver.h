/* NVIDIA's driver and its cards, for cuda and for openacc's offloading. */
#ifndef FERRY_BACKENDS_CUDA_DRIVER_H
#define FERRY_BACKENDS_CUDA_DRIVER_H

#include "backends/gpu/gpu.h"

/* Loads and starts the driver, and fails unless it has a card. Counts up to GPU_MAX_DEVICES.
 * For a probe. */
ferry_status ferry_cuda_start(int *card_count, int *major_version);

typedef struct {
    gpu_device gpu; /* with the primary context, which CUDA's runtime and libraries use too */
    char model[256], architecture[32];
    card_uuid uuid;
} cuda_card;

/* Sets both. The description points into the card. */
ferry_status ferry_cuda_describe(int ordinal, cuda_card *card, ferry_backend_device *device);

#endif
