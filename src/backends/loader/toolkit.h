/* Where the libraries of CUDA's toolkits may be. */
#ifndef FERRY_BACKENDS_TOOLKIT_H
#define FERRY_BACKENDS_TOOLKIT_H

#include <stdbool.h>

/* Opens each of `files`, which end with NULL, from CUDA_HOME, and then each from the library path
 * and the usual toolkit. Stops at the first that `take` accepts, which stays open for good. */
bool ferry_search_toolkits(const char *const *files, bool (*take)(void *library, void *context),
                           void *context);

#endif
