#include "batch.h"

#include "harness/files/claims.h"
#include "harness/files/matrix_source.h"
#include "harness/machine.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool is_folder(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

bool names_matrix_file(const char *path)
{
    short_text inner = file_stem(path, (const char *[]){".gz", ".xz", ".zst", ".bz2", NULL});
    return has_matrix_ending(inner.text);
}

/* The target lies in the first `length` bytes of `subfolder`. */
static ferry_status add(batch *plan, const char *source, const char *subfolder, int length)
{
    if (plan->count == plan->capacity) {
        conversion *items = reallocarray(plan->items, 2 * plan->capacity + 16, sizeof *items);
        if (!items)
            return out_of_host_memory();
        plan->items = items;
        plan->capacity = 2 * plan->capacity + 16;
    }
    conversion *item = &plan->items[plan->count++];
    short_text name = matrix_name(source);
    const char *slash = plan->folder[strlen(plan->folder) - 1] == '/' ? "" : "/";
    item->source = strdup(source);
    if (asprintf(&item->target, "%s%s%.*s%s.%s", plan->folder, slash, length, subfolder, name.text,
                 plan->ending) < 0)
        item->target = NULL;
    return item->source && item->target ? FERRY_OK : out_of_host_memory();
}

/* What cannot be read is listed too, to fail in its turn. */
static ferry_status add_found(batch *plan, FTS *walk, FTSENT *found, size_t root_length)
{
    struct stat output;
    if (found->fts_level == FTS_ROOTLEVEL)
        return FERRY_OK;
    if (found->fts_name[0] == '.' ||
        (found->fts_info == FTS_D && stat(plan->folder, &output) == 0 &&
         output.st_dev == found->fts_statp->st_dev && output.st_ino == found->fts_statp->st_ino)) {
        fts_set(walk, found, FTS_SKIP);
        return FERRY_OK;
    }
    bool is_file =
        found->fts_info == FTS_F || found->fts_info == FTS_SLNONE || found->fts_info == FTS_NS;
    if (found->fts_info != FTS_DNR && !(is_file && names_matrix_file(found->fts_name)))
        return FERRY_OK;
    const char *inside = found->fts_path + root_length;
    inside += strspn(inside, "/");
    return add(plan, found->fts_path, inside, (int)(strlen(inside) - found->fts_namelen));
}

static ferry_status add_folder(batch *plan, const char *root)
{
    FTS *walk = fts_open((char *[]){(char *)root, NULL}, FTS_LOGICAL, NULL);
    if (!walk)
        return ferry_fail(FERRY_ERROR_FILE, "%s: %s", root, strerror(errno));
    size_t before = plan->count;
    const char *emptiness = "the folder holds no file with a matrix's ending";
    ferry_status status = FERRY_OK;
    for (FTSENT *found; status == FERRY_OK && (found = fts_read(walk));) {
        if (found->fts_level == FTS_ROOTLEVEL && found->fts_info == FTS_DNR)
            emptiness = strerror(found->fts_errno);
        status = add_found(plan, walk, found, strlen(root));
    }
    fts_close(walk);
    if (status == FERRY_OK && plan->count == before)
        return ferry_fail(FERRY_ERROR_FILE, "%s: %s", root, emptiness);
    return status;
}

static int compare_conversions(const void *first, const void *second)
{
    const conversion *a = first, *b = second;
    int order = strcmp(a->target, b->target);
    return order ? order : strcmp(a->source, b->source);
}

static ferry_status check_targets(const batch *plan)
{
    file_claims claims = {0};
    ferry_status status = FERRY_OK;
    for (size_t k = 0; k < plan->count && status == FERRY_OK; k++) {
        status = claim_input(&claims, "the file", plan->items[k].source);
        if (status == FERRY_OK)
            status = claim_output(&claims, "the output", plan->items[k].target, plan->kind);
    }
    if (status == FERRY_OK)
        status = check_claims(&claims);
    free_claims(&claims);
    return status;
}

ferry_status plan_batch(batch *plan, const char *const *sources, int source_count)
{
    for (int k = 0; k < source_count; k++)
        FERRY_TRY(is_folder(sources[k]) ? add_folder(plan, sources[k])
                                        : add(plan, sources[k], "", 0));
    if (plan->count == 0)
        return FERRY_OK;
    qsort(plan->items, plan->count, sizeof *plan->items, compare_conversions);
    for (const conversion *item = plan->items + 1; item < plan->items + plan->count; item++)
        if (!strcmp(item[-1].target, item->target))
            return ferry_fail(FERRY_ERROR_ARGUMENT, "%s and %s would both become %s",
                              item[-1].source, item->source, item->target);
    return check_targets(plan);
}

void free_batch(batch *plan)
{
    for (size_t k = 0; k < plan->count; k++) {
        free(plan->items[k].source);
        free(plan->items[k].target);
    }
    free(plan->items);
}

ferry_status make_folders_for(const char *target)
{
    char *path = strdup(target);
    if (!path)
        return out_of_host_memory();
    ferry_status status = FERRY_OK;
    for (char *slash = path; status == FERRY_OK && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (!is_folder(path) && mkdir(path, ACCESSPERMS) != 0 && errno != EEXIST)
            status = ferry_fail(FERRY_ERROR_FILE, "%s: cannot make the folder: %s", path,
                                strerror(errno));
    }
    free(path);
    return status;
}
