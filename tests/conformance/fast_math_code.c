/* -ffast-math reaches NVRTC and hipRTC. This needs no card. */
#include "backends/gpu/target.h"
#include "backends/loader/sections.h"
#include "runtime/jit/modules.h"

#include <support/cases.h>

#include <stdlib.h>
#include <string.h>

/* Kernels share a line, since its number is in their code. */
#define KERNEL(name, value) \
    "FERRY_KERNEL(" name ", (FERRY_INOUT(float), x)) { FERRY_FOR(i) x[i] = " value "; }"
#define PLAIN KERNEL("plain", "sinf(cosf(logf(expf(sqrtf(x[i]) / x[i + 9]))))")
#define APPROXIMATE                                                                          \
    KERNEL("approximate", "ferry_quick_sin(ferry_quick_cos(ferry_quick_log(ferry_quick_exp(" \
                          "__fdividef(ferry_quick_sqrt(x[i]), x[i + 9])))))")

static ferry_image compile(const char *architecture, const char *source, const char *option)
{
    gpu_target gpu;
    if (ferry_find_gpu_target(architecture, &gpu) != FERRY_OK)
        skip_because(ferry_error());
    const char *words[] = {
        FERRY_CC, "--text", COMPILER, option, write_temporary_text("k.c", source), NULL};
    program_result text = run_program(words, NULL);
    assert_int_equal(text.status, 0);
    ferry_image image;
    assert_ok(ferry_compile_module(gpu.compiler,
                                   &(ferry_target){gpu.architecture, gpu.options, NULL}, text.out,
                                   &(compile_request){0}, &image));
    free_program_result(&text);
    return image;
}

static bool plain_is_approximate(const char *option)
{
    ferry_image image = compile("sm_90", PLAIN APPROXIMATE, option);
    elf_section plain = ferry_elf_section(&image, ".text.", "plain_kernel");
    elf_section approximate = ferry_elf_section(&image, ".text.", "approximate_kernel");
    assert_true(plain.bytes > 0 && approximate.bytes > 0);
    bool is_same =
        plain.bytes == approximate.bytes && memcmp(plain.data, approximate.data, plain.bytes) == 0;
    free(image.data);
    return is_same;
}

TEST(nvidia_gets_approximate_instructions_only_with_the_switch)
{
    assert_false(plain_is_approximate("-O3"));
    assert_true(plain_is_approximate("-ffast-math"));
}

/* v_div_fixup_f32 ends an exact division, and v_sin_f32 is the approximate sine. */
static void check_amd(const char *option, bool is_fast)
{
    ferry_image image = compile("gfx90a", PLAIN, option);
    elf_section code = ferry_elf_section(&image, ".text", "");
    bool divides_exactly = false, has_quick_sine = false;
    for (size_t at = 0; at + sizeof(uint32_t) <= code.bytes; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, code.data + at, sizeof word);
        divides_exactly |= (word & 0xFFFF0000) == 0xD1DE0000;
        has_quick_sine |= (word & 0xFE01FE00) == 0x7E005200;
    }
    free(image.data);
    assert_int_equal(divides_exactly, !is_fast);
    assert_int_equal(has_quick_sine, is_fast);
}

TEST(so_does_amd)
{
    check_amd("-O3", false);
    check_amd("-Ofast", true);
}

int main(void)
{
    return run_cases(NULL);
}
