/* However a range is cut into tiles, each of its iterations runs once. */
#include "harness/suite.h"
#include "kernels/shapes.h"

#include <string.h>

/* Long enough for a real GPU to give each lane several iterations. */
static int side_for(int rank)
{
    static const int sides[][3] = {{37, 9, 5}, {3001, 70, 19}, {3000017, 1531, 131}};
    const bool is_card = device->device_class == FERRY_GPU && !is_simulated();
    return sides[tiny_run ? 0 : is_card || (full_tests() && !is_simulated()) ? 2 : 1][rank - 1];
}

TEST(short_bodies_in_long_ranges)
{
    const int count = side_for(1);
    uint8_t *bytes = random_array(uint8_t, count), *sums = new_output(uint8_t, count);
    assert_ok(add_bytes(queue, ferry_bounds(3, count), twin(bytes), twin(sums)));
    for (int i = 3; i < count; i++)
        sums[i] = (uint8_t)(bytes[i] + i);

    int n = side_for(2);
    int32_t *x = random_int32s(n * n, 0, 999), *y = new_output(int32_t, n * n);
    assert_ok(add_rows_around(queue, ferry_bounds(1, n - 1, 1, n), n, twin(x), twin(y)));
    assert_ok(add_in_place(queue, ferry_bounds(0, n, 2, n), n, twin(x)));
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n; j++)
            y[i * n + j] = x[(i - 1) * n + j] + 2 * x[(i + 1) * n + j] + x[i * n + j - 1];
    for (int i = 0; i < n; i++)
        for (int j = 2; j < n; j++)
            x[i * n + j] += 1 + i + 3 * j;

    n = side_for(3);
    x = random_int32s(n * n * n, 0, 999), y = new_output(int32_t, n * n * n);
    assert_ok(add_planes_around(queue, ferry_bounds(1, n - 1, 0, n, 0, n), n, twin(x), twin(y)));
    for (int at = n * n; at < (n - 1) * n * n; at++)
        y[at] = x[at - n * n] + 2 * x[at + n * n];
    assert_twins_agree();
}

TEST(a_short_body_may_work_in_place)
{
    const int count = side_for(1);
    uint8_t *bytes = random_array(uint8_t, count);
    assert_ok(add_bytes(queue, ferry_range(count), twin(bytes), twin(bytes)));
    for (int i = 0; i < count; i++)
        bytes[i] = (uint8_t)(bytes[i] + i);
    assert_twins_agree();
}

TEST(loops_in_short_ranges)
{
    const int rows = 21, widths[] = {side_for(2), tiny_run ? 3 : side_for(1) / 30};
    for (int k = 0; k < COUNT_OF(widths); k++) {
        const int n = widths[k];
        int32_t *x = random_int32s(rows * n, 0, 999), *y = new_output(int32_t, n);
        assert_ok(sum_columns(queue, ferry_range(n), rows, n, twin(x), twin(y)));
        memset(y, 0, (size_t)n * sizeof *y);
        for (int at = 0; at < rows * n; at++)
            y[at % n] += x[at];
    }
    assert_twins_agree();
}

TEST(a_plain_loop_may_have_more_than_2_to_the_32_points)
{
    if (tiny_run || is_simulated() || (!full_tests() && device->device_class == FERRY_CPU))
        skip_because("this takes a real GPU, or a CPU and FERRY_TEST_FULL=1");
    const int64_t ends[] = {INT32_MAX - 300000, INT64_C(1) << 31, (INT64_C(1) << 32) + 15};
    for (int k = 0; k < COUNT_OF(ends); k++) {
        int64_t *total = random_int64s(1, 0, 9);
        assert_ok(sum_rare_indices(queue, ferry_range(ends[k]), twin(total)));
        for (int64_t i = 0xffffff; i < ends[k]; i += 1 << 24)
            *total += i;
    }
    assert_twins_agree();
}

typedef ferry_status adder(ferry_queue *queue, ferry_shape shape, int n, int32_t *y);

static void check_added(adder *add, ferry_shape shape, int rows, int n)
{
    int32_t *y = random_int32s(rows * n, 0, 999);
    assert_ok(add(queue, shape, n, twin(y)));
    for (int at = 0; at < rows * n; at++)
        y[at] += 1 + at / n + 3 * (at % n);
    assert_twins_agree();
}

TEST(lanes_and_registers_may_be_given)
{
    const int rows = tiny_run ? 3 : 23, n = side_for(2);
    const ferry_shape range = ferry_range(rows, n);
    check_added(add_in_place, ferry_with_lanes(range, 3, 5), rows, n);
    check_added(add_in_place, ferry_with_registers(ferry_with_lanes(range, 2, 64), 32), rows, n);
    check_added(add_in_blocks_of_96, range, rows, n);
    check_added(add_in_blocks_of_96, ferry_with_lanes(range, 8, 12), rows, n);

    int32_t *x = random_int32s(rows * n, 0, 999);
    int64_t total, expected = 0;
    assert_ok(sum_cells(queue, ferry_with_lanes(range, 2, 24), n, twin(x), &total));
    for (int at = 0; at < rows * n; at++)
        expected += x[at] * (at / n + 1);
    assert_int_equal(total, expected);
}

TEST(every_device_refuses_the_same_hints)
{
    int32_t *y = twin(random_int32s(4, 0, 9));
    const ferry_shape range = ferry_range(2, 2);
    const struct {
        ferry_shape shape;
        const char *words;
    } wrong[] = {{ferry_with_lanes(range, 64), "ferry_with_lanes has 1 numbers for 2 indices"},
                 {ferry_with_lanes(range, 33, 32), "whose product is at most 1024"},
                 {ferry_with_lanes(range, 0, 32), "takes positive numbers"},
                 {ferry_with_iterations(range, 8, 9), "whose product is at most 64"},
                 {ferry_with_iterations(range, 1, -1), "takes positive numbers"},
                 {ferry_with_registers(range, 256), "takes 24 to 255, not 256"},
                 {ferry_with_lanes(ferry_teams(2, 1), 32), "for a range, not for teams"}};
    for (int k = 0; k < COUNT_OF(wrong); k++)
        assert_refused(add_in_place(queue, wrong[k].shape, 2, y), FERRY_ERROR_ARGUMENT,
                       wrong[k].words);
    assert_refused(add_in_blocks_of_96(queue, ferry_with_lanes(range, 4, 32), 2, y),
                   FERRY_ERROR_ARGUMENT, "its team size is 96, but ferry_with_lanes gives 128");
    assert_twins_agree();
}

TEST(ranges_and_teams_serve_each_other)
{
    const int count = (int)team_count();
    int32_t *y = random_int32s(count, 0, 999);
    uint8_t *bytes = random_array(uint8_t, count), *sums = new_output(uint8_t, count);
    assert_ok(count_teams_in_place(queue, ferry_range(count), twin(y)));
    assert_ok(add_bytes(queue, ferry_teams(count, 3), twin(bytes), twin(sums)));
    for (int i = 0; i < count; i++) {
        y[i] += 1;
        sums[i] = (uint8_t)(bytes[i] + i);
    }
    assert_twins_agree();
}
