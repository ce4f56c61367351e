/* Compiles every kernel file of the project for the target that is named, with no card present. */
#include "backends/gpu/gpu.h"
#include "backends/gpu/target.h"
#include "runtime/modules.h"
#include "support/support.h"

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static gpu_target gpu;
static bool is_nvidia, is_optimised = true;

static void check_kernel(const gpu_kernel *kernel, void *count)
{
    assert_in_range(kernel->max_lanes, 32, FERRY_MAX_TEAM_SIZE_);
    if (is_optimised && kernel->scratch_bytes > GPU_EXCHANGE_ALLOWANCE_BYTES)
        fail_msg("%s keeps %d bytes of scratch", kernel->name, kernel->scratch_bytes);
    ++*(int *)count;
}

static void every_kernel_file_compiles(void **state)
{
    (void)state;
    const ferry_target target = {gpu.architecture, gpu.options, NULL};
    int files = 0, kernels = 0;
    for (const ferry_module_ *module = ferry_first_module(); module; module = module->next) {
        ferry_image image;
        int before = kernels;
        assert_ok(ferry_compile_module(gpu.compiler, &target, module, &image));
        assert_ok(gpu.list_kernels(&image, check_kernel, &kernels));
        assert_true(kernels > before);
        assert_int_equal(((const Elf64_Ehdr *)image.data)->e_machine,
                         is_nvidia ? EM_CUDA : EM_AMDGPU);
        free(image.data);
        files++;
    }
    print_message("%d kernels in %d files compiled for %s\n", kernels, files, gpu.architecture);
    assert_true(files > 0);
}

/* Optimising and inlining take most of the time, and find no fault in the text. */
static void spare_the_optimiser(void)
{
    const char *version;
    gpu.compiler->version(&(ferry_target){gpu.architecture, gpu.options, NULL}, &version);
    if (is_nvidia && strtol(version + strlen("NVRTC "), NULL, 10) < 13)
        return;
    size_t used = strlen(gpu.options);
    snprintf(gpu.options + used, sizeof gpu.options - used, " %s",
             is_nvidia ? "--Ofast-compile=max" : "-O0 -Dalways_inline=unused");
    is_optimised = false;
}

int main(int argc, char **argv)
{
    const char *architecture = argc > 1 ? argv[1] : "sm_90";
    if (ferry_find_gpu_target(architecture, &gpu) != FERRY_OK) {
        printf("skipped: %s\n", ferry_error());
        return EXIT_SKIPPED;
    }
    is_nvidia = *architecture == 's';
    if (!full_tests())
        spare_the_optimiser();
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kernel_file_compiles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
