/* The functions here return 0 or an errno value. */
#include "matrix/text/output.h"

#include "matrix/text/compressor.h"
#include "matrix/text/temporary_file.h"

#include <errno.h>
#include <fcntl.h>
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

int ferry_follow_links(const char *path, char target[PATH_MAX])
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
} draft;

static void choose_name(draft *fresh)
{
    static atomic_uint serial;
    snprintf(fresh->name, sizeof fresh->name, "%.*s.ferry-%ld-%u",
             (int)folder_length(fresh->target), fresh->target, (long)getpid(),
             atomic_fetch_add(&serial, 1));
}

static void start_nameless(draft *fresh)
{
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", (int)folder_length(fresh->target), fresh->target);
    int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
    if (descriptor < 0)
        return;
    snprintf(fresh->handle, sizeof fresh->handle, "/proc/self/fd/%d", descriptor);
    if (access(fresh->handle, F_OK) != 0 || !(fresh->file = fdopen(descriptor, "w")))
        close(descriptor);
}

/* Not mkstemp, whose files ignore the umask. */
static int start_draft(draft *fresh)
{
    start_nameless(fresh);
    while (!fresh->file) {
        choose_name(fresh);
        fresh->file = fopen(fresh->name, "wxe");
        if (!fresh->file && errno != EEXIST)
            return errno;
    }
    return 0;
}

static int give_name(draft *fresh)
{
    while (!*fresh->name) {
        choose_name(fresh);
        if (linkat(AT_FDCWD, fresh->handle, AT_FDCWD, fresh->name, AT_SYMLINK_FOLLOW) != 0) {
            *fresh->name = '\0';
            if (errno != EEXIST)
                return errno;
        }
    }
    return 0;
}

/* `old` describes the file being replaced, or is NULL. */
static int write_draft(const char *path, const struct stat *old, write_job job, draft *fresh)
{
    int error = ferry_follow_links(path, fresh->target);
    if (!error && old && access(fresh->target, W_OK) != 0)
        error = errno;
    if (!error)
        error = start_draft(fresh);
    if (!fresh->file)
        return error;
    if (old)
        fchmod(fileno(fresh->file), old->st_mode & ACCESSPERMS);
    error = write_stream(fresh->file, job);
    /* Some file systems notice only now that they are full. */
    if (!error && fsync(fileno(fresh->file)) != 0)
        error = errno;
    if (!error)
        error = give_name(fresh);
    if (fclose(fresh->file) != 0 && !error)
        error = errno;
    if (!error && rename(fresh->name, fresh->target) != 0)
        error = errno;
    if (error && *fresh->name)
        unlink(fresh->name);
    return error;
}

static int write_and_rename(const char *path, const struct stat *old, write_job job)
{
    draft fresh = {0};
    ferry_guard_draft(fresh.name);
    int error = write_draft(path, old, job, &fresh);
    ferry_end_draft_guard();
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
    int error = write_path(path, (write_job){writer, content, path});
    if (error)
        return ferry_fail(FERRY_ERROR_FILE, "%s: cannot write: %s", path, strerror(error));
    return FERRY_OK;
}
