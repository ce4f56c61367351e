#include "backends/hip/rocm.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_loaded(const char *stem, int major)
{
    char file[64];
    snprintf(file, sizeof file, "lib%s.so.%d", stem, major);
    void *library = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
    return library && dlclose(library) == 0;
}

/* False if that is only the default folder. */
static bool path_in_root(const char *stem, int major, char path[PATH_MAX])
{
    const char *root = secure_getenv("ROCM_PATH");
    bool is_named = root && *root;
    snprintf(path, PATH_MAX, "%s/lib/lib%s.so.%d", is_named ? root : "/opt/rocm", stem, major);
    return is_named;
}

ferry_status ferry_load_rocm_library(const char *what, const char *stem, int major,
                                     const ferry_symbol *symbols)
{
    char path[PATH_MAX];
    bool root_first = path_in_root(stem, major, path) && !is_loaded(stem, major);
    const char *file = strrchr(path, '/') + 1;
    const char *files[] = {root_first ? path : file, root_first ? file : path, NULL};
    return ferry_load_library(what, files, symbols);
}

rocm_origin ferry_rocm_origin(const void *pointer_address)
{
    rocm_origin origin = {0};
    void *function;
    Dl_info library;
    memcpy(&function, pointer_address, sizeof function);
    if (!dladdr(function, &library) || !realpath(library.dli_fname, origin.folder))
        return (rocm_origin){0};
    char *slash = strrchr(origin.folder, '/');
    const char *ending = strstr(slash, ".so.");
    snprintf(origin.release, sizeof origin.release, "%s", ending ? ending + strlen(".so.") : "");
    *slash = '\0';
    return origin;
}

int ferry_chosen_rocm(void)
{
    int named = 0;
    for (int major = NEWEST_ROCM; major >= OLDEST_ROCM; major--) {
        char path[PATH_MAX];
        if (is_loaded("amdhip64", major))
            return major;
        if (!named && path_in_root("amdhip64", major, path) && access(path, F_OK) == 0)
            named = major;
    }
    return named;
}
