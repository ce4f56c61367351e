#include "runtime/residence.h"

#include <dlfcn.h>
#include <link.h>

void ferry_stay_loaded(void)
{
    static const char landmark = 0;
    Dl_info symbol;
    struct link_map *holder;
    /* The program itself has no name here, and is never unloaded. */
    if (dladdr1(&landmark, &symbol, (void **)&holder, RTLD_DL_LINKMAP) && *holder->l_name)
        dlopen(holder->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}
