/* The functions here return 0 or an errno value. */
#include <ferry/file.h>

#include "matrix/text/compressor.h"
#include "matrix/text/temporary_file.h"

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
    const char *path; /* whose ending may ask for compression */
} write_job;

static int write_in_c_locale(FILE *file, write_job job)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return errno;
    locale_t previous = uselocale(plain);
    job.writer(file, job.content);
    /* The writer may have gone on after the failure, and a later call may have cleared errno. */
    int error = !ferror(file) && fflush(file) == 0 ? 0 : errno ? errno : EIO;
    uselocale(previous);
    freelocale(plain);
    return error;
}

static int write_stream(FILE *file, write_job job)
{
    if (!ferry_is_compressed_name(job.path))
        return write_in_c_locale(file, job);
    FILE *compressor = ferry_open_compressor(job.path, file);
    if (!compressor)
        return errno;
    int error = write_in_c_locale(compressor, job);
    if (fclose(compressor) != 0 && !error)
        error = errno;
    return !error && fflush(file) != 0 ? errno : error;
}

static int write_in_place(const char *path, write_job job)
{
    FILE *file = fopen(path, "we");
    if (!file)
        return errno;
    int error = write_stream(file, job);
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

/* A file on its way to replace `target`. Where the file system allows, it has no name until it is
 * complete, so that not even a killed process leaves it behind. */
typedef struct {
    char target[PATH_MAX], name[PATH_MAX + 64], handle[32];
    FILE *file;
} temporary_file;

static void choose_name(temporary_file *temp)
{
    static atomic_uint serial;
    snprintf(temp->name, sizeof temp->name, "%.*s.ferry-%ld-%u", (int)folder_length(temp->target),
             temp->target, (long)getpid(), atomic_fetch_add(&serial, 1));
}

static void open_unnamed(temporary_file *temp)
{
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", (int)folder_length(temp->target), temp->target);
    int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
    if (descriptor < 0)
        return;
    snprintf(temp->handle, sizeof temp->handle, "/proc/self/fd/%d", descriptor);
    if (access(temp->handle, F_OK) != 0 || !(temp->file = fdopen(descriptor, "w")))
        close(descriptor);
}

/* Not mkstemp, whose files ignore the umask. */
static int open_temporary(temporary_file *temp)
{
    open_unnamed(temp);
    while (!temp->file) {
        choose_name(temp);
        temp->file = fopen(temp->name, "wxe");
        if (!temp->file && errno != EEXIST)
            return errno;
    }
    return 0;
}

static int give_name(temporary_file *temp)
{
    while (!*temp->name) {
        choose_name(temp);
        if (linkat(AT_FDCWD, temp->handle, AT_FDCWD, temp->name, AT_SYMLINK_FOLLOW) != 0) {
            *temp->name = '\0';
            if (errno != EEXIST)
                return errno;
        }
    }
    return 0;
}

/* `old` describes the file being replaced, or is NULL. */
static int write_temporary(const char *path, const struct stat *old, write_job job,
                           temporary_file *temp)
{
    int error = follow_links(path, temp->target);
    if (!error && old && access(temp->target, W_OK) != 0)
        error = errno;
    if (!error)
        error = open_temporary(temp);
    if (!temp->file)
        return error;
    if (old)
        fchmod(fileno(temp->file), old->st_mode & ACCESSPERMS);
    error = write_stream(temp->file, job);
    /* Some file systems notice only now that they are full. */
    if (!error && fsync(fileno(temp->file)) != 0)
        error = errno;
    if (!error)
        error = give_name(temp);
    if (fclose(temp->file) != 0 && !error)
        error = errno;
    if (!error && rename(temp->name, temp->target) != 0)
        error = errno;
    if (error && *temp->name)
        unlink(temp->name);
    return error;
}

static int write_and_rename(const char *path, const struct stat *old, write_job job)
{
    temporary_file temp = {0};
    ferry_guard_temporary_file(temp.name);
    int error = write_temporary(path, old, job, &temp);
    ferry_unguard_temporary_file(temp.name);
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
        return write_stream(stdout, job);
    if (stat(path, &old) != 0)
        return errno == ENOENT ? write_and_rename(path, NULL, job) : errno;
    /* /dev/stdout may lead to a regular file, and replacing that would lose all other output. */
    if (is_open_as(&old, stdout))
        return write_stream(stdout, job);
    if (is_open_as(&old, stderr))
        return write_stream(stderr, job);
    return S_ISREG(old.st_mode) ? write_and_rename(path, &old, job) : write_in_place(path, job);
}

ferry_status ferry_write_file(const char *path, ferry_file_writer *writer, const void *content)
{
    if (!path || !writer)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the path or the writer is NULL");
    int error = write_path(path, (write_job){writer, content, path});
    if (error)
        return ferry_fail(FERRY_ERROR_FILE, "%s: cannot write: %s", path, strerror(error));
    return FERRY_OK;
}
