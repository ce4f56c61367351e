#include "backends/hip/hiprtc.h"

#include "backends/gpu/fast_math.h"
#include "backends/gpu/gpu.h"
#include "backends/hip/api.h"
#include "backends/hip/code_object.h"
#include "backends/hip/rocm.h"
#include "backends/loader/clang_clash.h"
#include "runtime/forks.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

extern const char ferry_hip_lowering[];

static gpu_compiler compiler;
static comgr_calls comgr;
static char version_text[96]; /* empty if none was loaded */
static char refusal[256];     /* why, if there is one that must not be */

/* That of ROCm 5 crashes if two threads compile at once. */
static bool takes_turns;
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

static void reclaim_lock(void)
{
    ferry_reclaim_lock(&turn);
}

IN_FORKED_CHILD(reclaim_lock);

static const ferry_symbol symbols[] = {FERRY_HIPRTC_FUNCTIONS(FERRY_SYMBOL){NULL, NULL}};
static const ferry_symbol comgr_symbols[] = {FERRY_COMGR_FUNCTIONS(FERRY_SYMBOL){NULL, NULL}};

/* hipRTC loads comgr by name at its first use, and then gets the one that is loaded here. That is
 * version 3 from ROCm 6.4 on. */
static bool load_comgr(const char *folder, int major)
{
    char older[PATH_MAX + 32], newer[PATH_MAX + 32];
    snprintf(older, sizeof older, "%s/libamd_comgr.so.2", folder);
    snprintf(newer, sizeof newer, "%s/libamd_comgr.so.3", folder);
    const char *of_5[] = {older, "libamd_comgr.so.2", NULL};
    const char *of_6[] = {newer, older, "libamd_comgr.so.3", "libamd_comgr.so.2", NULL};
    const char *of_7[] = {newer, "libamd_comgr.so.3", NULL};
    const char **files = major == 5 ? of_5 : major == 6 ? of_6 : of_7;
    return ferry_load_library("comgr", files, comgr_symbols) == FERRY_OK;
}

static void load_release(int major)
{
    /* Early releases of ROCm 5 have hipRTC in the runtime's library only. */
    if (ferry_load_rocm_library("hipRTC", "hiprtc", major, symbols) != FERRY_OK &&
        ferry_load_rocm_library("hipRTC", "amdhip64", major, symbols) != FERRY_OK)
        return;
    takes_turns = major == 5;
    /* Every hipRTC calls itself 9.0, but its file's name has the release. */
    rocm_origin origin = ferry_rocm_origin(&compiler.compile);
    if (ferry_allow_comgr(origin.folder) != FERRY_OK)
        snprintf(refusal, sizeof refusal, "%.255s", ferry_error());
    else if (load_comgr(origin.folder, major))
        snprintf(version_text, sizeof version_text, "hipRTC %s", origin.release);
}

/* A runtime may not read the code of another major version. */
static void load(void)
{
    int chosen = ferry_chosen_rocm();
    for (int major = NEWEST_ROCM; !*version_text && major >= OLDEST_ROCM; major--) {
        if (!chosen || major == chosen)
            load_release(major);
    }
}

/* Earlier processors cannot shuffle, and no device is called "gfx11-generic". */
static bool is_supported(const char *processor)
{
    return strncmp(processor, "gfx", 3) == 0 && (processor[3] == '9' || processor[3] == '1') &&
           !strchr(processor, '-');
}

/* hipRTC crashes on a target that it does not know. */
static ferry_status require_known(const char *architecture)
{
    size_t count = 0, length = strcspn(architecture, ":");
    if (architecture[length])
        return ferry_fail(
            FERRY_ERROR_COMPILE,
            "the target is the processor alone, %.*s: its code runs with any features", (int)length,
            architecture);
    char known[1024] = "";
    comgr.target_count(&count);
    for (size_t k = 0; k < count; k++) {
        const char *triple, *name;
        if (comgr.target_name(k, &triple) != 0 || !(name = strstr(triple, "gfx")) ||
            !is_supported(name))
            continue;
        if (strcmp(name, architecture) == 0)
            return FERRY_OK;
        ferry_gpu_add_name(known, sizeof known, name);
    }
    if (!is_supported(architecture))
        return ferry_fail(FERRY_ERROR_COMPILE,
                          "Ferry does not support the target %s: use one of %s", architecture,
                          known);
    return ferry_fail(FERRY_ERROR_COMPILE,
                      "%s does not know the target %s: name a newer ROCm in ROCM_PATH, or use one "
                      "of %s",
                      version_text, architecture, known);
}

