/* Compiles every kernel file of the project for the target that is named, with no card present.
 * A second argument is how the compiler's name must start. */
#include "backends/gpu/gpu.h"
#include "backends/gpu/target.h"
#include "backends/loader/sections.h"
#include "runtime/jit/modules.h"
#include "runtime/jit/workers.h"
#include "support/support.h"

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static gpu_target gpu;
static char usual_options[sizeof gpu.options];
static bool is_nvidia, is_optimised = true;

/* The topics that reach a vendor's own instructions or library. */
static bool differs_by_vendor(const char *source)
{
    static const char *const topics[] = {
        "algorithms", "atomics", "c_subset",     "collectives", "constants", "groups", "maths",
        "maths_fast", "ranges",  "requirements", "scans",       "scratch",   "tiles",  "vectors"};
    for (size_t k = 0; k < sizeof topics / sizeof *topics; k++) {
        char name[64];
        snprintf(name, sizeof name, "/conformance/kernels/%s.c\"", topics[k]);
        if (strstr(source, name))
            return true;
    }
    return false;
}

/* Of the files that differ only in their type, NVIDIA takes the wide ones, with one family of
 * PolyBench's, and AMD the library's of f32. gfx1030 differs from gfx90a in the width of a
 * wavefront, which groups and collectives see.
 */
static bool is_in_sample(const char *source)
{
    if (strcmp(gpu.architecture, "gfx1030") == 0)
        return strstr(source, "/kernels/groups.c\"") || strstr(source, "/kernels/collectives.c\"");
    if (strstr(source, "/auto/windows/kernels_")) /* no GPU runs them */
        return false;
    if (is_nvidia)
        return !strstr(source, "32.c\"") &&
               (!strstr(source, "/polybench/families/") || strstr(source, "/families/solvers_"));
    return differs_by_vendor(source) ||
           (strstr(source, "_f32.c\"") && !strstr(source, "/polybench/"));
}

/* The vectors' six types take as long as a dozen other files, so each vendor gets one. */
static compile_request request_for(const char *source)
{
    if (full_tests() || !strstr(source, "/kernels/vectors.c\""))
        return (compile_request){0};
    return (compile_request){.kernel = is_nvidia ? "use_vectors_f32" : "use_vectors_f64"};
}

static void check_kernel(const gpu_kernel *kernel, void *count)
{
    assert_in_range(kernel->max_lanes, 32, FERRY_MAX_TEAM_SIZE_);
    if (is_optimised && kernel->scratch_bytes > GPU_EXCHANGE_ALLOWANCE_BYTES)
        fail_msg("%s keeps %d bytes of scratch", kernel->name, kernel->scratch_bytes);
    ++*(int *)count;
}

/* Each body there is one that is not wanted, as all but one are for a launch. */
static int kernels_in_outline(const ferry_target *target, const char *source)
{
    ferry_image outline;
    int count = 0;
    assert_ok(ferry_compile_module(gpu.compiler, target, source,
                                   &(compile_request){.kernel = FILE_OUTLINE}, &outline));
    assert_ok(gpu.list_kernels(&outline, check_kernel, &count));
    free(outline.data);
    return count;
}

static void every_kernel_file_compiles(void **state)
{
    (void)state;
    const ferry_target target = {gpu.architecture, gpu.options, NULL};
    int files = 0, kernels = 0;
    for (int index = 0; ferry_kernel_file_at(index); index++) {
        const char *source = ferry_kernel_file_at(index);
        if (!full_tests() && !is_in_sample(source))
            continue;
        ferry_image image;
        int before = kernels;
        const compile_request request = request_for(source);
        assert_ok(ferry_compile_module(gpu.compiler, &target, source, &request, &image));
        assert_ok(gpu.list_kernels(&image, check_kernel, &kernels));
        assert_true(kernels > before);
        assert_int_equal(((const Elf64_Ehdr *)image.data)->e_machine,
                         is_nvidia ? EM_CUDA : EM_AMDGPU);
        free(image.data);
        if ((full_tests() || (is_nvidia && files % 8 == 0)) && !request.kernel)
            assert_int_equal(kernels_in_outline(&target, source), kernels - before);
        files++;
    }
    print_message("%d kernels in %d files compiled for %s\n", kernels, files, gpu.architecture);
    assert_true(files > 0);
}

