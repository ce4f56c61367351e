#include "headers.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char *const supplied_by_ferry[] = {"ferry/kernel.h",
                                                "ferry/ferry.h",
                                                "ferry/base.h",
                                                "ferry/device.h",
                                                "ferry/memory.h",
                                                "ferry/native.h",
                                                "ferry/profile.h",
                                                "ferry/queue.h",
                                                "ferry/shape.h",
                                                "ferry/status.h",
                                                NULL};
static const char *const supplied_of_libc[] = {"float.h",   "inttypes.h", "limits.h", "math.h",
                                               "stdbool.h", "stddef.h",   "stdint.h", "stdio.h",
                                               "stdlib.h",  NULL};

/* A folder that has one of these is the C library's or the compiler's own. */
static const char *const signs_of_system[] = {"stdio.h", "stdarg.h", "syslimits.h", "bits/types.h",
                                              NULL};

static char *existing_file(char *path)
{
    if (is_plain_file(path))
        return path;
    free(path);
    return NULL;
}

static char *bare_name(const char *name)
{
    return formatted("%.*s", (int)strcspn(name + 1, "\">"), name + 1);
}

header find_header(const host_view *host, const char *name, const header *includer, bool is_next)
{
    char *bare = bare_name(name);
    header found = {NULL, -1};
    size_t folder = is_next        ? (size_t)(includer->folder + 1)
                    : *name == '"' ? 0
                                   : host->first_angle_folder;
    if (*bare == '/') {
        found.path = existing_file(formatted("%s", bare));
    } else if (*name == '"' && !is_next) {
        const char *slash = strrchr(includer->path, '/');
        int length = slash ? (int)(slash - includer->path) + 1 : 0;
        found.path = existing_file(formatted("%.*s%s", length, includer->path, bare));
        /* For an #include_next in that file, gcc starts over and clang goes on. */
        if (host->is_clang)
            found.folder = includer->folder;
    }
    for (; !found.path && *bare != '/' && folder < host->folders.count; folder++)
        found = (header){existing_file(formatted("%s/%s", host->folders.items[folder], bare)),
                         (int)folder};
    free(bare);
    return found;
}

/* The innermost folder of the search path that holds the file, or -1. `name` gets the rest of the
 * path. A compiler may spell a folder in one way here and in another there. */
static int folder_of(const host_view *host, const char *path, char **name)
{
    const char *slash = strrchr(path, '/');
    char *parent = formatted("%.*s.", slash ? (int)(slash - path) + 1 : 0, path), real[PATH_MAX];
    char *whole = formatted("%s/%s", realpath(parent, real) ? real : "", slash ? slash + 1 : path);
    int innermost = -1;
    size_t longest = 0;
    for (size_t i = 0; i < host->folders.count; i++) {
        size_t length = realpath(host->folders.items[i], real) ? strlen(real) : 0;
        if (length > longest && starts_with(whole, real) && whole[length] == '/') {
            innermost = (int)i;
            longest = length;
        }
    }
    *name = formatted("%s", whole + longest + 1);
    free(whole);
    free(parent);
    return innermost;
}

header header_at(const host_view *host, const char *path)
{
    char *name;
    header found = {formatted("%s", path), folder_of(host, path, &name)};
    free(name);
    return found;
}

static bool is_system_folder(const char *folder)
{
    char *sign = NULL;
    for (const char *const *name = signs_of_system; !sign && *name; name++)
        sign = existing_file(formatted("%s/%s", folder, *name));
    bool is_system = sign;
    free(sign);
    return is_system;
}

/* Ferry, and libraries that are written for it, may be installed beside the C library. */
static bool is_written_for_ferry(const char *path)
{
    text content = read_file(path);
    bool is_ours = strstr(content.data, "FERRY_") || strstr(content.data, "<ferry/");
    free(content.data);
    return is_ours;
}

static header_kind kind_by_name(const char *name, header_kind otherwise)
{
    if (is_one_of(name, supplied_of_libc) || is_one_of(name, supplied_by_ferry))
        return SUPPLIED_HEADER;
    if (strcmp(name, "assert.h") == 0)
        return ASSERT_HEADER;
    /* Without its macros, the same calls would compile and round differently. */
    return strcmp(name, "tgmath.h") == 0 ? ABSENT_HEADER : otherwise;
}

static header_kind kind_by_path(const host_view *host, const char *path)
{
    for (const char *const *own = supplied_by_ferry; *own; own++) {
        size_t start = strlen(path) - strlen(*own);
        if (ends_with(path, *own) && (start == 0 || path[start - 1] == '/'))
            return SUPPLIED_HEADER;
    }
    char *name;
    int folder = folder_of(host, path, &name);
    header_kind kind = COPIED_HEADER;
    if (folder >= 0 && is_system_folder(host->folders.items[folder]))
        kind = kind_by_name(name, SYSTEM_HEADER);
    free(name);
    return kind == SYSTEM_HEADER && is_written_for_ferry(path) ? COPIED_HEADER : kind;
}

header_kind kind_of_header(const host_view *host, const char *path, const char *name)
{
    if (path)
        return kind_by_path(host, path);
    char *bare = bare_name(name);
    header_kind kind = kind_by_name(bare, ABSENT_HEADER);
    free(bare);
    return kind;
}

bool is_supplied(const char *name)
{
    header_kind kind = kind_of_header(NULL, NULL, name);
    return kind == SUPPLIED_HEADER || kind == ASSERT_HEADER;
}
