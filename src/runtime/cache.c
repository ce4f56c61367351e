#include "runtime/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

enum { MAX_ENTRY_BYTES = 1 << 30 };

/* It follows the image, so that tools which read machine code accept an entry as it is. */
typedef struct {
    char compiler[256];
    cache_key key, image_hash;
    uint64_t image_bytes;
    char format[16];
} trailer;

static const char entry_format[sizeof((trailer){0}).format] = "ferry-cache-1";

/* FNV-1a with 128 bits. It guards against accidents; file permissions guard against people. */
static const cache_key empty_hash = {0x62b821756295c58dU, 0x6c62272e07bb0142U};

static cache_key hash_more(cache_key so_far, const void *data, size_t bytes)
{
    __extension__ typedef unsigned __int128 wide;
    wide hash = (wide)so_far.high << 64 | so_far.low;
    for (size_t i = 0; i < bytes; i++)
        hash = (hash ^ ((const unsigned char *)data)[i]) * ((wide)1 << 88 | 0x13b);
    return (cache_key){(uint64_t)hash, (uint64_t)(hash >> 64)};
}

/* A file has one key wherever it was built, and however its headers' folders were spelled. */
static cache_key hash_source(cache_key key, const char *source)
{
    while (*source) {
        size_t length = strcspn(source, "\n");
        length += source[length] != '\0';
        const char *end = source + length;
        const char *quote = strncmp(source, "#line ", 6) == 0 ? memchr(source, '"', length) : NULL;
        const char *slash = quote ? memrchr(quote, '/', (size_t)(end - quote)) : NULL;
        if (slash) {
            key = hash_more(key, source, (size_t)(quote + 1 - source));
            source = slash + 1;
        }
        key = hash_more(key, source, (size_t)(end - source));
        source = end;
    }
    return key;
}

cache_key ferry_cache_key(const ferry_target *target, const char *source)
{
    cache_key key = hash_more(empty_hash, target->identity, strlen(target->identity) + 1);
    key = hash_more(key, target->options, strlen(target->options) + 1);
    return hash_source(key, source);
}

static trailer trailer_for(cache_key key, const char *compiler, const ferry_image *image)
{
    trailer made = {.key = key,
                    .image_hash = hash_more(empty_hash, image->data, image->bytes),
                    .image_bytes = image->bytes};
    snprintf(made.compiler, sizeof made.compiler, "%.255s", compiler);
    memcpy(made.format, entry_format, sizeof made.format);
    return made;
}

static const char *setting(const char *name)
{
    const char *value = secure_getenv(name);
    return value && *value ? value : NULL;
}

bool ferry_cache_path(const char *name, char path[PATH_MAX])
{
    const char *root, *folder;
    if ((root = setting("FERRY_CACHE_DIR")))
        folder = "";
    else if ((root = setting("XDG_CACHE_HOME")))
        folder = "/ferry";
    else if ((root = setting("HOME")))
        folder = "/.cache/ferry";
    else
        return false;
    return snprintf(path, PATH_MAX, "%s%s/%s", root, folder, name) < PATH_MAX;
}

static bool entry_path(cache_key key, char path[PATH_MAX])
{
    char name[40];
    snprintf(name, sizeof name, "%016" PRIx64 "%016" PRIx64 ".bin", key.high, key.low);
    return ferry_cache_path(name, path);
}

/* An entry is code that will run, so others must have had no way to write it. */
static bool is_trusted(const struct stat *file)
{
    return S_ISREG(file->st_mode) && !(file->st_mode & (S_IWGRP | S_IWOTH)) &&
           (file->st_uid == geteuid() || file->st_uid == 0);
}

static bool read_entry(int file, cache_key key, const char *compiler, ferry_image *image)
{
    struct stat status;
    trailer stored;
    if (fstat(file, &status) != 0 || !is_trusted(&status) ||
        status.st_size <= (off_t)sizeof stored || status.st_size > MAX_ENTRY_BYTES)
        return false;
    image->bytes = (size_t)status.st_size - sizeof stored;
    image->data = malloc(image->bytes);
    struct iovec parts[] = {{image->data, image->bytes}, {&stored, sizeof stored}};
    if (image->data && readv(file, parts, 2) == status.st_size) {
        trailer expected = trailer_for(key, compiler ? compiler : stored.compiler, image);
        if (memcmp(&stored, &expected, sizeof stored) == 0)
            return true;
    }
    free(image->data);
    *image = (ferry_image){0};
    return false;
}

bool ferry_cache_read(cache_key key, const char *compiler, ferry_image *image)
{
    char path[PATH_MAX];
    int file = entry_path(key, path) ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (file < 0)
        return false;
    bool found = read_entry(file, key, compiler, image);
    close(file);
    return found;
}

void ferry_make_folders_above(const char *file)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", file);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

bool ferry_cache_write(cache_key key, const char *compiler, const ferry_image *image)
{
    char path[PATH_MAX], draft[PATH_MAX + sizeof ".XXXXXX"];
    errno = ENAMETOOLONG;
    if (!entry_path(key, path))
        return false;
    ferry_make_folders_above(path);
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        return false;
    trailer end = trailer_for(key, compiler, image);
    struct iovec parts[] = {{image->data, image->bytes}, {&end, sizeof end}};
    errno = ENOSPC; /* a short write sets none */
    bool written =
        writev(file, parts, 2) == (ssize_t)(image->bytes + sizeof end) && fchmod(file, 0644) == 0;
    /* Readers see the old entry or the new one, never a part. */
    if (close(file) == 0 && written && rename(draft, path) == 0)
        return true;
    int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}
