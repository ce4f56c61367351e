/* Compiled kernel files on disk. A cache that cannot be used only costs time. */
#ifndef FERRY_RUNTIME_CACHE_H
#define FERRY_RUNTIME_CACHE_H

#include "runtime/backend.h"

typedef struct {
    uint64_t low, high;
} cache_key;

/* The folders in the source's #line directives do not count. */
cache_key ferry_cache_key(const ferry_target *target, const char *source);

/* An entry that another compiler made counts as missing. With `compiler` NULL, any will do. */
bool ferry_cache_read(cache_key key, const char *compiler, ferry_image *image);

/* False, with errno set, if the entry could not be stored. */
bool ferry_cache_write(cache_key key, const char *compiler, const ferry_image *image);

/* A file in the cache's folder. False if the environment names no folder. */
bool ferry_cache_path(const char *name, char path[PATH_MAX]);

void ferry_make_folders_above(const char *file);

#endif
