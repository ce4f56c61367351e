/* Parameters that are marked as constants mean what plain ones do. */
#include "harness/suite.h"
#include "kernels/constants.h"

#include <string.h>

/* Each value costs a compilation, where there is a compiler. */
static bool is_thorough(void)
{
    return !tiny_run &&
           (full_tests() || !pointers_stand_for_buffers() || device->device_class == FERRY_GPU);
}

TEST(any_value_is_taken_past_the_limit_too)
{
    const int count = 11, sets = is_thorough() ? 19 : 2;
    for (int k = 0; k < 2 * sets; k++) {
        const int set = k % sets;
        const double scale = set % 2 ? -0.25 * set : 3;
        const progression terms = {set / 2, -7};
        const int64_t far = (INT64_C(1) << 40) + set;
        double *y = new_output(double, count);
        assert_ok(scale_progression(queue, ferry_range(count), scale, terms, far, twin(y)));
        for (int i = 0; i < count; i++)
            y[i] = scale * (terms.first + i * terms.stride) + (double)(far % 1000);
        assert_twins_agree();
        release_arrays();
    }
}

TEST(a_listed_value_sizes_an_array_and_so_do_others)
{
    const int widths[] = {8, 5, 3}, count = tiny_run ? 3 : 301;
    for (int k = 0; k < (is_thorough() ? COUNT_OF(widths) : 2); k++) {
        const int width = widths[k];
        /* It has no variable-length arrays, and no compiler at run time. */
        if (width == 5 && strcmp(device->backend, "openacc") == 0 &&
            device->device_class == FERRY_GPU)
            continue;
        int32_t *y = random_int32s(count * width, 0, 999), record[8];
        assert_ok(reverse_records(queue, ferry_range(count), width, k, twin(y)));
        for (int32_t *first = y; first < y + count * width; first += width) {
            for (int e = 0; e < width; e++)
                record[width - 1 - e] = first[e] + k;
            for (int e = 0; e < width; e++)
                first[e] = record[e];
        }
    }
    assert_twins_agree();
}

TEST(several_parameters_may_have_lists)
{
    const int sizes[][2] = {{2, 3}, {1, 3}, {2, -1}, {1, -1}, {3, 3}, {2, 2}}, count = 50;
    int32_t *x = random_int32s(count + 20, 0, 999);
    for (int k = 0; k < (is_thorough() ? COUNT_OF(sizes) : 1); k++) {
        const int rows = sizes[k][0], columns = sizes[k][1];
        int32_t total, expected = 0;
        assert_ok(sum_windows(queue, ferry_range(count), rows, twin(x), columns, &total));
        for (int i = 0; i < count; i++)
            for (int r = 0; r < rows; r++)
                for (int c = 0; c < columns; c++)
                    expected += x[i + r * rows + c * columns];
        assert_int_equal(total, expected);
    }
}

TEST(a_listed_value_is_a_constant_expression)
{
    const int count = 20;
    int32_t *x = random_int32s(count + 7, 0, 999), *y = new_output(int32_t, count);
    assert_ok(count_multiples(queue, ferry_range(count), 6, twin(x), twin(y)));
    for (int i = 0; i < count; i++) {
        y[i] = 0;
        for (int k = 0; k < 8; k++)
            y[i] += x[i + k] % 6 == 0;
    }
    assert_twins_agree();
}
