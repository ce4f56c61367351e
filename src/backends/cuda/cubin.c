#include "backends/cuda/cubin.h"

#include "backends/loader/sections.h"

#include <elf.h>
#include <string.h>

/* A .nv.info section is a list of attributes: a format, a kind, and two bytes that are the value or
 * the size of what follows. nvdisasm prints them. */
enum { FORMAT_SIZED = 4 };
enum { ATTRIBUTE_MAX_LANES = 0x05, ATTRIBUTE_STACK_BYTES = 0x12, ATTRIBUTE_REGISTERS = 0x2f };
enum { SYMBOL_IS_KERNEL = 0x10, ANY_SYMBOL = -1 };

/* A lane's registers come in eights, from one of four files. */
enum { REGISTER_GRAIN = 8, REGISTER_FILES = 4, REGISTERS_PER_FILE = 16 << 10, WARP = 32 };

/* The attribute's word after `symbol`, or with ANY_SYMBOL its first. 0 if there is none. */
static int attribute(elf_section info, int kind, int symbol)
{
    for (size_t at = 0; info.data && at + 4 <= info.bytes;) {
        const unsigned char *head = info.data + at;
        size_t bytes = head[0] == FORMAT_SIZED ? head[2] + 256U * head[3] : 0;
        int32_t words[2];
        at += 4 + bytes;
        if (head[1] != kind || bytes < sizeof words || at > info.bytes)
            continue;
        memcpy(words, head + 4, sizeof words);
        if (symbol == ANY_SYMBOL || symbol == words[0])
            return words[symbol != ANY_SYMBOL];
    }
    return 0;
}

static int lanes_that_fit(int registers)
{
    int taken = (registers + REGISTER_GRAIN - 1) / REGISTER_GRAIN * REGISTER_GRAIN;
    int lanes = REGISTERS_PER_FILE / WARP / taken * WARP * REGISTER_FILES;
    return lanes < FERRY_MAX_TEAM_SIZE_ ? lanes : FERRY_MAX_TEAM_SIZE_;
}

ferry_status ferry_list_cubin(const ferry_image *image, gpu_kernel_visitor *visit, void *context)
{
    elf_section symbols = ferry_elf_section(image, ".symtab", "");
    elf_section names = ferry_elf_section(image, ".strtab", "");
    elf_section info = ferry_elf_section(image, ".nv.info", "");
    if (!symbols.data)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED, "NVRTC's machine code has an unknown form");
    for (size_t index = 0; index < symbols.bytes / sizeof(Elf64_Sym); index++) {
        Elf64_Sym symbol;
        memcpy(&symbol, symbols.data + index * sizeof symbol, sizeof symbol);
        const char *name = ferry_elf_string(names, symbol.st_name);
        if (!name || ELF64_ST_TYPE(symbol.st_info) != STT_FUNC ||
            !(symbol.st_other & SYMBOL_IS_KERNEL))
            continue;
        gpu_kernel kernel = {.registers = attribute(info, ATTRIBUTE_REGISTERS, (int)index),
                             .scratch_bytes =
                                 (int)ferry_elf_section(image, ".nv.shared.", name).bytes,
                             .spill_bytes = attribute(info, ATTRIBUTE_STACK_BYTES, (int)index),
                             .max_lanes = attribute(ferry_elf_section(image, ".nv.info.", name),
                                                    ATTRIBUTE_MAX_LANES, ANY_SYMBOL)};
        if (kernel.registers <= 0)
            return ferry_fail(FERRY_ERROR_UNSUPPORTED, "NVRTC gives no registers for %s", name);
        if (kernel.max_lanes == 0) {
            kernel.max_lanes = lanes_that_fit(kernel.registers);
            kernel.is_register_limited = kernel.max_lanes < FERRY_MAX_TEAM_SIZE_;
        }
        ferry_name_gpu_kernel(&kernel, name, strlen(name));
        visit(&kernel, context);
    }
    return FERRY_OK;
}
