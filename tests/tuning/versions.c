/* Kernels that are built for each value of a constant. */
#include "kernels.h"
#include "suite.h"

static void each_version_has_its_constant(void **state)
{
    (void)state;
    const int32_t x[16] = {1,   2,   4,    8,    16,   32,   64,    128,
                           256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    assert_string_equal(listed_terms->name, "sum_heads_terms");
    assert_int_equal(listed_terms->count, 3);
    for (int index = 0; ferry_device_at(index); index++) {
        ferry_queue *queue;
        int32_t *on_device, sum;
        assert_ok(ferry_open(ferry_device_at(index)->name, &queue));
        assert_ok(FERRY_NEW(queue, &on_device, 16));
        assert_ok(ferry_copy(queue, on_device, x, sizeof x));
        for (int k = 0; k < listed_terms->count; k++) {
            int terms = listed_terms->values[k];
            assert_ok(sum_heads(queue, ferry_range(2), terms, on_device, &sum));
            assert_int_equal(sum, 257 * ((1 << terms) - 1));
        }
        assert_refused(sum_heads(queue, ferry_range(2), 2, on_device, &sum), FERRY_ERROR_ARGUMENT,
                       "kernel sum_heads: terms is 2, not one of 1, 3, 8");
        assert_ok(ferry_free(queue, on_device));
        assert_ok(ferry_close(queue));
    }
}

int test_versions(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_version_has_its_constant)};
    return cmocka_run_group_tests_name("versions", tests, NULL, NULL);
}
