/* What each compiled kernel needs, for people and for scripts. */
#ifndef CLI_COMMANDS_COMPILE_LISTING_H
#define CLI_COMMANDS_COMPILE_LISTING_H

#include "kernel_files.h"

ferry_status list_as_table(const gpu_target *gpu, const kernel_file_list *files);
ferry_status list_as_json(const gpu_target *gpu, const kernel_file_list *files);

#endif
