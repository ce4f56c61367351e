#include "backends/cuda/nvrtc_releases.h"

#include "backends/cuda/api.h"
#include "backends/gpu/gpu.h"
#include "backends/loader/library.h"
#include "backends/loader/toolkit.h"
#include "runtime/forks.h"

#include <stdio.h>
#include <string.h>

enum { MAX_ARCHITECTURES = 64 };

/* A search that fails is kept too, since a node with only a cache would repeat it for each kernel.
 */
typedef struct {
    nvrtc_release found;
    bool is_served;
    char architecture[32];
    char objections[700];
} search;

static pthread_mutex_t choosing = PTHREAD_MUTEX_INITIALIZER;
static search searches[MAX_ARCHITECTURES];
static int search_count, newest_major = INT_MAX;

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

static void run_search(const char *architecture, search *seeking)
{
    static const char *const files[] = {"libnvrtc.so.14", "libnvrtc.so.13", "libnvrtc.so.12",
                                        "libnvrtc.so.11.2", NULL};
    *seeking = (search){0};
    snprintf(seeking->architecture, sizeof seeking->architecture, "%s", architecture);
    seeking->is_served = ferry_search_toolkits(files, serves, seeking);
}

/* `ferry_compile` may have chosen one before the driver was known. */
static bool still_holds(const search *done, const char *architecture)
{
    return strcmp(done->architecture, architecture) == 0 &&
           (!done->is_served || done->found.major <= newest_major);
}

ferry_status ferry_find_nvrtc(const char *architecture, const nvrtc_release **release)
{
    *release = NULL;
    pthread_mutex_lock(&choosing);
    int place = 0;
    while (place < search_count && !still_holds(&searches[place], architecture))
        place++;
    if (place == search_count && place < MAX_ARCHITECTURES) {
        run_search(architecture, &searches[place]);
        search_count++;
    }
    pthread_mutex_unlock(&choosing);
    if (place == MAX_ARCHITECTURES)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED, "one process compiles for at most %d targets",
                          MAX_ARCHITECTURES);
    const search *done = &searches[place];
    if (!done->is_served)
        return ferry_fail(FERRY_ERROR_COMPILE,
                          "%s: install %s and name its folder in CUDA_HOME; %s",
                          *done->objections ? done->objections : "no NVRTC (libnvrtc.so) was found",
                          *done->objections ? "another release" : "one", GPU_OR_CACHE);
    *release = &done->found;
    return FERRY_OK;
}
