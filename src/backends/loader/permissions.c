#include "backends/loader/permissions.h"

#include <errno.h>
#include <grp.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_NESTED_LINKS = 8 };

static ferry_status cannot_inspect(const char *path, int error)
{
    return ferry_fail(FERRY_ERROR_FILE, "%s cannot be inspected: %s", path, strerror(error));
}

static ferry_status require_owner(const char *path, const struct stat *facts, uid_t also_trusted)
{
    if (facts->st_uid == geteuid() || facts->st_uid == 0 || facts->st_uid == also_trusted)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_FILE, "%s belongs to another user", path);
}

static ferry_status require_unwritable(const char *path, mode_t mode)
{
    if (!(mode & (S_IWGRP | S_IWOTH)))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_FILE, "other users can write %s (chmod go-w stops that)", path);
}

/* Many systems give each user a group of the same name, and let it write every new folder. */
static bool is_users_own_group(gid_t number)
{
    char user_text[1024], group_text[1024];
    struct passwd user, *has_user = NULL;
    struct group group, *has_group = NULL;
    if (geteuid() != 0)
        getpwuid_r(geteuid(), &user, user_text, sizeof user_text, &has_user);
    if (has_user && user.pw_gid == number)
        getgrgid_r(number, &group, group_text, sizeof group_text, &has_group);
    return has_group && strcmp(group.gr_name, user.pw_name) == 0 && !group.gr_mem[0];
}

/* In a sticky folder such as /tmp, others cannot rename what is ours. */
static ferry_status require_fixed_names(const char *path, const struct stat *facts)
{
    mode_t mode = facts->st_mode;
    if (!S_ISDIR(mode) || mode & S_ISVTX)
        return FERRY_OK;
    if (mode & S_IWGRP && is_users_own_group(facts->st_gid))
        mode &= ~(mode_t)S_IWGRP;
    return require_unwritable(path, mode);
}

static ferry_status check_route(char *path, uid_t system_owner, int depth);

static ferry_status follow_link(const char *link, uid_t system_owner, int depth)
{
    if (depth == MAX_NESTED_LINKS)
        return cannot_inspect(link, ELOOP);
    char path[PATH_MAX];
    size_t folder_length = (size_t)(strrchr(link, '/') + 1 - link);
    char *target = mempcpy(path, link, folder_length);
    ssize_t length = readlink(link, target, sizeof path - folder_length);
    if (length < 0 || (size_t)length == sizeof path - folder_length)
        return cannot_inspect(link, length < 0 ? errno : ENAMETOOLONG);
    target[length] = '\0';
    return check_route(*target == '/' ? target : path, system_owner, depth + 1);
}

static ferry_status check_step(const char *path, uid_t system_owner, int depth)
{
    struct stat facts;
    if (lstat(path, &facts) != 0)
        return errno == ENOENT || errno == ENOTDIR ? FERRY_OK : cannot_inspect(path, errno);
    FERRY_TRY(require_owner(path, &facts, system_owner));
    return S_ISLNK(facts.st_mode) ? follow_link(path, system_owner, depth)
                                  : require_fixed_names(path, &facts);
}

/* From the root down, so that what has passed cannot be changed while the rest is checked. */
static ferry_status check_route(char *path, uid_t system_owner, int depth)
{
    for (char *end = path; *end;) {
        end = strchrnul(end + 1, '/');
        char kept = *end;
        *end = '\0';
        FERRY_TRY(check_step(path, system_owner, depth));
        *end = kept;
    }
    return FERRY_OK;
}

ferry_status ferry_require_private(const char *path)
{
    char whole[PATH_MAX] = "";
    if (*path != '/' && !getcwd(whole, sizeof whole))
        return cannot_inspect(path, errno);
    size_t used = strlen(whole);
    if (snprintf(whole + used, sizeof whole - used, "%s%s", used ? "/" : "", path) >=
        (int)(sizeof whole - used))
        return cannot_inspect(path, ENAMETOOLONG);

    /* In a container without root, the system's folders seem to be another user's. */
    struct stat facts;
    if (stat("/", &facts) != 0)
        return cannot_inspect("/", errno);
    FERRY_TRY(require_fixed_names("/", &facts));
    FERRY_TRY(check_route(whole, facts.st_uid, 0));

    if (stat(whole, &facts) != 0)
        return errno == ENOENT || errno == ENOTDIR ? FERRY_OK : cannot_inspect(path, errno);
    FERRY_TRY(require_owner(path, &facts, 0));
    return require_unwritable(path, facts.st_mode);
}
