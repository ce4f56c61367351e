/* Require, abort, warn, printf and bounds checks in kernels. */
#include "harness/suite.h"
#include "kernels/requirements.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static const char *at_line(int line, const char *words)
{
    static char text[200];
    snprintf(text, sizeof text, "requirements.c:%d: %s", line, words);
    return text;
}

static void check_failing_term(int team_size)
{
    ferry_index rows = team_count(), n = row_length(team_size);
    int32_t *x = random_int32s(rows * n, 1, 9), *sums = new_output(int32_t, rows),
            *spoilt = new_bare(int32_t, rows * n);
    assert_ok(ferry_copy(queue, spoilt, twin(x), (size_t)(rows * n) * sizeof *x));
    assert_ok(
        ferry_fill(queue, spoilt + random_between(0, rows * n - 1), 1, &(int32_t){-1}, sizeof *x));
    assert_refused(
        finished(add_positives(queue, ferry_teams(rows, team_size), n, spoilt, twin(sums))),
        FERRY_ERROR_KERNEL,
        at_line(
            REQUIRE_LINE,
            "kernel add_positives: `term > 0` does not hold: 100% of the terms are \"positive\""));

    /* The device is none the worse. */
    assert_ok(add_positives(queue, ferry_teams(rows, team_size), n, twin(x), twin(sums)));
    for (ferry_index k = 0; k < rows * n; k++)
        sums[k / n] = (k % n ? sums[k / n] : 0) + x[k];
    assert_twins_agree();
}

TEST(one_lane_fails_inside_a_collective)
{
    at_team_sizes(check_failing_term);
}

TEST(host_code_calls_a_function_that_can_fail)
{
    assert_int_equal(positive_on_host(7), 7);
}

TEST(many_lanes_abort_at_once)
{
    ferry_index n = range_length();
    assert_ok(finished(abort_at(queue, ferry_range(n), n)));
    assert_refused(finished(abort_at(queue, ferry_range(n), 5)), FERRY_ERROR_KERNEL,
                   at_line(ABORT_LINE, "kernel abort_at: too far"));
}

TEST(an_index_out_of_range_is_named_and_stays_within_the_view)
{
    int32_t *x = random_int32s(12, 1, 1);
    table marks;
    assert_ok(ferry_view_wrap(&marks, twin(x), 3, 4));
    assert_ok(finished(mark_element(queue, ferry_range(1), marks, 2, 3)));
    assert_refused(finished(mark_element(queue, ferry_range(1), marks, 2, 4)), FERRY_ERROR_KERNEL,
                   at_line(INDEX_LINE, "kernel mark_element: the index on axis 1 of marks is 4, "
                                       "out of range for an extent of 4"));
    assert_refused(finished(mark_element(queue, ferry_range(1), marks, -1, 0)), FERRY_ERROR_KERNEL,
                   "axis 0 of marks is -1");
    assert_twins_agree();
}

TEST(ndebug_removes_all_but_the_lasting_checks)
{
    int32_t *count = new_output(int32_t, 1);
    assert_ok(count_conditions(queue, ferry_range(1), twin(count)));
    *count = 1;
    assert_twins_agree();
}

TEST(a_kernel_prints_and_warns)
{
    const char *path = write_temporary_text("spoken", "");
    fflush(NULL);
    int out = dup(STDOUT_FILENO), err = dup(STDERR_FILENO), file = open(path, O_WRONLY | O_APPEND);
    dup2(file, STDOUT_FILENO);
    dup2(file, STDERR_FILENO);
    ferry_status status = finished(speak(queue, ferry_range(5), 0.25));
    fflush(NULL);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    close(out);
    close(err);
    close(file);

    assert_ok(status);
    char *text = read_whole_file(path, NULL);
    assert_contains(text, "lane 2 has 0.25\n");
    assert_contains(text, at_line(WARN_LINE, "warning: 100% sure\n"));
    free(text);
}