static bool compile_small_kernel(int number, void *unused)
{
    (void)unused;
    char source[100];
    snprintf(source, sizeof source, "extern \"C\" __global__ void k(int *x) { *x = %d; }\n",
             number);
    ferry_image image;
    if (gpu.compiler->compile(&(ferry_target){gpu.architecture, gpu.options, NULL}, source, &image))
        return false;
    free(image.data);
    return true;
}

static void threads_compile_at_once(void **state)
{
    (void)state;
    assert_true(ferry_run_in_parallel(4, compile_small_kernel, NULL));
}

static bool both_forms_are_the_same(const char *load)
{
    char source[400];
    snprintf(source, sizeof source,
             "FERRY_KERNEL(k, (int, m), (FERRY_IN(double), x), (FERRY_OUT(double), y),\n"
             "             (FERRY_IN(double), w))\n"
             "{ FERRY_FOR(i) { y[2 * i + m] = 1; y[2 * i + 1] = %s; } }\n",
             load);
    ferry_image forms[2];
    for (int k = 0; k < 2; k++)
        assert_ok(ferry_compile_module(
            gpu.compiler, &(ferry_target){gpu.architecture, usual_options, NULL}, source,
            &(compile_request){.form.inputs_may_alias = k}, &forms[k]));
    elf_section code[] = {ferry_elf_section(&forms[0], ".text.", "k_kernel"),
                          ferry_elf_section(&forms[1], ".text.", "k_kernel")};
    assert_true(code[0].bytes > 0);
    bool are_same =
        code[0].bytes == code[1].bytes && memcmp(code[0].data, code[1].data, code[0].bytes) == 0;
    free(forms[0].data);
    free(forms[1].data);
    return are_same;
}

static void nvidia_gets_no_restrict_where_it_would_misuse_it(void **state)
{
    (void)state;
    assert_false(both_forms_are_the_same("x[2 * i]"));
    assert_false(both_forms_are_the_same("(m ? x : w)[2 * i]"));
    assert_true(both_forms_are_the_same("(m ? x : y)[2 * i]"));
}

/* Optimising and inlining take most of the time, and find no fault in the text. */
static void spare_the_optimiser(const char *version)
{
    if (is_nvidia && strtol(version + strlen("NVRTC "), NULL, 10) < 13)
        return;
    /* AMD's code then spills, and would be made again if the teams had no bound. */
    size_t used = strlen(gpu.options);
    snprintf(gpu.options + used, sizeof gpu.options - used, " %s",
             is_nvidia ? "--Ofast-compile=max"
                       : "-O0 -Dalways_inline=unused --gpu-max-threads-per-block=1024");
    is_optimised = false;
}

int main(int argc, char **argv)
{
    const char *architecture = argc > 1 ? argv[1] : "sm_90";
    if (ferry_find_gpu_target(architecture, &gpu) != FERRY_OK) {
        printf("skipped: %s\n", ferry_error());
        return EXIT_SKIPPED;
    }
    const char *version;
    gpu.compiler->version(&(ferry_target){gpu.architecture, gpu.options, NULL}, &version);
    if (argc > 2 && strncmp(version, argv[2], strlen(argv[2])) != 0) {
        printf("FAILED: %s was chosen in place of %s\n", version, argv[2]);
        return EXIT_FAILURE;
    }
    is_nvidia = *architecture == 's';
    memcpy(usual_options, gpu.options, sizeof usual_options);
    if (!full_tests())
        spare_the_optimiser(version);
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_compile_at_once),
                                       cmocka_unit_test(every_kernel_file_compiles)};
    const struct CMUnitTest of_nvidia[] = {
        cmocka_unit_test(nvidia_gets_no_restrict_where_it_would_misuse_it)};
    return cmocka_run_group_tests(tests, NULL, NULL) ||
           (is_nvidia && cmocka_run_group_tests(of_nvidia, NULL, NULL));
}
