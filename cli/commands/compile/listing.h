/* What each compiled kernel needs, for people and for scripts. */
#ifndef CLI_COMMANDS_COMPILE_LISTING_H
#define CLI_COMMANDS_COMPILE_LISTING_H

#include "kernel_files.h"

typedef struct {
    const char *target, *name;
} gpu_compiler;

ferry_status list_as_table(const gpu_compiler *gpu, const kernel_file_list *files);
ferry_status list_as_json(const gpu_compiler *gpu, const kernel_file_list *files);

#endif
