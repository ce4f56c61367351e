#include "place.h"

#include "terminal/status.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Frees `folder`. */
static char *step_from(char *folder, const char *name)
{
    if (!folder || !strcmp(name, "."))
        return folder;
    char *path;
    int length = !strcmp(name, "..") ? asprintf(&path, "%s", dirname(folder))
                                     : asprintf(&path, "%s/%s", folder[1] ? folder : "", name);
    free(folder);
    return length < 0 ? NULL : path;
}

int follow_links(const char *path, char target[PATH_MAX])
{
    enum { MOST_LINKS = 40 };
    int length = snprintf(target, PATH_MAX, "%s", path);
    for (int links = 0; length < PATH_MAX && links < MOST_LINKS; links++) {
        char link[PATH_MAX] = "", *slash = strrchr(target, '/');
        if (readlink(target, link, sizeof link - 1) <= 0)
            return 0;
        int kept = slash && *link != '/' ? (int)(slash + 1 - target) : 0;
        length = kept + snprintf(target + kept, (size_t)(PATH_MAX - kept), "%s", link);
    }
    return length < PATH_MAX ? ELOOP : ENAMETOOLONG;
}

/* As realpath, for a path whose end is missing. */
static char *resolve(const char *path)
{
    char *found = realpath(path, NULL);
    if (found || errno != ENOENT || !strcmp(path, "."))
        return found;
    char *target = malloc(PATH_MAX), *copy = NULL;
    if (target && (errno = follow_links(path, target)) == 0 && (copy = strdup(target)))
        found = step_from(resolve(dirname(target)), basename(copy));
    int error = errno;
    free(target);
    free(copy);
    errno = error;
    return found;
}

ferry_status find_place(const char *path, int descriptor, file_place *place)
{
    *place = (file_place){0};
    struct stat file;
    bool is_stream = !strcmp(path, "-");
    bool exists = (is_stream ? fstat(descriptor, &file) : stat(path, &file)) == 0;
    if (!exists && errno == ENOENT && *path) {
        place->resolved = resolve(path);
        if (!place->resolved)
            return errno == ENOMEM ? out_of_host_memory() : FERRY_OK;
        /* missing/../a.mtx is a.mtx, once the folder has been made. */
        exists = stat(place->resolved, &file) == 0;
    }
    if (exists)
        place->file = file;
    return FERRY_OK;
}

int compare_places(const file_place *a, const file_place *b)
{
    if (is_future(a) != is_future(b))
        return is_future(a) ? 1 : -1;
    if (is_future(a))
        return strcmp(a->resolved, b->resolved);
    if (a->file.st_dev != b->file.st_dev)
        return a->file.st_dev < b->file.st_dev ? -1 : 1;
    return (a->file.st_ino > b->file.st_ino) - (a->file.st_ino < b->file.st_ino);
}

bool is_own_output(const struct stat *file)
{
    struct stat opened;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (!fstat(descriptor, &opened) && opened.st_dev == file->st_dev &&
            opened.st_ino == file->st_ino)
            return true;
    return false;
}
