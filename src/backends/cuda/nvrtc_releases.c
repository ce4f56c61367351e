#include "backends/cuda/nvrtc_releases.h"

#include "backends/cuda/api.h"
#include "backends/gpu/gpu.h"
#include "backends/loader/library.h"
#include "backends/loader/toolkit.h"
#include "runtime/forks.h"

#include <stdio.h>
#include <string.h>

enum { MAX_ARCHITECTURES = 64 };

typedef struct {
    char architecture[32];
    nvrtc_release release;
} choice;

static pthread_mutex_t choosing = PTHREAD_MUTEX_INITIALIZER;
static choice choices[MAX_ARCHITECTURES];
static int choice_count, newest_major = INT_MAX;

static void free_the_lock(void)
{
    ferry_reclaim_lock(&choosing);
}

IN_FORKED_CHILD(free_the_lock);

void ferry_nvrtc_limit_major(int major)
{
    pthread_mutex_lock(&choosing);
    newest_major = major;
    pthread_mutex_unlock(&choosing);
}

typedef struct {
    const char *architecture;
    nvrtc_release found;
    char objections[700];
} search;

static bool refuse(search *seeking, const char *objection)
{
    const size_t used = strlen(seeking->objections);
    if (!strstr(seeking->objections, objection))
        snprintf(seeking->objections + used, sizeof seeking->objections - used, "%s%s",
                 used ? "; " : "", objection);
    return false;
}

static bool knows(const nvrtc_calls *nvrtc, const char *architecture, char *known, size_t room)
{
    int count = 0, numbers[MAX_ARCHITECTURES];
    if (nvrtc->architecture_count(&count) != 0 || count > MAX_ARCHITECTURES ||
        nvrtc->architectures(numbers) != 0)
        return true; /* compiling will tell */
    for (int k = 0; k < count; k++) {
        char name[16];
        snprintf(name, sizeof name, "sm_%d", numbers[k]);
        if (strcmp(name, architecture) == 0)
            return true;
        ferry_gpu_add_name(known, room, name);
    }
    return false;
}

static bool serves(void *library, void *context)
{
    search *seeking = context;
    nvrtc_release *found = &seeking->found;
    gpu_compiler compiler = {0};
    nvrtc_calls nvrtc;
    const ferry_symbol symbols[] = {FERRY_NVRTC_FUNCTIONS(FERRY_SYMBOL){NULL, NULL}};
    if (ferry_find_symbols("an NVRTC", library, symbols) != FERRY_OK)
        return refuse(seeking, ferry_error());
    if (nvrtc.version(&found->major, &found->minor) != 0)
        return false;
    found->compiler = compiler;
    snprintf(found->name, sizeof found->name, "NVRTC %d.%d", found->major, found->minor);
    char objection[400], known[256] = "";
    if (found->major > newest_major)
        snprintf(objection, sizeof objection, "%s is too new for a driver of CUDA %d", found->name,
                 newest_major);
    else if (!knows(&nvrtc, seeking->architecture, known, sizeof known))
        snprintf(objection, sizeof objection, "%s does not know the target %.31s, but only %s",
                 found->name, seeking->architecture, known);
    else
        return true;
    return refuse(seeking, objection);
}

static ferry_status choose(const char *architecture, choice *made)
{
    static const char *const files[] = {"libnvrtc.so.14", "libnvrtc.so.13", "libnvrtc.so.12",
                                        "libnvrtc.so.11.2", NULL};
    search seeking = {.architecture = architecture};
    if (!ferry_search_toolkits(files, serves, &seeking))
        return ferry_fail(
            FERRY_ERROR_COMPILE, "%s: install %s and name its folder in CUDA_HOME; %s",
            *seeking.objections ? seeking.objections : "no NVRTC (libnvrtc.so) was found",
            *seeking.objections ? "another release" : "one", GPU_OR_CACHE);
    snprintf(made->architecture, sizeof made->architecture, "%s", architecture);
    made->release = seeking.found;
    return FERRY_OK;
}

/* `ferry_compile` may have chosen one before the driver was known. */
static bool still_holds(const choice *made, const char *architecture)
{
    return strcmp(made->architecture, architecture) == 0 && made->release.major <= newest_major;
}

ferry_status ferry_find_nvrtc(const char *architecture, const nvrtc_release **release)
{
    ferry_status status = FERRY_OK;
    pthread_mutex_lock(&choosing);
    int place = 0;
    while (place < choice_count && !still_holds(&choices[place], architecture))
        place++;
    if (place == MAX_ARCHITECTURES)
        status = ferry_fail(FERRY_ERROR_UNSUPPORTED, "one process compiles for at most %d targets",
                            MAX_ARCHITECTURES);
    else if (place == choice_count && (status = choose(architecture, &choices[place])) == FERRY_OK)
        choice_count++;
    pthread_mutex_unlock(&choosing);
    *release = status == FERRY_OK ? &choices[place].release : NULL;
    return status;
}
