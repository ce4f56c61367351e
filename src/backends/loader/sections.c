#include "backends/loader/sections.h"

#include <elf.h>
#include <string.h>

static elf_section part_of(const ferry_image *image, uint64_t offset, uint64_t bytes)
{
    if (offset > image->bytes || bytes > image->bytes - offset)
        return (elf_section){0};
    return (elf_section){(const unsigned char *)image->data + offset, bytes};
}

static elf_section section_at(const ferry_image *image, elf_section table, size_t index,
                              size_t *name)
{
    Elf64_Shdr header = {0};
    if (index < table.bytes / sizeof header)
        memcpy(&header, table.data + index * sizeof header, sizeof header);
    *name = header.sh_name;
    return header.sh_type == SHT_NOBITS ? (elf_section){NULL, header.sh_size}
                                        : part_of(image, header.sh_offset, header.sh_size);
}

const char *ferry_elf_string(elf_section strings, size_t offset)
{
    if (!strings.data || offset >= strings.bytes ||
        !memchr(strings.data + offset, 0, strings.bytes - offset))
        return NULL;
    return (const char *)strings.data + offset;
}

elf_section ferry_elf_section(const ferry_image *image, const char *prefix, const char *name)
{
    Elf64_Ehdr file;
    if (image->bytes < sizeof file || memcmp(image->data, ELFMAG, SELFMAG) != 0)
        return (elf_section){0};
    memcpy(&file, image->data, sizeof file);
    size_t offset, length = strlen(prefix);
    elf_section table = part_of(image, file.e_shoff, file.e_shnum * sizeof(Elf64_Shdr));
    elf_section names = section_at(image, table, file.e_shstrndx, &offset);
    for (size_t index = 0; index < table.bytes / sizeof(Elf64_Shdr); index++) {
        elf_section section = section_at(image, table, index, &offset);
        const char *title = ferry_elf_string(names, offset);
        if (title && strncmp(title, prefix, length) == 0 && strcmp(title + length, name) == 0)
            return section;
    }
    return (elf_section){0};
}
