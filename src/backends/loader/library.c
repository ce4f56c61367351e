#include "backends/loader/library.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ferry_status ferry_load_library(const char *what, const char *const *files,
                                const ferry_symbol *symbols)
{
    void *library = NULL;
    for (int i = 0; !library && files[i]; i++) {
        library = dlopen(files[i], RTLD_NOW | RTLD_LOCAL);
        if (!library && i == 0)
            ferry_fail(FERRY_ERROR_NO_DEVICE, "%s was not found (%s)", what, dlerror());
    }
    if (!library)
        return FERRY_ERROR_NO_DEVICE;
    for (; symbols->name; symbols++) {
        void *address = dlsym(library, symbols->name);
        if (!address)
            return ferry_fail(FERRY_ERROR_NO_DEVICE, "%s is too old: it lacks %s", what,
                              symbols->name);
        memcpy(symbols->pointer_address, &address, sizeof address);
    }
    return FERRY_OK;
}

ferry_status ferry_load_toolkit_library(const char *what, const char *const *files,
                                        const ferry_symbol *symbols)
{
    const char *home = secure_getenv("CUDA_HOME");
    ferry_status status = FERRY_ERROR_NO_DEVICE;
    for (; status != FERRY_OK && *files; files++) {
        char in_toolkit[PATH_MAX];
        snprintf(in_toolkit, sizeof in_toolkit, "%s/lib64/%s", home ? home : "/usr/local/cuda",
                 *files);
        status = ferry_load_library(what, (const char *[]){*files, in_toolkit, NULL}, symbols);
    }
    return status;
}
