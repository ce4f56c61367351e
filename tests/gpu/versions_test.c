/* What a run-time compiler makes of bodies and constants, and that `ferry compile` makes all that
 * an untuned launch asks for. No card is needed. */
#include <ferry/kernel.h>

FERRY_KERNEL(short_body, (FERRY_IN(float), x), (FERRY_OUT(float), y))
{
    FERRY_FOR(i)
        y[i] = x[i] + x[i + 1];
}

FERRY_KERNEL(in_place, (FERRY_CONSTANT_ARG(int), n), (FERRY_INOUT(double), y))
{
    FERRY_FOR(i, j)
        y[i * n + j] *= 2;
}

FERRY_KERNEL(filter, (FERRY_CONSTANT_ARG(int, 3), taps), (FERRY_IN(float), x),
             (FERRY_OUT(float), y))
{
    FERRY_FOR(i) {
        float sum = 0;
        for (int k = 0; k < taps; k++)
            sum += x[i + k];
        y[i] = sum;
    }
}

#if FERRY_HOST_CODE
#include "backends/gpu/target.h"
#include "runtime/jit/bodies.h"
#include "runtime/jit/modules.h"
#include "runtime/tiles.h"
#include "support/cases.h"

#include <string.h>

static gpu_target gpu;
static const char *text;

static ferry_status no_version(const ferry_target *target, const char **version)
{
    (void)target, (void)version;
    return ferry_fail(FERRY_ERROR_COMPILE, "this node has no compiler");
}

static void count_kernel(const gpu_kernel *kernel, void *count)
{
    (void)kernel;
    ++*(int *)count;
}

/* As on a node that has only the cache. */
static ferry_status from_cache(compile_request request, const char *kernel, kernel_body *body)
{
    ferry_compiler absent = *gpu.compiler;
    absent.version = no_version;
    ferry_target target = {gpu.architecture, gpu.options, NULL};
    char options[OPTIONS_BYTES];
    ferry_image image;
    ferry_suit_options(&absent, gpu.large_team_options, &request.form, options, &target);
    FERRY_TRY(ferry_compile_module(&absent, &target, text, &request, &image));
    *body = ferry_find_body(image.data, image.bytes, kernel);
    int kernels = 0;
    assert_ok(gpu.list_kernels(&image, count_kernel, &kernels));
    assert_int_equal(kernels, 1);
    free(image.data);
    return FERRY_OK;
}

static kernel_body body_of(const char *kernel, kernel_form form, const int *taps)
{
    const kernel_constant constant = {"taps", true, taps, sizeof *taps};
    const bool has_list = strcmp(kernel, "filter") == 0;
    kernel_body body = {0};
    assert_ok(from_cache((compile_request){form, kernel, &constant, has_list}, kernel, &body));
    return body;
}

TEST(a_short_body_is_unrolled_for_any_pointers)
{
    const kernel_body usual = body_of("short_body", (kernel_form){0}, NULL);
    assert_true(usual.is_straight && !usual.loads_outputs);
    assert_int_equal(usual.arrays, 2);
    assert_int_equal(usual.loaded_bytes, 8);
    assert_int_equal(usual.stored_bytes, 4);
    kernel_form deep = {.deepened = ferry_deepening_for(usual)};
    assert_int_equal(deep.deepened.depth, 4);
    /* Four copies, and one for the edge. */
    assert_int_equal(body_of("short_body", deep, NULL).stored_bytes, 5 * 4);
    deep.inputs_may_alias = true;
    assert_true(body_of("short_body", deep, NULL).loads_outputs);
    assert_true(ferry_deepening_for(body_of("in_place", (kernel_form){0}, NULL)).is_across);
}

TEST(a_listed_value_takes_the_loop_away)
{
    const kernel_body general = body_of("filter", (kernel_form){0}, NULL);
    assert_true(general.has_loop);
    assert_int_equal(ferry_deepening_for(general).depth, 0);
    body_of("filter", (kernel_form){.registers = (uint8_t)ferry_spare_registers(general, 10)},
            NULL);

    const int three = 3;
    const kernel_body listed = body_of("filter", (kernel_form){0}, &three);
    assert_true(listed.is_straight);
    assert_int_equal(listed.loaded_bytes, 3 * 4);
    body_of("filter", (kernel_form){.deepened = ferry_deepening_for(listed)}, &three);
    body_of("filter", (kernel_form){.inputs_may_alias = true, .is_wide = true}, &three);
}

TEST(a_plain_kernel_has_the_form_that_takes_any_launch)
{
    const kernel_form general = {.inputs_may_alias = true, .is_wide = true};
    assert_true(body_of("short_body", general, NULL).loads_outputs);
}

TEST(other_versions_need_a_compiler)
{
    const kernel_constant n = {"n", false, &(int){0}, sizeof(int)};
    const compile_request request = {.kernel = "in_place", .constants = &n, .constant_count = 1};
    kernel_body usual = body_of("in_place", (kernel_form){0}, NULL), fixed;
    assert_refused(from_cache(request, "in_place", &fixed), FERRY_ERROR_COMPILE, "no compiler");
    ferry_image image;
    assert_ok(ferry_compile_module(gpu.compiler,
                                   &(ferry_target){gpu.architecture, gpu.options, NULL}, text,
                                   &request, &image));
    free(image.data);
    assert_ok(from_cache(request, "in_place", &fixed));
    assert_true(fixed.instructions < usual.instructions);
}

int main(void)
{
    setenv("FERRY_CACHE_DIR", temporary_path("cache"), true);
    for (int k = 0; (text = ferry_kernel_file_at(k)) && !strstr(text, "short_body"); k++) {
    }
    if (ferry_find_gpu_target("sm_90", &gpu) != FERRY_OK) {
        printf("skipped: %s\n", ferry_error());
        return EXIT_SKIPPED;
    }
    assert_ok(ferry_compile("sm_90", text, NULL, NULL));
    return run_cases(NULL);
}
#endif
