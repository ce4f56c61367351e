/* Loads a backend from a shared library. */
#ifndef FERRY_RUNTIME_PLUGINS_H
#define FERRY_RUNTIME_PLUGINS_H

#include "runtime/backend.h"

/* `path` has a slash, so that no folder is searched. The library stays loaded, and none of the
 * table's functions has been called. Messages leave it to the caller to name the file. */
ferry_status ferry_load_plugin(const char *path, const ferry_backend **table);

#endif
