/* The functions here return 0 or an errno value. */
#include "io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

typedef struct {
    ferry_file_writer *writer;
    const void *content;
} write_job;

static int write_in_c_locale(FILE *file, write_job job)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return errno;
    locale_t previous = uselocale(plain);
    job.writer(file, job.content);
    int error = ferror(file) || fflush(file) != 0 ? errno : 0;
    uselocale(previous);
    freelocale(plain);
    return error;
}

static int write_in_place(const char *path, write_job job)
{
    FILE *file = fopen(path, "we");
    if (!file)
        return errno;
    int error = write_in_c_locale(file, job);
    return fclose(file) != 0 && !error ? errno : error;
}

static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static int follow_links(const char *path, char target[PATH_MAX])
{
    if (snprintf(target, PATH_MAX, "%s", path) >= PATH_MAX)
        return ENAMETOOLONG;
    for (int links = 0; links < MOST_LINKS; links++) {
        char link[PATH_MAX];
        ssize_t length = readlink(target, link, sizeof link);
        if (length <= 0)
            return 0;
        size_t kept = link[0] == '/' ? 0 : folder_length(target);
        if (kept + (size_t)length >= PATH_MAX)
            return ENAMETOOLONG;
        memcpy(target + kept, link, (size_t)length);
        target[kept + (size_t)length] = '\0';
    }
    return ELOOP;
}

/* Not mkstemp, whose files ignore the umask. */
static FILE *create_beside(const char *target, char *name, size_t name_bytes)
{
    static atomic_uint serial;
    FILE *file;
    do {
        snprintf(name, name_bytes, "%.*s.ferry-%ld-%u", (int)folder_length(target), target,
                 (long)getpid(), atomic_fetch_add(&serial, 1));
        file = fopen(name, "wxe");
    } while (!file && errno == EEXIST);
    return file;
}

/* `old` describes the file being replaced, or is NULL. */
static int write_and_rename(const char *path, const struct stat *old, write_job job)
{
    char target[PATH_MAX], temporary[PATH_MAX + 64];
    int error = follow_links(path, target);
    if (error)
        return error;
    if (old && access(target, W_OK) != 0)
        return errno;
    FILE *file = create_beside(target, temporary, sizeof temporary);
    if (!file)
        return errno;
    if (old)
        fchmod(fileno(file), old->st_mode & ACCESSPERMS);
    error = write_in_c_locale(file, job);
    /* Some file systems notice only now that they are full. */
    if (!error && fsync(fileno(file)) != 0)
        error = errno;
    if (fclose(file) != 0 && !error)
        error = errno;
    if (!error && rename(temporary, target) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    return error;
}

static bool is_open_as(const struct stat *file, FILE *stream)
{
    struct stat opened;
    return fstat(fileno(stream), &opened) == 0 && opened.st_dev == file->st_dev &&
           opened.st_ino == file->st_ino;
}

static int write_path(const char *path, write_job job)
{
    struct stat old;
    if (strcmp(path, "-") == 0)
        return write_in_c_locale(stdout, job);
    if (stat(path, &old) != 0)
        return errno == ENOENT ? write_and_rename(path, NULL, job) : errno;
    /* /dev/stdout may lead to a regular file, and replacing that would lose all other output. */
    if (is_open_as(&old, stdout))
        return write_in_c_locale(stdout, job);
    if (is_open_as(&old, stderr))
        return write_in_c_locale(stderr, job);
    return S_ISREG(old.st_mode) ? write_and_rename(path, &old, job) : write_in_place(path, job);
}

ferry_status ferry_write_file(const char *path, ferry_file_writer *writer, const void *content)
{
    int error = write_path(path, (write_job){writer, content});
    if (error)
        return ferry_fail(FERRY_ERROR_FILE, "%s: cannot write: %s", path, strerror(error));
    return FERRY_OK;
}
