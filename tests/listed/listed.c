/* On CPUs each listed value has its own code, in which it is a constant. */
#include "kernels.h"

#include "support/cases.h"

#include <string.h>

static ferry_queue *queue;

enum { COUNT = 67 };

static int *new_ints(void)
{
    int *ints;
    assert_ok(FERRY_NEW_IN(queue, FERRY_MANAGED_MEMORY, &ints, COUNT));
    return ints;
}

/* Only the vectorising passes have versions of a kernel that can do without. */
static bool has_versions(void)
{
    const ferry_device *device = ferry_queue_device(queue);
    if (strcmp(device->backend, "serial") != 0 && strcmp(device->backend, "openmp") != 0)
        return false;
#ifdef __x86_64__
    return strcmp(device->target, "sse2") != 0;
#else
    return true;
#endif
}

static void check_add_both(int rows, int n, bool is_listed, int *x, int *y)
{
    int *is_constant = new_ints();
    for (int i = 0; i < COUNT; i++)
        x[i] = 7 * i;
    assert_ok(add_both(queue, ferry_range(COUNT), rows, x, n, y, is_constant));
    assert_ok(ferry_wait(queue));
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(y[i], 7 * i + 100 * rows + n);
        assert_int_equal(is_constant[i], is_listed && has_versions());
    }
    assert_ok(ferry_free(queue, is_constant));
}

TEST(each_combination_is_constant_and_other_values_are_not)
{
    int *x = new_ints(), *y = new_ints();
    for (int rows = 0; rows <= 3; rows++)
        for (int n = -1; n <= 4; n++) {
            const bool is_listed = (rows == 1 || rows == 2) && (n == 3 || n == -1);
            check_add_both(rows, n, is_listed, x, y);
            check_add_both(rows, n, is_listed, x, x);
        }
    assert_ok(ferry_free(queue, x));
    assert_ok(ferry_free(queue, y));
}

/* A version has other code for rows that are as long as its value. */
TEST(rows_of_any_length_are_visited_once)
{
    enum { ROWS = 7, WIDTH = 8 };
    int *y = new_ints();
    for (int n = 3; n <= 5; n++)
        for (int first = 0; first <= 1; first++)
            for (int end = 2; end <= 7; end++) {
                memset(y, 0, COUNT * sizeof *y);
                assert_ok(number_rows(queue, ferry_bounds(0, ROWS, first, end), n, WIDTH, y));
                assert_ok(ferry_wait(queue));
                for (int at = 0; at < COUNT; at++) {
                    const int i = at / WIDTH, j = at % WIDTH;
                    assert_int_equal(y[at],
                                     i < ROWS && j >= first && j < end ? 100 * i + j + n : 0);
                }
            }
    assert_ok(ferry_free(queue, y));
}

static ferry_status run_need_constant(int n, int *y)
{
    FERRY_TRY(need_constant(queue, ferry_range(COUNT), n, y));
    return ferry_wait(queue);
}

TEST(a_body_that_needs_a_constant_takes_only_listed_values)
{
    int *y = new_ints();
    for (int n = 4; n <= 8; n += 4) {
        assert_ok(run_need_constant(n, y));
        for (int i = 0; i < COUNT; i++)
            assert_int_equal(y[i], i + 3 * n);
    }
    assert_refused(run_need_constant(3, y), FERRY_ERROR_KERNEL, "n is 3, not one of 4, 8");
    assert_refused(run_need_constant(INT_MIN, y), FERRY_ERROR_KERNEL, "n is -2147483648, not");
    assert_ok(ferry_free(queue, y));
}

int main(void)
{
    return run_cases_on_devices(
        (char *[]){(char[]){"serial"}, (char[]){"openmp"}, (char[]){"check"}, NULL}, &queue);
}
