/* Where a path leads, so that all the names of one file compare equal, even before it exists. */
#ifndef CLI_HARNESS_FILES_PLACE_H
#define CLI_HARNESS_FILES_PLACE_H

#include <ferry/status.h>

#include <limits.h>
#include <sys/stat.h>

typedef struct {
    struct stat file; /* zeros unless it exists */
    char *resolved;   /* NULL if the path itself leads to it; else from malloc, without links */
} file_place;

/* "-" stands for `descriptor`. Folders that are missing count as if they had been made. A path that
 * can lead nowhere, as through a loop of links, leaves both members empty. */
ferry_status find_place(const char *path, int descriptor, file_place *place);

static inline bool is_future(const file_place *place)
{
    return place->resolved && !place->file.st_mode;
}

/* Only a regular file, or one yet to be made, holds anything that writing could destroy. */
static inline bool is_storage(const file_place *place)
{
    return is_future(place) || S_ISREG(place->file.st_mode);
}

/* The file that writing to `path` makes or replaces. Returns 0 or an errno value. */
int follow_links(const char *path, char target[PATH_MAX]);

int compare_places(const file_place *a, const file_place *b);

/* Whether the file is this process's standard output or standard error. */
bool is_own_output(const struct stat *file);

#endif
