#include "backends/cuda/nvrtc.h"

#include "backends/cuda/cubin.h"
#include "backends/cuda/externs.h"
#include "backends/cuda/mixed_loads.h"
#include "backends/cuda/nvrtc_releases.h"
#include "backends/cuda/ptx_bodies.h"
#include "backends/gpu/fast_math.h"
#include "backends/gpu/gpu.h"

#include <stdio.h>
#include <string.h>

extern const char ferry_cuda_lowering[];

/* These change no code. They skip the declarations of textures and of CUDA's runtime, and the
 * driver's cache, which would only repeat Ferry's. */
static const char *quick_options_of(const nvrtc_release *release)
{
    const int number = 100 * release->major + release->minor;
    return number >= 1209 ? " --minimal --no-cache" : number >= 1204 ? " --minimal" : "";
}

static ferry_status version(const ferry_target *target, const char **text)
{
    const nvrtc_release *release;
    FERRY_TRY(ferry_find_nvrtc(target->identity, &release));
    *text = release->name;
    return FERRY_OK;
}

/* The compiler's PTX shows two cases in which its machine code would be wrong. */
static ferry_status compile(const ferry_target *target, const char *source, ferry_image *image)
{
    const nvrtc_release *release;
    FERRY_TRY(ferry_find_nvrtc(target->identity, &release));
    const gpu_compiler *compiler = &release->compiler;
    gpu_options options = ferry_gpu_options_for(source, target->options, "--use_fast_math");
    const size_t used = strlen(options.text);
    snprintf(options.text + used, sizeof options.text - used, "%s", quick_options_of(release));
    ferry_image ptx;
    char *mended = NULL;
    FERRY_TRY(ferry_gpu_compile(compiler, options.text, source, image, &ptx));
    ferry_status status = ferry_refuse_used_externs(compiler, options.text, source, ptx.data);
    if (status == FERRY_OK)
        status = ferry_mend_mixed_loads(source, ptx.data, &mended);
    if (status == FERRY_OK && mended) {
        free(image->data);
        status = ferry_gpu_compile(compiler, options.text, mended, image, NULL);
        if (status != FERRY_OK)
            *image = (ferry_image){0};
    }
    if (status == FERRY_OK)
        status = ferry_note_ptx_bodies(ptx.data, image);
    if (status != FERRY_OK) {
        free(image->data);
        *image = (ferry_image){0};
    }
    free(mended);
    free(ptx.data);
    return status;
}

const ferry_compiler ferry_nvrtc = {
    .lowering = ferry_cuda_lowering,
    .version = version,
    .compile = compile,
    .load = ferry_gpu_load,
    .find_function = ferry_gpu_find_function,
    .register_option_ = "--maxrregcount=",
};

void ferry_nvrtc_target(const char *architecture, gpu_target *target)
{
    *target = (gpu_target){.compiler = &ferry_nvrtc, .list_kernels = ferry_list_cubin};
    snprintf(target->architecture, sizeof target->architecture, "%s", architecture);
    /* The warnings are the host compiler's to give. */
    snprintf(target->options, sizeof target->options,
             "--gpu-architecture=%s --std=c++17 --device-as-default-execution-space -w",
             target->architecture);
    snprintf(target->large_team_options, sizeof target->large_team_options, "%s --maxrregcount=64",
             target->options);
}
