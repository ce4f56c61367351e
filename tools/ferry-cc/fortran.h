/* ferry-cc --fortran: a module with the launch functions of some kernel files. */
#ifndef FERRY_CC_FORTRAN_H
#define FERRY_CC_FORTRAN_H

#include <stdbool.h>

/* The module has the name of the file at `path`. `words` are compilers' commands, with "--"
 * between them. The first one's -MD or -MMD lists what all of them read. */
bool write_fortran_module(const char *path, char **words);

#endif
