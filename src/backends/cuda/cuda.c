/* NVIDIA's cards, with NVRTC as their compiler. */
#include "backends/cuda/driver.h"
#include "backends/cuda/nvrtc.h"
#include "backends/cuda/nvrtc_releases.h"

extern const ferry_backend ferry_cuda_backend;

typedef struct {
    cuda_card card;
    gpu_target target;
} cuda_device;

static ferry_status add_device(int ordinal)
{
    static cuda_device devices[GPU_MAX_DEVICES];
    cuda_device *state = &devices[ordinal];
    ferry_backend_device device;
    FERRY_TRY(ferry_cuda_describe(ordinal, &state->card, &device));
    ferry_nvrtc_target(state->card.architecture, &state->target);
    device.traits.target = state->target.architecture;
    device.target = (ferry_target){state->target.architecture, state->target.options, NULL};
    device.crowded_options = state->target.large_team_options;
    if (ferry_require_code_for(&ferry_nvrtc, &device.target) != FERRY_OK)
        return ferry_pass_over_device(&ferry_cuda_backend, state->card.model);
    return ferry_add_able_device(&ferry_cuda_backend, &device,
                                 (device_abilities){.graphs = &ferry_gpu_graphs,
                                                    .pool = POOL_IN_QUEUE_ORDER,
                                                    .draws_tickets = true,
                                                    .uuid = state->card.uuid});
}

static ferry_status probe(void)
{
    int count = 0, major_version = 0;
    FERRY_TRY(ferry_cuda_start(&count, &major_version));
    ferry_nvrtc_limit_major(major_version);
    for (int ordinal = 0; ordinal < count; ordinal++)
        FERRY_TRY(add_device(ordinal));
    return FERRY_OK;
}

const ferry_backend ferry_cuda_backend = {
    .name = "cuda",
    .preference = 2,
    .compiler = &ferry_nvrtc,
    .probe = probe,
    FERRY_GPU_TABLE_ENTRIES,
};
