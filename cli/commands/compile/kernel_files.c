#include "kernel_files.h"

#include "source_text.h"
#include "terminal/terminal.h"

#include <ar.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_SOURCE_MIB = 16, MOST_KERNEL_FILES = 4096 };

/* ferry-cc starts each text with this and its version. */
static const char mark[] = "// A kernel file for Ferry ";
static const char first_line[] = "\n#line 1 \"";

/* A text ends in the kernel file itself, so the last #line with a name has that file's. */
static char *name_in(const char *source)
{
    const char *name = "";
    for (const char *at = source; (at = strstr(at, "\n#line ")); at++) {
        const char *quote = at + 1 + strcspn(at + 1, "\"\n");
        if (*quote == '"')
            name = quote + 1;
    }
    return strndup(name, strcspn(name, "\"\n"));
}

static ferry_status add_text(kernel_file_list *list, const char *source)
{
    for (int k = 0; k < list->count; k++)
        if (strcmp(list->items[k].source, source) == 0)
            return FERRY_OK;
    kernel_file *grown = reallocarray(list->items, (size_t)list->count + 1, sizeof *grown);
    if (!grown)
        return out_of_host_memory();
    list->items = grown;
    kernel_file *added = &grown[list->count++];
    *added = (kernel_file){.name = name_in(source), .source = strdup(source)};
    return added->name && added->source ? FERRY_OK : out_of_host_memory();
}

static ferry_status add_embedded(const char *path, const char *at, const char *end,
                                 kernel_file_list *list)
{
    int found = 0;
    for (const char *stop; (at = memmem(at, (size_t)(end - at), mark, strlen(mark))) &&
                           (stop = memchr(at, 0, (size_t)(end - at)));
         at = stop) {
        /* Ferry's own programs hold the bare mark too. */
        if (!strstr(at, first_line))
            continue;
        const char *version = at + strlen(mark);
        short_text own = format_text("%s\n", version_text());
        if (strncmp(version, own.text, strlen(own.text)) != 0)
            return ferry_fail(FERRY_ERROR_FILE,
                              "%s was built with Ferry %.*s, and this is %s: use that version's "
                              "command, or build it again",
                              path, (int)strcspn(version, "\n"), version, version_text());
        if (++found > MOST_KERNEL_FILES)
            return ferry_fail(FERRY_ERROR_FILE, "%s holds more than %d kernel files", path,
                              MOST_KERNEL_FILES);
        FERRY_TRY(add_text(list, at));
    }
    return found ? FERRY_OK
                 : ferry_fail(FERRY_ERROR_FILE,
                              "%s holds no kernel file that ferry-cc or ferry_add_kernels built",
                              path);
}

static ferry_status add_source(const char *path, const char *const *options, kernel_file_list *list)
{
    char *text = NULL;
    ferry_status status = read_source_text(path, options, &text);
    int known = list->count;
    if (status == FERRY_OK)
        status = add_text(list, text);
    if (list->count > known)
        list->items[known].source_path = path;
    free(text);
    return status;
}

/* Without a list, it only checks that the file is source. */
static ferry_status add_open_file(const char *path, int file, const char *const *options,
                                  kernel_file_list *list)
{
    struct stat facts;
    if (fstat(file, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size == 0)
        return ferry_fail(FERRY_ERROR_FILE, "%s is empty, or not a plain file", path);
    size_t bytes = (size_t)facts.st_size;
    char *data = mmap(NULL, bytes, PROT_READ, MAP_PRIVATE, file, 0);
    if (data == MAP_FAILED)
        return ferry_fail(FERRY_ERROR_FILE, "%s: %s", path, strerror(errno));
    ferry_status status = FERRY_OK;
    if (bytes > SARMAG && (!memcmp(data, ELFMAG, SELFMAG) || !memcmp(data, ARMAG, SARMAG)))
        status = list ? add_embedded(path, data, data + bytes, list)
                      : ferry_fail(FERRY_ERROR_FILE,
                                   "%s is compiled already, and this target needs C source", path);
    else if (bytes > LARGEST_SOURCE_MIB << 20)
        status = ferry_fail(FERRY_ERROR_FILE,
                            "%s is no program, library or object, and C source has at most %d MiB",
                            path, LARGEST_SOURCE_MIB);
    else if (memchr(data, 0, bytes))
        status = ferry_fail(FERRY_ERROR_FILE,
                            "%s is neither C source nor a program, library or object", path);
    else if (list)
        status = add_source(path, options, list);
    munmap(data, bytes);
    return status;
}

ferry_status add_kernel_files(const char *path, const char *const *options, kernel_file_list *list)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return ferry_fail(FERRY_ERROR_FILE, "%s: %s", path, strerror(errno));
    ferry_status status = add_open_file(path, file, options, list);
    close(file);
    return status;
}

ferry_status require_source_file(const char *path)
{
    return add_kernel_files(path, NULL, NULL);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const kernel_file *)a)->name, ((const kernel_file *)b)->name);
}

ferry_status add_own_kernel_files(kernel_file_list *list)
{
    for (int index = 0; ferry_kernel_file_at(index); index++)
        FERRY_TRY(add_text(list, ferry_kernel_file_at(index)));
    if (list->count > 0)
        qsort(list->items, (size_t)list->count, sizeof *list->items, by_name);
    return FERRY_OK;
}

typedef struct {
    kernel_file *file;
    bool lacked_memory;
} listing;

/* In the order of their names. */
static void add_kernel(const char *name, const ferry_kernel_resources *usual,
                       const ferry_kernel_resources *in_larger_teams, void *context)
{
    listing *so_far = context;
    kernel_file *file = so_far->file;
    compiled_kernel *grown =
        reallocarray(file->kernels, (size_t)file->kernel_count + 1, sizeof *grown);
    file->kernels = grown ? grown : file->kernels;
    char *copy = grown ? strdup(name) : NULL;
    so_far->lacked_memory |= !copy;
    if (!copy)
        return;
    int place = file->kernel_count++;
    for (; place > 0 && strcmp(grown[place - 1].name, name) > 0; place--)
        grown[place] = grown[place - 1];
    grown[place] = (compiled_kernel){copy, *usual, in_larger_teams ? *in_larger_teams : *usual,
                                     in_larger_teams != NULL};
}

static void forget_kernels(kernel_file *file)
{
    while (file->kernel_count > 0)
        free(file->kernels[--file->kernel_count].name);
}

ferry_status compile_kernel_file(const char *target, kernel_file *file)
{
    listing found = {.file = file};
    ferry_status status = ferry_compile(target, file->source, add_kernel, &found);
    if (status == FERRY_OK && found.lacked_memory)
        status = out_of_host_memory();
    if (status != FERRY_OK)
        forget_kernels(file);
    return status;
}

void free_kernel_files(kernel_file_list *list)
{
    for (int k = 0; k < list->count; k++) {
        forget_kernels(&list->items[k]);
        free(list->items[k].name);
        free(list->items[k].source);
        free(list->items[k].kernels);
    }
    free(list->items);
}
