/* Reads an ELF file that is in memory. libelf would be a dependency of every program, and the tools
 * that list a GPU's kernels come only with whole toolkits. */
#ifndef FERRY_BACKENDS_SECTIONS_H
#define FERRY_BACKENDS_SECTIONS_H

#include "runtime/backend.h"

typedef struct {
    const unsigned char *data; /* NULL if the file holds none of it */
    size_t bytes;
} elf_section;

/* The section whose name is `prefix` and then `name`. It has no bytes if there is none. */
elf_section ferry_elf_section(const ferry_image *image, const char *prefix, const char *name);

/* NULL unless a whole string starts there. */
const char *ferry_elf_string(elf_section strings, size_t offset);

#endif
