/* A slip that only a launch can show gives a status with its line, on every device. */
#include "harness/suite.h"
#include "kernels/slips.h"

#include <stdio.h>

static void assert_fails_at(ferry_status launched, int line, const char *words)
{
    char place[40];
    snprintf(place, sizeof place, "slips.c:%d: ", line);
    assert_refused(finished(launched), FERRY_ERROR_KERNEL, place);
    assert_contains(ferry_error(), words);
}

TEST(either_of_two_outer_loops_may_run)
{
    ferry_index n = range_length();
    int32_t *x = random_int32s(n, -99, 99);
    for (int loops = 0; loops < 3; loops++)
        assert_ok(loop_by_bits(queue, ferry_range(n), loops, twin(x)));
    assert_ok(repeat_teams(queue, ferry_teams(1, 3), 1, twin(x)));
    for (ferry_index i = 0; i < n; i++)
        x[i] += 3 + (i == 0);
    assert_twins_agree();
}

TEST(a_second_outer_loop_fails)
{
    ferry_index n = range_length();
    int32_t *x = random_int32s(n, -99, 99);
    assert_fails_at(loop_by_bits(queue, ferry_range(n), 3, twin(x)), SECOND_LOOP_LINE,
                    "an outer loop has already run");
    assert_fails_at(repeat_teams(queue, ferry_teams(3, 3), 2, twin(x)), REPEATED_LOOP_LINE,
                    "an outer loop has already run");
}

TEST(a_result_that_is_not_reduced_fails)
{
    ferry_index n = range_length();
    double count, *on_device = new_bare(double, 1);
    assert_ok(count_unless_skipped(queue, ferry_range(n), false, &count));
    assert_true(count == (double)n);
    assert_fails_at(count_unless_skipped(queue, ferry_range(n), true, &count), SKIPPING_LINE,
                    "0 of its 1 results");
    assert_fails_at(count_unless_skipped(queue, ferry_range(0), true, on_device), SKIPPING_LINE,
                    "0 of its 1 results");

    int32_t first, second;
    assert_refused(reduce_one_of_two(queue, ferry_range(n), &first, &second), FERRY_ERROR_KERNEL,
                   "1 of its 2 results");
}

TEST(lanes_of_a_group_that_cannot_be_fail)
{
    int32_t *x = new_bare(int32_t, 65);
    assert_ok(finished(number_group_lanes(queue, ferry_teams(1, 32), 64, x)));
    assert_fails_at(number_group_lanes(queue, ferry_teams(1, 32), 65, x), GROUP_LANES_LINE,
                    "a group has 1 to 64 lanes, not 65");
}
