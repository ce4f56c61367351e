#include "claims.h"

#include "matrix_source.h"
#include "terminal/status.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static ferry_status add_claim(file_claims *claims, file_claim claim)
{
    if (!claim.path)
        return FERRY_OK;
    if (claims->count == claims->capacity) {
        size_t capacity = 2 * claims->capacity + 8;
        file_claim *items = reallocarray(claims->items, capacity, sizeof *items);
        if (!items)
            return out_of_host_memory();
        claims->items = items;
        claims->capacity = capacity;
    }
    FERRY_TRY(find_place(claim.path, claim.is_output ? STDOUT_FILENO : STDIN_FILENO, &claim.place));
    claim.order = claims->count;
    claims->items[claims->count++] = claim;
    return FERRY_OK;
}

ferry_status claim_input(file_claims *claims, const char *role, const char *path)
{
    FERRY_TRY(add_claim(claims, (file_claim){.path = path, .role = role}));
    return add_claim(claims, (file_claim){.path = path ? tiled_file(path) : NULL, .role = role});
}

ferry_status claim_output(file_claims *claims, const char *role, const char *path, file_kind kind)
{
    return add_claim(claims, (file_claim){path, role, .is_output = true, .kind = kind});
}

/* The claims on one file come together, and its inputs first. */
static int compare_claims(const void *first, const void *second)
{
    const file_claim *a = first, *b = second;
    int order = compare_places(&a->place, &b->place);
    if (!order)
        order = a->is_output - b->is_output;
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

/* What goes to standard output is added to the stream, whatever file that is. */
static bool replaces_file(const file_claim *output)
{
    return is_storage(&output->place) && !is_own_output(&output->place.file);
}

static ferry_status check_neighbours(const file_claim *first, const file_claim *second)
{
    if (!second->is_output || !is_storage(&second->place) ||
        compare_places(&first->place, &second->place) != 0)
        return FERRY_OK;
    if (!first->is_output)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s %s would replace %s %s%s, which is an input; name another file",
                          second->role, second->path, first->role, first->path,
                          strcmp(first->path, "-") ? "" : " (standard input)");
    if (!replaces_file(second))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "%s %s and %s %s are the same file", first->role,
                      first->path, second->role, second->path);
}

static ferry_status check_kind(const file_claim *output)
{
    const file_place *place = &output->place;
    if (!replaces_file(output) || place->file.st_size == 0)
        return FERRY_OK;
    file_kind kind;
    ferry_status status = find_file_kind(place->resolved ? place->resolved : output->path, &kind);
    if (status != FERRY_OK)
        return ferry_fail(status, "%s %s would replace a file whose kind cannot be told: %s",
                          output->role, output->path, ferry_error());
    if (kind == output->kind || kind == KIND_EMPTY)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "%s %s would replace %s with %s; name another file, or remove that one first",
                      output->role, output->path, describe_kind(kind), describe_kind(output->kind));
}

ferry_status check_claims(file_claims *claims)
{
    if (claims->count > 1)
        qsort(claims->items, claims->count, sizeof *claims->items, compare_claims);
    for (size_t k = 1; k < claims->count; k++)
        FERRY_TRY(check_neighbours(&claims->items[k - 1], &claims->items[k]));
    for (size_t k = 0; k < claims->count; k++)
        if (claims->items[k].is_output)
            FERRY_TRY(check_kind(&claims->items[k]));
    return FERRY_OK;
}

ferry_status find_claim(const file_claims *claims, const char *path, bool *is_claimed)
{
    file_place place;
    FERRY_TRY(find_place(path, STDOUT_FILENO, &place));
    *is_claimed = false;
    for (size_t k = 0; k < claims->count && is_future(&place); k++)
        *is_claimed |= compare_places(&place, &claims->items[k].place) == 0;
    free(place.resolved);
    return FERRY_OK;
}

void free_claims(file_claims *claims)
{
    for (size_t k = 0; k < claims->count; k++)
        free(claims->items[k].place.resolved);
    free(claims->items);
    *claims = (file_claims){0};
}

/* 0 or an errno value. */
static int obstacle_to_writing(const char *path)
{
    struct stat file;
    if (stat(path, &file) == 0) {
        if (S_ISDIR(file.st_mode))
            return EISDIR;
        return is_own_output(&file) || access(path, W_OK) == 0 ? 0 : errno;
    }
    if (errno != ENOENT || !*path)
        return errno;
    char target[PATH_MAX];
    int error = follow_links(path, target);
    return error || access(dirname(target), W_OK) == 0 ? error : errno;
}

ferry_status check_writable(const char *path)
{
    int error = path && strcmp(path, "-") != 0 ? obstacle_to_writing(path) : 0;
    return error ? ferry_fail(FERRY_ERROR_FILE, "%s: cannot write: %s", path, strerror(error))
                 : FERRY_OK;
}

ferry_status check_sole_output(const char *role, const char *path, file_kind kind,
                               const char *const *inputs, int input_count)
{
    file_claims claims = {0};
    ferry_status status = claim_output(&claims, role, path, kind);
    for (int k = 0; k < input_count && status == FERRY_OK; k++)
        status = claim_input(&claims, "the file", inputs[k]);
    if (status == FERRY_OK)
        status = check_claims(&claims);
    free_claims(&claims);
    return status == FERRY_OK ? check_writable(path) : status;
}
