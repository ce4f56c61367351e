#include "runtime/cache.h"

#include "backends/loader/permissions.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

enum { MAX_ENTRY_BYTES = 1 << 30, KEY_DIGITS = 32, ABANDONED_SECONDS = 60 * 60 };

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

static cache_key hash_target(const ferry_target *target)
{
    return hash_more(empty_hash, target->identity, strlen(target->identity) + 1);
}

/* The first 32 bits stand for the target alone, so that its entries can be told by their names. */
cache_key ferry_cache_key(const ferry_target *target, const char *source)
{
    const cache_key of_target = hash_target(target);
    cache_key key = hash_more(of_target, target->options, strlen(target->options) + 1);
    key = hash_source(key, source);
    key.high = of_target.low << 32 | (uint32_t)(key.high ^ key.high >> 32);
    return key;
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

bool ferry_named_cache_serves(const ferry_target *target)
{
    const char *path = setting("FERRY_CACHE_DIR");
    DIR *folder = path ? opendir(path) : NULL;
    if (!folder)
        return false;
    char start[9];
    snprintf(start, sizeof start, "%08" PRIx32, (uint32_t)hash_target(target).low);
    bool is_found = false;
    for (const struct dirent *each; !is_found && (each = readdir(folder));)
        is_found = strncmp(each->d_name, start, strlen(start)) == 0;
    closedir(folder);
    return is_found;
}

/* An entry is code that will run, so others must have had no way to write it. */
static ferry_status require_trusted(const char *path)
{
    ferry_status status = ferry_require_private(path);
    return status ? ferry_fail(status, "the cache is not trusted: %s", ferry_error()) : FERRY_OK;
}

ferry_status ferry_require_trusted_cache(void)
{
    char folder[PATH_MAX];
    return ferry_cache_path("", folder) ? require_trusted(folder) : FERRY_OK;
}

static ferry_status read_entry(int file, cache_key key, const char *compiler, ferry_image *image)
{
    struct stat status;
    trailer stored;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size <= (off_t)sizeof stored || status.st_size > MAX_ENTRY_BYTES)
        return FERRY_OK;
    size_t bytes = (size_t)status.st_size - sizeof stored;
    ferry_image found = {malloc(bytes), bytes};
    if (!found.data)
        return ferry_fail(FERRY_ERROR_MEMORY, "there is no host memory for an entry of the cache");
    struct iovec parts[] = {{found.data, found.bytes}, {&stored, sizeof stored}};
    if (readv(file, parts, 2) == status.st_size) {
        trailer expected = trailer_for(key, compiler ? compiler : stored.compiler, &found);
        if (memcmp(&stored, &expected, sizeof stored) == 0) {
            *image = found;
            return FERRY_OK;
        }
    }
    free(found.data);
    return FERRY_OK;
}

ferry_status ferry_cache_read(cache_key key, const char *compiler, ferry_image *image)
{
    char path[PATH_MAX];
    *image = (ferry_image){0};
    if (!entry_path(key, path) || access(path, F_OK) != 0)
        return FERRY_OK;
    FERRY_TRY(ferry_require_trusted_cache());
    FERRY_TRY(require_trusted(path));
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return ferry_fail(FERRY_ERROR_FILE, "%s cannot be read: %s", path, strerror(errno));
    ferry_status status = read_entry(file, key, compiler, image);
    close(file);
    return status;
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

static bool is_temporary(const char *name)
{
    return strspn(name, "0123456789abcdef") == KEY_DIGITS &&
           strncmp(name + KEY_DIGITS, ".bin.", strlen(".bin.")) == 0 &&
           strlen(name + KEY_DIGITS) == strlen(".bin.XXXXXX");
}

/* A process that is killed as it writes leaves its temporary file. */
static void remove_abandoned_files(void)
{
    char path[PATH_MAX];
    DIR *folder = ferry_cache_path("", path) ? opendir(path) : NULL;
    if (!folder)
        return;
    struct stat facts;
    for (const struct dirent *each; (each = readdir(folder));) {
        if (is_temporary(each->d_name) &&
            fstatat(dirfd(folder), each->d_name, &facts, AT_SYMLINK_NOFOLLOW) == 0 &&
            facts.st_mtime < time(NULL) - ABANDONED_SECONDS)
            unlinkat(dirfd(folder), each->d_name, 0);
    }
    closedir(folder);
}

static ferry_status cannot_write(const char *cause)
{
    return ferry_fail(FERRY_ERROR_FILE, "the cache cannot be written: %s", cause);
}

ferry_status ferry_cache_write(cache_key key, const char *compiler, const ferry_image *image)
{
    char path[PATH_MAX], temporary[PATH_MAX + sizeof ".XXXXXX"];
    if (!entry_path(key, path))
        return cannot_write("it has no folder, or the folder's name is too long");
    ferry_make_folders_above(path);
    FERRY_TRY(ferry_require_trusted_cache());
    remove_abandoned_files();
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", path);
    int file = mkostemp(temporary, O_CLOEXEC);
    if (file < 0)
        return cannot_write(strerror(errno));
    trailer end = trailer_for(key, compiler, image);
    struct iovec parts[] = {{image->data, image->bytes}, {&end, sizeof end}};
    errno = ENOSPC; /* a short write sets none */
    bool written =
        writev(file, parts, 2) == (ssize_t)(image->bytes + sizeof end) && fchmod(file, 0644) == 0;
    /* Readers see the old entry or the new one, never a part. */
    if (close(file) == 0 && written && rename(temporary, path) == 0)
        return FERRY_OK;
    ferry_status status = cannot_write(strerror(errno));
    unlink(temporary);
    return status;
}
