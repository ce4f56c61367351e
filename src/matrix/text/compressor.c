#include "matrix/text/compressor.h"

#include "matrix/text/endings.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>

typedef int filter_adder(struct archive *archive);

static filter_adder *filter_for(const char *path)
{
    static const struct {
        const char *ending;
        filter_adder *add;
    } filters[] = {{".gz", archive_write_add_filter_gzip},
                   {".xz", archive_write_add_filter_xz},
                   {".zst", archive_write_add_filter_zstd},
                   {".bz2", archive_write_add_filter_bzip2}};
    for (size_t i = 0; i < sizeof filters / sizeof *filters; i++)
        if (ferry_has_ending(path, strlen(path), filters[i].ending))
            return filters[i].add;
    return NULL;
}

bool ferry_is_compressed_name(const char *path)
{
    return filter_for(path) != NULL;
}

static int error_of(struct archive *archive)
{
    /* libarchive has no number for a codec that could not start. */
    return archive_errno(archive) > 0 ? archive_errno(archive) : errno == ENOMEM ? ENOMEM : EIO;
}

static ssize_t compress_bytes(void *archive, const char *bytes, size_t count)
{
    if (archive_write_data(archive, bytes, count) == (la_ssize_t)count)
        return (ssize_t)count;
    errno = error_of(archive);
    return 0;
}

static int finish(void *archive)
{
    int error = archive_write_close(archive) == ARCHIVE_OK ? 0 : error_of(archive);
    archive_write_free(archive);
    errno = error;
    return error ? EOF : 0;
}

static bool start(struct archive *archive, filter_adder *add_filter, FILE *target)
{
    struct archive_entry *entry = archive_entry_new();
    if (!entry)
        return false;
    archive_entry_set_filetype(entry, AE_IFREG);
    bool started = add_filter(archive) == ARCHIVE_OK &&
                   archive_write_set_format_raw(archive) == ARCHIVE_OK &&
                   archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
                   archive_write_open_FILE(archive, target) == ARCHIVE_OK &&
                   archive_write_header(archive, entry) == ARCHIVE_OK;
    archive_entry_free(entry);
    return started;
}

FILE *ferry_open_compressor(const char *path, FILE *target)
{
    struct archive *archive = archive_write_new();
    if (!archive)
        return NULL;
    cookie_io_functions_t functions = {.write = compress_bytes, .close = finish};
    FILE *stream =
        start(archive, filter_for(path), target) ? fopencookie(archive, "w", functions) : NULL;
    if (!stream) {
        int error = error_of(archive);
        archive_write_free(archive);
        errno = error;
    }
    return stream;
}
