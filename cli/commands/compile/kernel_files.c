#include "kernel_files.h"

#include "ferry-cc/embed.h"
#include "runtime/modules.h"

#include <ar.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_SOURCE_MIB = 16, MOST_KERNEL_FILES = 4096 };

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
    return formatted("%.*s", (int)strcspn(name, "\"\n"), name);
}

static void add_text(kernel_file_list *list, const char *source)
{
    for (int k = 0; k < list->count; k++)
        if (strcmp(list->items[k].source, source) == 0)
            return;
    list->items = grow(list->items, ((size_t)list->count + 1) * sizeof *list->items);
    list->items[list->count++] = (kernel_file){name_in(source), formatted("%s", source), NULL, 0};
}

static ferry_status add_embedded(const char *path, const char *at, const char *end,
                                 kernel_file_list *list)
{
    int found = 0;
    for (const char *stop;
         (at = memmem(at, (size_t)(end - at), KERNEL_FILE_MARK, strlen(KERNEL_FILE_MARK))) &&
         (stop = memchr(at, 0, (size_t)(end - at)));
         at = stop) {
        /* Ferry's own programs hold the bare mark too. */
        if (!strstr(at, first_line))
            continue;
        if (strncmp(at, KERNEL_FILE_HEADING, strlen(KERNEL_FILE_HEADING)) != 0) {
            const char *version = at + strlen(KERNEL_FILE_MARK);
            return ferry_fail(FERRY_ERROR_FILE,
                              "%s was built with Ferry %.*s, and this is " FERRY_CC_VERSION
                              ": use that version's command, or build it again",
                              path, (int)strcspn(version, "\n"), version);
        }
        if (++found > MOST_KERNEL_FILES)
            return ferry_fail(FERRY_ERROR_FILE, "%s holds more than %d kernel files", path,
                              MOST_KERNEL_FILES);
        add_text(list, at);
    }
    return found ? FERRY_OK
                 : ferry_fail(FERRY_ERROR_FILE,
                              "%s holds no kernel file that ferry-cc or ferry_add_kernels built",
                              path);
}

/* An installation's headers, or else those of the checkout that this program was built in. */
static char *own_headers(void)
{
    char program[PATH_MAX];
    if (realpath("/proc/self/exe", program)) {
        *strrchr(program, '/') = '\0';
        char *folder = formatted("%s/" HEADERS_FROM_PROGRAM, program);
        char *header = formatted("%s/ferry/kernel.h", folder);
        bool is_there = access(header, R_OK) == 0;
        free(header);
        if (is_there)
            return folder;
        free(folder);
    }
    return formatted("%s", HEADERS_IN_CHECKOUT);
}

/* A node may have no C compiler, and the GPU's says more about a file that this one refuses. */
static host_view view_host(const command *compile)
{
    host_view host;
    char *failure = ask_host(compile, (const char *[]){NULL}, false, &host);
    if (failure)
        host = assume_host(compile);
    free(failure);
    return host;
}

static void add_source(const char *path, const word_list *options, kernel_file_list *list)
{
    word_list words = {0};
    char *headers = own_headers(), *operand = formatted("%s%s", *path == '-' ? "./" : "", path);
    add_word(&words, "cc");
    add_words(&words, options);
    add_word(&words, "-I");
    add_word(&words, headers);
    add_word(&words, "-xc");
    add_word(&words, operand);
    command parsed = parse_command(words.items);
    host_view host = view_host(&parsed);
    device_text source = flatten_source(parsed.source, &host, KERNEL_FILE_HEADING);
    add_text(list, source.content.data);
    free_device_text(&source);
    free_host_view(&host);
    free_command(&parsed);
    free_words(&words);
    free(operand);
    free(headers);
}

static ferry_status add_open_file(const char *path, int file, const word_list *options,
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
        status = add_embedded(path, data, data + bytes, list);
    else if (bytes > LARGEST_SOURCE_MIB << 20)
        status = ferry_fail(FERRY_ERROR_FILE,
                            "%s is no program, library or object, and C source has at most %d MiB",
                            path, LARGEST_SOURCE_MIB);
    else if (memchr(data, 0, bytes))
        status = ferry_fail(FERRY_ERROR_FILE,
                            "%s is neither C source nor a program, library or object", path);
    else
        add_source(path, options, list);
    munmap(data, bytes);
    return status;
}

ferry_status add_kernel_files(const char *path, const word_list *options, kernel_file_list *list)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return ferry_fail(FERRY_ERROR_FILE, "%s: %s", path, strerror(errno));
    ferry_status status = add_open_file(path, file, options, list);
    close(file);
    return status;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const kernel_file *)a)->name, ((const kernel_file *)b)->name);
}

void add_own_kernel_files(kernel_file_list *list)
{
    for (const ferry_module_ *module = ferry_first_module(); module; module = module->next)
        add_text(list, module->source);
    if (list->count > 0)
        qsort(list->items, (size_t)list->count, sizeof *list->items, by_name);
}

void free_kernel_files(kernel_file_list *list)
{
    for (int k = 0; k < list->count; k++) {
        free(list->items[k].name);
        free(list->items[k].source);
        free(list->items[k].kernels);
    }
    free(list->items);
}
