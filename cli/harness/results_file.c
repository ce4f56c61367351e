#include "results_file.h"

#include "results/json.h"
#include "timing.h"
#include <ferry/file.h>

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each checkpoint holds all the results, so without a limit their cost would grow as the square. */
static const double free_seconds = 1, share_of_time = 0.05;

static void write_line(FILE *file, const void *text)
{
    fprintf(file, "%s\n", (const char *)text);
}

static ferry_status write_document(const char *path, const json_t *document)
{
    char *text = json_text(document);
    ferry_status status = text ? ferry_write_file(path, write_line, text) : out_of_host_memory();
    free(text);
    return status;
}

/* run.json.gz gives run.partial.json.gz, and run.partial-2.json.gz if that is taken. */
static char *unused_name_beside(const char *path, const file_claims *claims)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *endings = strchrnul(name + 1, '.');
    for (int number = 1;; number++) {
        short_text mark = number > 1 ? format_text(".partial-%d", number) : format_text(".partial");
        char *beside;
        if (asprintf(&beside, "%.*s%s%s", (int)(endings - path), path, mark.text, endings) < 0)
            return NULL;
        struct stat taken;
        bool is_claimed = false;
        ferry_status status = find_claim(claims, beside, &is_claimed);
        if (status == FERRY_OK && !is_claimed && lstat(beside, &taken) != 0)
            return beside;
        free(beside);
        if (status != FERRY_OK)
            return NULL;
    }
}

ferry_status start_results_file(results_file *file, const file_claims *claims,
                                const json_t *document)
{
    struct stat old;
    bool exists = stat(file->path, &old) == 0;
    if (exists && (!S_ISREG(old.st_mode) || is_own_output(&old)))
        return FERRY_OK;
    file->partial_path = exists ? unused_name_beside(file->path, claims) : strdup(file->path);
    file->start_seconds = clock_seconds();
    return file->partial_path ? write_document(file->partial_path, document) : out_of_host_memory();
}

bool is_checkpoint_due(const results_file *file)
{
    double elapsed = clock_seconds() - file->start_seconds;
    return file->partial_path && file->spent_seconds <= free_seconds + share_of_time * elapsed;
}

void save_checkpoint(results_file *file, const json_t *document)
{
    double start = clock_seconds();
    if (write_document(file->partial_path, document) != FERRY_OK && !file->has_warned) {
        print_warning("%s; the command goes on, and will try again", ferry_error());
        file->has_warned = true;
    }
    file->spent_seconds += clock_seconds() - start;
}

ferry_status finish_results_file(const results_file *file, const json_t *document, bool is_complete)
{
    const char *path = is_complete || !file->partial_path ? file->path : file->partial_path;
    ferry_status status = write_document(path, document);
    if (status != FERRY_OK) {
        print_warning("the results follow here, since %s cannot take them", path);
        json_dumpf(document, stderr, JSON_ENSURE_ASCII);
        fputc('\n', stderr);
    } else if (path != file->path) {
        print_warning("the results so far are in %s", path);
    } else if (file->partial_path && strcmp(file->partial_path, path) != 0) {
        unlink(file->partial_path);
    }
    return status;
}
