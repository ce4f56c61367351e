#include "backends/loader/toolkit.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    bool (*take)(void *library, void *context);
    void *context;
} taker;

/* One that stayed open would hide the others of its name. */
static bool offer(const char *path, taker to)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const bool is_taken = library && to.take(library, to.context);
    if (library && !is_taken)
        dlclose(library);
    return is_taken;
}

/* NVIDIA's installer makes lib64, and pip and conda make lib. */
static bool offer_from(const char *toolkit, const char *file, taker to)
{
    static const char *const folders[] = {"lib64", "lib"};
    for (size_t k = 0; k < sizeof folders / sizeof *folders; k++) {
        char path[PATH_MAX];
        if (snprintf(path, sizeof path, "%s/%s/%s", toolkit, folders[k], file) < PATH_MAX &&
            offer(path, to))
            return true;
    }
    return false;
}

bool ferry_search_toolkits(const char *const *files, bool (*take)(void *library, void *context),
                           void *context)
{
    const taker to = {take, context};
    const char *home = secure_getenv("CUDA_HOME");
    const bool is_named = home && *home;
    for (const char *const *file = files; is_named && *file; file++) {
        if (offer_from(home, *file, to))
            return true;
    }
    for (const char *const *file = files; *file; file++) {
        if (offer(*file, to) || (!is_named && offer_from("/usr/local/cuda", *file, to)))
            return true;
    }
    return false;
}
