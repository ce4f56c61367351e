#include "backends/loader/library.h"

#include <dlfcn.h>
#include <string.h>

ferry_status ferry_find_symbols(const char *what, void *library, const ferry_symbol *symbols)
{
    for (; symbols->name; symbols++) {
        void *address = dlsym(library, symbols->name);
        if (!address)
            return ferry_fail(FERRY_ERROR_NO_DEVICE, "%s is too old: it lacks %s", what,
                              symbols->name);
        memcpy(symbols->pointer_address, &address, sizeof address);
    }
    return FERRY_OK;
}

ferry_status ferry_load_library(const char *what, const char *const *files,
                                const ferry_symbol *symbols)
{
    void *library = NULL;
    for (int i = 0; !library && files[i]; i++) {
        library = dlopen(files[i], RTLD_NOW | RTLD_LOCAL);
        if (!library && i == 0)
            ferry_fail(FERRY_ERROR_NO_DEVICE, "%s was not found (%s)", what, dlerror());
    }
    return library ? ferry_find_symbols(what, library, symbols) : FERRY_ERROR_NO_DEVICE;
}