static ferry_status version(const ferry_target *target, const char **text)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!*version_text && *refusal)
        return ferry_fail(FERRY_ERROR_COMPILE, "%s", refusal);
    if (!*version_text)
        return ferry_fail(
            FERRY_ERROR_COMPILE,
            "no hipRTC (libhiprtc.so and libamd_comgr.so) was found: install that of " KNOWN_ROCMS
            ", as the runtime is, and name it in ROCM_PATH; " GPU_OR_CACHE);
    FERRY_TRY(require_known(target->identity));
    *text = version_text;
    return FERRY_OK;
}

#define MOST_LANES_OPTION "--gpu-max-threads-per-block="

static ferry_status compile_with(const char *usual, const char *source, ferry_image *image)
{
    /* -ffast-math itself would let clang drop the infinities that reducers start from. */
    gpu_options options =
        ferry_gpu_options_for(source, usual, "-fgpu-flush-denormals-to-zero -fapprox-func");
    if (takes_turns)
        pthread_mutex_lock(&turn);
    ferry_status status = ferry_gpu_compile(&compiler, options.text, source, image, NULL);
    if (takes_turns)
        pthread_mutex_unlock(&turn);
    return status;
}

static ferry_status compile_again(gpu_options *options, const char *added, const char *source,
                                  ferry_image *image)
{
    const size_t used = strlen(options->text);
    snprintf(options->text + used, sizeof options->text - used, " %s", added);
    free(image->data);
    *image = (ferry_image){0};
    return compile_with(options->text, source, image);
}

/* A kernel that spills is made again without its budget of registers, which was most likely fitted
 * to another compiler, and then for smaller teams. A launch of larger ones asks for the target's
 * large_team_options. */
static ferry_status compile(const ferry_target *target, const char *source, ferry_image *image)
{
    gpu_options options;
    snprintf(options.text, sizeof options.text, "%s", target->options);
    FERRY_TRY(compile_with(options.text, source, image));
    if (strstr(source, "#define FERRY_REGISTERS_ ") && ferry_spills_for_large_teams(image))
        FERRY_TRY(compile_again(&options, "-DFERRY_WAIVES_BUDGET_", source, image));
    if (strstr(options.text, MOST_LANES_OPTION) || !ferry_spills_for_large_teams(image))
        return FERRY_OK;
    char roomy[64];
    snprintf(roomy, sizeof roomy, MOST_LANES_OPTION "%d -DFERRY_IS_ROOMY_", ROOMY_LANES);
    return compile_again(&options, roomy, source, image);
}

/* HIP points into the image for as long as the module lives, which is for good. */
static ferry_status load_image(void *device, const ferry_target *target, const ferry_image *image,
                               void **module)
{
    ferry_image kept = {malloc(image->bytes), image->bytes};
    if (!kept.data)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for compiled code");
    memcpy(kept.data, image->data, image->bytes);
    ferry_status status = ferry_gpu_load(device, target, &kept, module);
    if (status != FERRY_OK)
        free(kept.data);
    return status; // NOLINT(clang-analyzer-unix.Malloc)
}

const ferry_compiler ferry_hiprtc = {
    .lowering = ferry_hip_lowering,
    .version = version,
    .compile = compile,
    .load = load_image,
    .find_function = ferry_gpu_find_function,
};

int ferry_hip_wavefront(const char *architecture)
{
    return strncmp(architecture, "gfx9", 4) == 0 ? 64 : 32;
}

/* Earlier processors have no such instructions, and those of later ones work on any memory. */
bool ferry_hip_adds_need_device_memory(const char *architecture)
{
    return strcmp(architecture, "gfx908") == 0 || strcmp(architecture, "gfx90a") == 0 ||
           strncmp(architecture, "gfx11", 5) == 0;
}

/* The lanes are the vector already, and LLVM 22 crashes on some loops that it has vectorised. */
void ferry_hiprtc_target(const char *architecture, gpu_target *target)
{
    *target = (gpu_target){.compiler = &ferry_hiprtc, .list_kernels = ferry_list_code_object};
    snprintf(target->architecture, sizeof target->architecture, "%s", architecture);
    char options[sizeof target->options];
    snprintf(
        options, sizeof options,
        "--offload-arch=%s -std=c++17 -O3 -fno-vectorize -munsafe-fp-atomics -DFERRY_WARP_=%d%s",
        target->architecture, ferry_hip_wavefront(architecture),
        ferry_hip_adds_need_device_memory(architecture) ? " -DFERRY_ADDS_NEED_DEVICE_MEMORY_" : "");
    memcpy(target->options, options, sizeof options);
    snprintf(target->large_team_options, sizeof target->large_team_options,
             "%s " MOST_LANES_OPTION "%d", options, FERRY_MAX_TEAM_SIZE_);
}
