/* `ferry-fuzz TARGET CORPUS FLAG...` plants the target's seeds in the folder CORPUS and starts
 * libFuzzer. A file in place of CORPUS is run once. Without arguments it lists the targets. */
#include "fuzz.h"

#include "terminal/terminal.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const fuzz_target *const groups[] = {number_targets, matrix_targets, command_targets,
                                            store_targets,  source_targets, binary_targets};
static const fuzz_target *chosen;
static const char *corpus;
static int own_errors = STDERR_FILENO; /* libFuzzer may close the usual one */

void fail_property(const char *condition, const char *file, int line)
{
    dprintf(own_errors, "%s:%d: not so: %s\nlast message: %s\n", file, line, condition,
            ferry_error());
    abort();
}

bool succeeded(ferry_status status)
{
    REQUIRE(status == FERRY_OK || *ferry_error());
    return status == FERRY_OK;
}

const char *scratch_path(const char *name)
{
    static char paths[4][PATH_MAX];
    static unsigned turn;
    char *path = paths[turn++ % 4];
    const char *folder = getenv("TMPDIR");
    snprintf(path, PATH_MAX, "%s/ferry-fuzz-%d-%s", folder ? folder : "/tmp", getpid(), name);
    return path;
}

static void write_bytes(const char *path, const char *bytes, size_t size, bool with_crlf)
{
    FILE *file = fopen(path, "w");
    REQUIRE(file);
    for (size_t at = 0; at < size; at++) {
        if (with_crlf && bytes[at] == '\n')
            putc_unlocked('\r', file);
        putc_unlocked(bytes[at], file);
    }
    REQUIRE(fclose(file) == 0);
}

const char *scratch_file(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(name);
    write_bytes(path, bytes, size, false);
    return path;
}

const char *scratch_file_with_crlf(const char *name, const char *text, size_t size)
{
    const char *path = scratch_path(name);
    write_bytes(path, text, size, true);
    return path;
}

char *contents_of(const char *path, size_t *size)
{
    struct stat facts;
    FILE *file = fopen(path, "r");
    REQUIRE(file && fstat(fileno(file), &facts) == 0);
    *size = (size_t)facts.st_size;
    char *bytes = calloc(*size + 1, 1);
    REQUIRE(bytes && fread(bytes, 1, *size, file) == *size);
    fclose(file);
    return bytes;
}

char **words_of(const char *first, const char *text, int *count)
{
    enum { MOST_WORDS = 64 };
    static char *words[MOST_WORDS + 1], *copies[MOST_WORDS];
    for (int k = 0; k < MOST_WORDS; k++) {
        free(copies[k]);
        copies[k] = NULL;
    }
    copies[0] = strdup(first);
    for (*count = 1; *text && *count < MOST_WORDS; text += *text == ' ') {
        size_t length = strcspn(text, " ");
        copies[(*count)++] = strndup(text, length);
        text += length;
    }
    return memcpy(words, copies, sizeof copies);
}

void plant_seed(const void *bytes, size_t size)
{
    static int number;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/seed-%d", corpus, number++);
    write_bytes(path, bytes, size, false);
}

void plant_file(const char *path)
{
    size_t size;
    char *bytes = contents_of(path, &size);
    plant_seed(bytes, size);
    free(bytes);
}

static void choose_target(const char *name)
{
    for (size_t group = 0; group < sizeof groups / sizeof(const fuzz_target *); group++) {
        for (const fuzz_target *each = groups[group]; each->name; each++) {
            if (!name)
                printf("%s %d\n", each->name, each->seeded_runs);
            else if (!strcmp(name, each->name))
                chosen = each;
        }
    }
    if (chosen)
        return;
    if (name)
        fprintf(stderr, "there is no target '%s'\n", name);
    fflush(stdout);
    _exit(name ? 2 : 0);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    char **words = *argv;
    choose_target(words[1]);
    own_errors = dup(STDERR_FILENO);
    umask(S_IWGRP | S_IWOTH);
    start_terminal();
    corpus = words[2];
    struct stat facts;
    if (corpus && stat(corpus, &facts) == 0 && S_ISDIR(facts.st_mode)) {
        for (const char *const *seed = chosen->seeds; seed && *seed; seed++)
            plant_seed(*seed, strlen(*seed));
        if (chosen->plant)
            chosen->plant();
    }
    words[1] = words[0];
    *argv = words + 1;
    --*argc;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    memcpy(text, data, size);
    ferry_fail(FERRY_OK, "%s", "");
    chosen->run(text, size);
    free(text);
    return 0;
}
