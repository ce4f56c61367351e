#include "backends/cuda/nvrtc.h"

#include "backends/cuda/api.h"
#include "backends/cuda/cubin.h"
#include "backends/cuda/externs.h"
#include "backends/cuda/mixed_loads.h"
#include "backends/cuda/ptx_bodies.h"
#include "backends/gpu/fast_math.h"
#include "backends/gpu/gpu.h"
#include "backends/loader/library.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

extern const char ferry_cuda_lowering[];

static const struct {
    int major;
    const char *file;
} releases[] = {{14, "libnvrtc.so.14"},
                {13, "libnvrtc.so.13"},
                {12, "libnvrtc.so.12"},
                {11, "libnvrtc.so.11.2"}};

static gpu_compiler compiler;
static nvrtc_calls nvrtc;
static int newest_major = INT_MAX;
static char version_text[32]; /* empty if none was loaded */
static const char *quick_options = "";

static const ferry_symbol symbols[] = {FERRY_NVRTC_FUNCTIONS(FERRY_SYMBOL){NULL, NULL}};

void ferry_nvrtc_limit_major(int major)
{
    newest_major = major;
}

/* These change no code. They skip the declarations of textures and of CUDA's runtime, and the
 * driver's cache, which would only repeat Ferry's. */
static const char *quick_options_of(int major, int minor)
{
    const int release = 100 * major + minor;
    return release >= 1209 ? " --minimal --no-cache" : release >= 1204 ? " --minimal" : "";
}

static void load(void)
{
    for (size_t i = 0; !*version_text && i < sizeof releases / sizeof *releases; i++) {
        const char *files[] = {releases[i].file, NULL};
        int major, minor;
        if (releases[i].major <= newest_major &&
            ferry_load_toolkit_library("NVRTC", files, symbols) == FERRY_OK &&
            nvrtc.version(&major, &minor) == 0) {
            snprintf(version_text, sizeof version_text, "NVRTC %d.%d", major, minor);
            quick_options = quick_options_of(major, minor);
        }
    }
}

static ferry_status require_known(const char *architecture)
{
    int count = 0, numbers[64];
    char known[1024] = "";
    if (nvrtc.architecture_count(&count) != 0 || count > 64 || nvrtc.architectures(numbers) != 0)
        return FERRY_OK; /* compiling will tell */
    for (int k = 0; k < count; k++) {
        char name[16];
        snprintf(name, sizeof name, "sm_%d", numbers[k]);
        if (strcmp(name, architecture) == 0)
            return FERRY_OK;
        ferry_gpu_add_name(known, sizeof known, name);
    }
    return ferry_fail(
        FERRY_ERROR_COMPILE,
        "%s does not know the target %s: name another release of CUDA in CUDA_HOME or "
        "LD_LIBRARY_PATH, or use one of %s",
        version_text, architecture, known);
}

static ferry_status version(const ferry_target *target, const char **text)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!*version_text)
        return ferry_fail(
            FERRY_ERROR_COMPILE,
            "no NVRTC (libnvrtc.so) that the driver supports was found: install one no newer than "
            "the driver's CUDA version, and name it in CUDA_HOME or "
            "LD_LIBRARY_PATH; " GPU_OR_CACHE);
    if (target)
        FERRY_TRY(require_known(target->identity));
    *text = version_text;
    return FERRY_OK;
}

/* The compiler's PTX shows two cases in which its machine code would be wrong. */
static ferry_status compile(const ferry_target *target, const char *source, ferry_image *image)
{
    gpu_options options = ferry_gpu_options_for(source, target->options, "--use_fast_math");
    const size_t used = strlen(options.text);
    snprintf(options.text + used, sizeof options.text - used, "%s", quick_options);
    ferry_image ptx;
    char *mended = NULL;
    FERRY_TRY(ferry_gpu_compile(&compiler, options.text, source, image, &ptx));
    ferry_status status = ferry_refuse_used_externs(&compiler, options.text, source, ptx.data);
    if (status == FERRY_OK)
        status = ferry_mend_mixed_loads(source, ptx.data, &mended);
    if (status == FERRY_OK && mended) {
        free(image->data);
        status = ferry_gpu_compile(&compiler, options.text, mended, image, NULL);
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
