#include "amd_assembly.h"

#include "backends/loader/sections.h"
#include "support/support.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    elf_section code;
    FILE *text;
} listing;

static uint64_t read_code(uint64_t from, char *to, uint64_t bytes, listing *made)
{
    const uint64_t left = from < made->code.bytes ? made->code.bytes - from : 0;
    bytes = bytes < left ? bytes : left;
    memcpy(to, made->code.data + from, bytes);
    return bytes;
}

static void add_line(const char *instruction, listing *made)
{
    fprintf(made->text, "%s\n", instruction);
}

static void ignore_address(uint64_t address, listing *made)
{
    (void)address, (void)made;
}

static void *comgr_function(const char *name)
{
    void *comgr = dlopen("libamd_comgr.so.3", RTLD_LAZY | RTLD_NOLOAD);
    if (!comgr)
        comgr = dlopen("libamd_comgr.so.2", RTLD_LAZY | RTLD_NOLOAD);
    void *function = comgr ? dlsym(comgr, name) : NULL;
    assert_non_null(function);
    return function;
}

char *amd_assembly(const ferry_image *image, const char *architecture)
{
    int (*create)(const char *target, __typeof__(read_code) *, __typeof__(add_line) *,
                  __typeof__(ignore_address) *, uint64_t *reader);
    int (*read_one)(uint64_t reader, uint64_t address, listing * made, uint64_t * bytes);
    int (*destroy)(uint64_t reader);
    *(void **)&create = comgr_function("amd_comgr_create_disassembly_info");
    *(void **)&read_one = comgr_function("amd_comgr_disassemble_instruction");
    *(void **)&destroy = comgr_function("amd_comgr_destroy_disassembly_info");

    char target[64], *text;
    size_t length;
    uint64_t reader, bytes;
    snprintf(target, sizeof target, "amdgcn-amd-amdhsa--%s", architecture);
    assert_int_equal(create(target, read_code, add_line, ignore_address, &reader), 0);
    listing made = {ferry_elf_section(image, ".text", ""), open_memstream(&text, &length)};
    for (uint64_t at = 0; at < made.code.bytes; at += bytes)
        assert_int_equal(read_one(reader, at, &made, &bytes), 0);
    destroy(reader);
    fclose(made.text);
    assert_contains(text, "s_endpgm");
    return text;
}
