/* test-amd-code TARGET... looks into the machine code that AMD's processors get. It needs no card.
 */
#include "amd_assembly.h"
#include "backends/gpu/target.h"
#include "dense/gemm_kernels.h"
#include "runtime/jit/modules.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What floating-point atomics can do in global memory. */
typedef struct {
    const char *architecture;
    bool adds_floats, adds_doubles, flushes_floats, needs_device_memory;
} processor;

static const processor processors[] = {
    {"gfx906", false, false, false, false}, {"gfx908", true, false, true, true},
    {"gfx90a", true, true, true, true},     {"gfx942", true, true, false, false},
    {"gfx950", true, true, false, false},   {"gfx1030", false, false, false, false},
    {"gfx1100", true, false, false, true},  {"gfx1201", true, false, false, false}};

static const processor *hardware;
static gpu_target gpu;

static ferry_image compile(const char *source, compile_request request)
{
    ferry_target target = {gpu.architecture, gpu.options, NULL};
    char options[OPTIONS_BYTES];
    ferry_suit_options(gpu.compiler, gpu.large_team_options, &request.form, options, &target);
    ferry_image image;
    assert_ok(ferry_compile_module(gpu.compiler, &target, source, &request, &image));
    return image;
}

/* Not a Ferry kernel, whose failure record would add a compare-and-swap of its own. */
static char *assembly_of(const char *body, kernel_form form)
{
    char source[400];
    snprintf(source, sizeof source,
             "extern \"C\" __global__ void k(float *x, double *y) { int i = threadIdx.x; %s }\n",
             body);
    ferry_image image = compile(source, (compile_request){.form = form});
    char *text = amd_assembly(&image, gpu.architecture);
    free(image.data);
    return text;
}

/* Each sum is one instruction, or else a loop. */
static void assert_sums(const char *text, bool of_floats, bool of_doubles)
{
    assert_int_equal(!!strstr(text, "_atomic_add_f32"), of_floats);
    assert_int_equal(!!strstr(text, "_atomic_add_f64"), of_doubles);
    assert_int_equal(strstr(text, "_atomic_cmpswap ") || strstr(text, "_atomic_cmpswap_b32"),
                     !of_floats);
    assert_int_equal(strstr(text, "_atomic_cmpswap_x2") || strstr(text, "_atomic_cmpswap_b64"),
                     !of_doubles);
}

static void sums_use_the_hardware(void **state)
{
    (void)state;
    char *text = assembly_of("ferry_atomic_add(x + i, 1); ferry_atomic_add(y + i, y[-1]);",
                             (kernel_form){0});
    assert_sums(text, hardware->adds_floats, hardware->adds_doubles);
    free(text);
}

static void subnormal_terms_are_not_flushed(void **state)
{
    (void)state;
    char *text = assembly_of("ferry_atomic_add(x + i, 1e-40F); ferry_atomic_add(y + i, 1e-310);",
                             (kernel_form){0});
    assert_sums(text, hardware->adds_floats && !hardware->flushes_floats, hardware->adds_doubles);
    free(text);
}

static void the_general_form_adds_to_any_memory(void **state)
{
    (void)state;
    char *text = assembly_of("ferry_atomic_add(x + i, 1); ferry_atomic_add(y + i, 1);"
                             "__shared__ float near[64]; x[-i] = ferry_atomic_add(near + i, 1);",
                             (kernel_form){.inputs_may_alias = true, .is_wide = true});
    assert_sums(text, hardware->adds_floats && !hardware->needs_device_memory,
                hardware->adds_doubles && !hardware->needs_device_memory);
    assert_contains(text, "ds_add_rtn_f32");
    free(text);
}

static void copy_kernel(const gpu_kernel *kernel, void *copy)
{
    *(gpu_kernel *)copy = *kernel;
}

static const char *kernel_file(const char *name)
{
    int index = 0;
    while (ferry_kernel_file_at(index) && !strstr(ferry_kernel_file_at(index), name))
        index++;
    assert_non_null(ferry_kernel_file_at(index));
    return ferry_kernel_file_at(index);
}

static gpu_kernel needs_in(const char *file, compile_request request)
{
    gpu_kernel kernel = {0};
    ferry_image image = compile(kernel_file(file), request);
    assert_ok(gpu.list_kernels(&image, copy_kernel, &kernel));
    assert_string_equal(kernel.name, request.kernel);
    free(image.data);
    return kernel;
}

static gpu_kernel needs_of(const char *family, const char *stem, int bits, kernel_form form)
{
    char file[64], name[64];
    snprintf(file, sizeof file, "/families/%s_f%d.c\"", family, bits);
    snprintf(name, sizeof name, "polybench_%s_f%d", stem, bits);
    return needs_in(file, (compile_request){.form = form, .kernel = name});
}

