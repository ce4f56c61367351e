/* Compiles a kernel file into the cache, in every form that a device may ask for. */
#ifndef CLI_COMMANDS_COMPILE_MACHINE_CODE_H
#define CLI_COMMANDS_COMPILE_MACHINE_CODE_H

#include "kernel_files.h"

/* Also fills in the file's kernels. */
ferry_status compile_kernel_file(const gpu_target *target, kernel_file *file);

#endif
