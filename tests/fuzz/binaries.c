/* What `ferry compile` reads: kernel files within a program, and the vendors' machine code. */
#include "fuzz.h"

#include "backends/cuda/cubin.h"
#include "backends/hip/code_object.h"
#include "commands/compile/kernel_files.h"
#include "ferry-cc/embed.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

/* Anything else would be taken for source, which goes to ferry-cc. */
static void fuzz_program(const char *bytes, size_t size)
{
    if (size <= EI_NIDENT || memcmp(bytes, ELFMAG, SELFMAG) != 0)
        return;
    kernel_file_list list = {0};
    if (succeeded(
            add_kernel_files(scratch_file("program", bytes, size), (const char *[]){NULL}, &list)))
        REQUIRE(list.count > 0);
    for (int k = 0; k < list.count; k++)
        REQUIRE(memmem(bytes, size, list.items[k].source, strlen(list.items[k].source) + 1) &&
                strstr(list.items[k].source, list.items[k].name));
    free_kernel_files(&list);
}

static void plant_program(void)
{
    static const char program[] = ELFMAG KERNEL_FILE_MARK
        "\0" KERNEL_FILE_HEADING "\n#line 1 \"a.h\"\n#line 5 \"a.c\"\n\0" KERNEL_FILE_HEADING
        "\n#line 1 \"b.c\"\n";
    plant_seed(program, sizeof program);
}

static void count_kernel(const gpu_kernel *kernel, void *count)
{
    REQUIRE(memchr(kernel->name, 0, sizeof kernel->name));
    ++*(size_t *)count;
}

typedef ferry_status kernel_lister(const ferry_image *image, gpu_kernel_visitor *visit,
                                   void *context);

/* The copy has no zero after it, so that a read past the end is seen. */
static size_t count_kernels(kernel_lister *list, const void *bytes, size_t size)
{
    ferry_image image = {malloc(size ? size : 1), size};
    REQUIRE(image.data);
    memcpy(image.data, bytes, size);
    size_t count = 0;
    succeeded(list(&image, count_kernel, &count));
    free(image.data);
    return count;
}

static void fuzz_cubin(const char *bytes, size_t size)
{
    REQUIRE(count_kernels(ferry_list_cubin, bytes, size) <= size / sizeof(Elf64_Sym));
}

static void fuzz_code_object(const char *bytes, size_t size)
{
    REQUIRE(count_kernels(ferry_list_code_object, bytes, size) <= size);
}

typedef struct {
    const char *name;
    const void *bytes;
    size_t size;
} section;

/* An ELF file of these sections and one for their names. It must describe one kernel. */
static void plant_elf(kernel_lister *list, const section *sections, uint16_t count)
{
    struct {
        Elf64_Ehdr header;
        Elf64_Shdr table[6];
        char names[96], data[256];
    } file = {.header = {.e_ident = ELFMAG,
                         .e_shoff = sizeof file.header,
                         .e_shnum = (uint16_t)(count + 1),
                         .e_shstrndx = count}};
    char *name = file.names, *data = file.data;
    for (int k = 0; k < count; k++) {
        file.table[k] = (Elf64_Shdr){.sh_name = (uint32_t)(name - file.names),
                                     .sh_offset = (uint64_t)(data - (char *)&file),
                                     .sh_size = sections[k].size};
        name = stpcpy(name, sections[k].name) + 1;
        data = mempcpy(data, sections[k].bytes, sections[k].size);
    }
    file.table[count] = (Elf64_Shdr){.sh_offset = (uint64_t)(file.names - (char *)&file),
                                     .sh_size = sizeof file.names};
    REQUIRE(count_kernels(list, &file, sizeof file) == 1);
    plant_seed(&file, sizeof file);
}

static void plant_cubin(void)
{
    static const Elf64_Sym symbol = {.st_info = STT_FUNC, .st_other = 0x10};
    /* Of symbol 0, the registers and the stack. Then the most lanes. */
    static const uint32_t needs[] = {0x82f04, 0, 72, 0x81204, 0, 16}, lanes[] = {0x80504, 0, 1};
    const section sections[] = {{".symtab", &symbol, sizeof symbol},
                                {".strtab", "a_kernel", sizeof "a_kernel"},
                                {".nv.info", needs, sizeof needs},
                                {".nv.info.a_kernel", lanes, sizeof lanes},
                                {".nv.shared.a_kernel", needs, sizeof needs}};
    plant_elf(ferry_list_cubin, sections, 5);
}

static void plant_code_object(void)
{
    static const struct {
        Elf64_Nhdr header;
        char metadata[120];
    } note = {{0, 120, 32},
              "\202\241v\222\1\300\256amdhsa.kernels\221\204\245.name\250a_kernel\253.vgpr_count"
              "\314\200\270.max_flat_workgroup_size\315\4\1\245.args\221\201\241k\331\1v"};
    plant_elf(ferry_list_code_object, &(section){".note", &note, sizeof note}, 1);
}

const fuzz_target binary_targets[] = {
    {"program", 1500, fuzz_program, NULL, plant_program},
    {"cubin", 5000, fuzz_cubin, NULL, plant_cubin},
    {"code-object", 5000, fuzz_code_object, NULL, plant_code_object},
    {0},
};