/* FDTD's patches take 192 registers, and on most processors a lane has 256. */
static void tiled_stencils_stay_in_registers(void **state)
{
    (void)state;
    const kernel_form usual = {0};
    for (int bits = full_tests() ? 32 : 64; bits <= 64; bits *= 2) {
        assert_int_equal(needs_of("stencils", "jacobi2d_tiles", bits, usual).spill_bytes, 0);
        assert_int_equal(needs_of("stencils", "fdtd_tiles", bits, usual).spill_bytes, 0);
    }
}

#define FIXED(name, type, ...) ((kernel_constant){name, false, &(type){__VA_ARGS__}, sizeof(type)})

static int spills_of_product(const char *tiles, int bits)
{
    char file[64], name[64];
    snprintf(file, sizeof file, "/dense/kernels_f%d.c\"", bits);
    snprintf(name, sizeof name, "ferry_gemm_%s_tiles_f%d", tiles, bits);
    const kernel_constant form =
        FIXED("form", gemm_form, .a_is_along_k = true, .is_in_runs = true, .stages = 2);
    return needs_in(file, (compile_request){{0}, name, &form, 1}).spill_bytes;
}

static void matrix_tiles_stay_in_registers(void **state)
{
    (void)state;
    assert_int_equal(spills_of_product("medium", 64), 0);
    if (!full_tests())
        return;
    assert_int_equal(spills_of_product("large", 32), 0);
    /* No other has the scratch for these. */
    if (strcmp(gpu.architecture, "gfx950") == 0)
        assert_int_equal(spills_of_product("large", 64), 0);
}

static void sparse_planning_stays_in_registers(void **state)
{
    (void)state;
    const compile_request cutting = {.kernel = "ferry_spmv_cut_slices"},
                          packing = {.kernel = "ferry_spmv_pack_tiles"};
    assert_int_equal(needs_in("/slices/planning_kernels.c\"", cutting).spill_bytes, 0);
    assert_int_equal(needs_in("/tiles/planning_kernels.c\"", packing).spill_bytes, 0);
}

/* Of an unaligned matrix, which take the most registers. */
static gpu_kernel needs_of_column_sums(uint8_t budget)
{
    const kernel_constant constants[] = {FIXED("is_aligned", int, 0), FIXED("is_frugal", int, 1)};
    return needs_in(
        "/dense/kernels_f32.c\"",
        (compile_request){{.registers = budget}, "ferry_sum_columns_by_lanes_f32", constants, 2});
}

static void a_kernel_gives_up_its_budget_rather_than_spill(void **state)
{
    (void)state;
    const gpu_kernel unbounded = needs_of_column_sums(0), starved = needs_of_column_sums(24);
    assert_int_equal(starved.spill_bytes, 0);
    assert_int_equal(starved.registers, unbounded.registers);
    assert_int_equal(starved.max_lanes, 1024);
}

static void a_kernel_gives_up_large_teams_rather_than_spill(void **state)
{
    (void)state;
    const gpu_kernel usual = needs_of("vectors", "matvec_in_registers", 64, (kernel_form){0});
    assert_in_range(usual.spill_bytes, 0, 16); /* ROCm 5 keeps one variable in memory */
    assert_int_equal(usual.max_lanes, usual.is_register_limited ? 256 : 1024);
    const gpu_kernel crowded =
        needs_of("vectors", "matvec_in_registers", 64, (kernel_form){.is_crowded = true});
    assert_int_equal(crowded.max_lanes, 1024);
}

static const processor *processor_of(const char *architecture)
{
    for (size_t k = 0; k < sizeof processors / sizeof *processors; k++) {
        if (strcmp(processors[k].architecture, architecture) == 0)
            return &processors[k];
    }
    return NULL;
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_use_the_hardware),
        cmocka_unit_test(subnormal_terms_are_not_flushed),
        cmocka_unit_test(the_general_form_adds_to_any_memory),
        cmocka_unit_test(tiled_stencils_stay_in_registers),
        cmocka_unit_test(matrix_tiles_stay_in_registers),
        cmocka_unit_test(sparse_planning_stays_in_registers),
        cmocka_unit_test(a_kernel_gives_up_its_budget_rather_than_spill),
        cmocka_unit_test(a_kernel_gives_up_large_teams_rather_than_spill)};
    bool failed = argc < 2;
    for (int k = 1; k < argc; k++) {
        if (!(hardware = processor_of(argv[k]))) {
            fprintf(stderr, "this test has no facts about %s\n", argv[k]);
            return EXIT_FAILURE;
        }
        if (ferry_find_gpu_target(argv[k], &gpu) != FERRY_OK) {
            printf("skipped: %s\n", ferry_error());
            return failed ? EXIT_FAILURE : EXIT_SKIPPED;
        }
        print_message("%s\n", argv[k]);
        failed |= cmocka_run_group_tests(tests, NULL, NULL) != 0;
    }
    return failed;
}
