/* Finds ROCm's libraries. */
#ifndef FERRY_BACKENDS_ROCM_H
#define FERRY_BACKENDS_ROCM_H

#include "backends/loader/library.h"

#include <limits.h>

enum { OLDEST_ROCM = 5, NEWEST_ROCM = 7 };
#define KNOWN_ROCMS "ROCm 5, 6 or 7"

/* Loads lib`stem`.so.`major` from ROCM_PATH, the system's library path or /opt/rocm. A copy that
 * the program has loaded already comes before them all. */
ferry_status ferry_load_rocm_library(const char *what, const char *stem, int major,
                                     const ferry_symbol *symbols);

/* The folder of the library that a loaded function is in, and the release in that library's name.
 */
typedef struct {
    char folder[PATH_MAX], release[64];
} rocm_origin;

rocm_origin ferry_rocm_origin(const void *pointer_address);

/* The major version of the HIP runtime that the program has loaded, else of that in ROCM_PATH, or
 * 0. */
int ferry_chosen_rocm(void);

#endif
