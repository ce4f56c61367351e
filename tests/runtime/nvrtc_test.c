/* Compiles every kernel file of the project for an NVIDIA card, with no card present. */
#include "backends/cuda/nvrtc.h"
#include "runtime/modules.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static ferry_target hopper = {"sm_90", FERRY_NVRTC_OPTIONS("sm_90"), NULL};

static void every_kernel_file_compiles(void **state)
{
    (void)state;
    int files = 0;
    for (const ferry_module_ *module = ferry_first_module(); module; module = module->next) {
        ferry_image image;
        assert_ok(ferry_compile_module(&ferry_nvrtc, &hopper, module, &image));
        assert_memory_equal(image.data, "\177ELF", 4);
        assert_non_null(memmem(image.data, image.bytes, "_kernel", strlen("_kernel")));
        free(image.data);
        files++;
    }
    print_message("%d kernel files compiled for sm_90\n", files);
    assert_true(files > 0);
}

int main(void)
{
    const char *version;
    if (ferry_nvrtc.version(&hopper, &version) != FERRY_OK) {
        printf("skipped: %s\n", ferry_error());
        return EXIT_SKIPPED;
    }
    /* Optimising takes most of the time, and finds no fault in the text. */
    if (!full_tests() && strtol(version + strlen("NVRTC "), NULL, 10) >= 13)
        hopper.options = FERRY_NVRTC_OPTIONS("sm_90") " --Ofast-compile=max";
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kernel_file_compiles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
