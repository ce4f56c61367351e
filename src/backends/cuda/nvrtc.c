#include "backends/cuda/nvrtc.h"

#include "backends/gpu/gpu.h"
#include "backends/loader/library.h"

#include <pthread.h>
#include <stdio.h>

extern const char ferry_cuda_lowering[];

static const struct {
    int major;
    const char *file;
} releases[] = {{14, "libnvrtc.so.14"},
                {13, "libnvrtc.so.13"},
                {12, "libnvrtc.so.12"},
                {11, "libnvrtc.so.11.2"}};

static gpu_compiler api;
static int (*get_version)(int *major, int *minor);
static int newest_major = INT_MAX;
static char version_text[32]; /* empty if none was loaded */

static const ferry_symbol symbols[] = {
    {"nvrtcVersion", &get_version},
    {"nvrtcGetErrorString", &api.error_text},
    {"nvrtcCreateProgram", &api.create},
    {"nvrtcCompileProgram", &api.compile},
    {"nvrtcGetProgramLogSize", &api.log_bytes},
    {"nvrtcGetProgramLog", &api.log},
    {"nvrtcGetCUBINSize", &api.image_bytes},
    {"nvrtcGetCUBIN", &api.image},
    {"nvrtcDestroyProgram", &api.destroy},
    {NULL, NULL},
};

void ferry_nvrtc_limit_major(int major)
{
    newest_major = major;
}

static void load(void)
{
    for (size_t i = 0; !*version_text && i < sizeof releases / sizeof *releases; i++) {
        const char *files[] = {releases[i].file, NULL};
        int major, minor;
        if (releases[i].major <= newest_major &&
            ferry_load_toolkit_library("NVRTC", files, symbols) == FERRY_OK &&
            get_version(&major, &minor) == 0)
            snprintf(version_text, sizeof version_text, "NVRTC %d.%d", major, minor);
    }
}

static ferry_status version(const ferry_target *target, const char **text)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)target;
    pthread_once(&once, load);
    if (!*version_text)
        return ferry_fail(
            FERRY_ERROR_COMPILE,
            "no NVRTC (libnvrtc.so) that the driver supports was found: install one no newer than "
            "the driver's CUDA version, and name it in CUDA_HOME or LD_LIBRARY_PATH");
    *text = version_text;
    return FERRY_OK;
}

static ferry_status compile(const ferry_target *target, const char *source, ferry_image *image)
{
    return ferry_gpu_compile(&api, target->options, source, image);
}

const ferry_compiler ferry_nvrtc = {
    .lowering = ferry_cuda_lowering,
    .version = version,
    .compile = compile,
    .load = ferry_gpu_load,
    .find_function = ferry_gpu_find_function,
};
