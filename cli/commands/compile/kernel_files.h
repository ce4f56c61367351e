/* The texts that a GPU's compiler gets, from the files that a user names. */
#ifndef CLI_COMMANDS_COMPILE_KERNEL_FILES_H
#define CLI_COMMANDS_COMPILE_KERNEL_FILES_H

#include <ferry/compile.h>

typedef struct {
    char *name;
    ferry_kernel_resources usual, in_larger_teams;
    bool is_register_limited;
} compiled_kernel;

typedef struct {
    char *name, *source;
    const char *source_path; /* NULL if it came from a binary */
    compiled_kernel *kernels;
    int kernel_count;
} kernel_file;

typedef struct {
    kernel_file *items;
    int count;
} kernel_file_list;

/* Adds a source file as ferry-cc would embed it, or all that a binary embeds. `options` are as in
 * source_text.h. */
ferry_status add_kernel_files(const char *path, const char *const *options, kernel_file_list *list);

/* Fails unless the file could be C source. */
ferry_status require_source_file(const char *path);

ferry_status add_own_kernel_files(kernel_file_list *list);

/* Fills the cache, and lists the file's kernels by name. */
ferry_status compile_kernel_file(const char *target, kernel_file *file);

void free_kernel_files(kernel_file_list *list);

#endif
