/* Compiled kernel files on disk. A cache that cannot be used only costs time. */
#ifndef FERRY_RUNTIME_CACHE_H
#define FERRY_RUNTIME_CACHE_H

#include "runtime/backend.h"

typedef struct {
    uint64_t low, high;
} cache_key;

/* The folders in the source's #line directives do not count. */
cache_key ferry_cache_key(const ferry_target *target, const char *source);

/* Leaves the image empty if the entry is missing, damaged or from another compiler. With `compiler`
 * NULL, any will do. Fails if there is one that cannot be trusted or read. */
ferry_status ferry_cache_read(cache_key key, const char *compiler, ferry_image *image);

ferry_status ferry_cache_write(cache_key key, const char *compiler, const ferry_image *image);

/* Whether FERRY_CACHE_DIR is set, and has an entry for the target. */
bool ferry_named_cache_serves(const ferry_target *target);

/* Fails if another user could change what the cache's folder holds. One that is missing passes. */
ferry_status ferry_require_trusted_cache(void);

/* A file in the cache's folder. False if the environment names no folder. */
bool ferry_cache_path(const char *name, char path[PATH_MAX]);

void ferry_make_folders_above(const char *file);

#endif
