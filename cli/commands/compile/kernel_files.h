/* The texts that a GPU's compiler gets, from the files that a user names. */
#ifndef CLI_COMMANDS_COMPILE_KERNEL_FILES_H
#define CLI_COMMANDS_COMPILE_KERNEL_FILES_H

#include "backends/gpu/target.h"
#include "ferry-cc/text.h"

typedef struct {
    gpu_kernel usual;
    gpu_kernel crowded; /* its form for larger teams, if usual.is_crowded */
} compiled_kernel;

typedef struct {
    char *name, *source;
    compiled_kernel *kernels;
    int kernel_count;
} kernel_file;

typedef struct {
    kernel_file *items;
    int count;
} kernel_file_list;

/* Adds a source file as ferry-cc would embed it with `options`, or all that a binary embeds. */
ferry_status add_kernel_files(const char *path, const word_list *options, kernel_file_list *list);

void add_own_kernel_files(kernel_file_list *list);
void free_kernel_files(kernel_file_list *list);

#endif
