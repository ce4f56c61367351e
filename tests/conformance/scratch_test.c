/* Memory that a team shares. */
#include "harness/suite.h"
#include "kernels/scratch.h"

enum { PROMISED_BYTES = 28 * 1024 };

static size_t rounded(ferry_index count, size_t element_bytes)
{
    return ((size_t)count * element_bytes + 15) / 16 * 16;
}

static size_t bytes_of_arrays(ferry_index n)
{
    return rounded(n, 1) + rounded(n, 16) + rounded(1, 2) + rounded(n, 4);
}

static void check_arrays_of(ferry_index n, ferry_index teams, int team_size)
{
    describe_case("%ld teams, %ld elements", teams, n);
    int32_t *x = random_int32s(teams * n, 0, 30000), *misalignments = new_output(int32_t, teams);
    int64_t *out = new_output(int64_t, teams * n);
    ferry_shape shape = ferry_with_scratch(ferry_teams(teams, team_size), bytes_of_arrays(n));
    assert_ok(share_arrays(queue, shape, n, twin(x), twin(out), twin(misalignments)));
    for (ferry_index team = 0; team < teams; team++, x += n) {
        for (ferry_index j = 0; j < n; j++)
            *out++ = x[n - 1 - j] % 256 + 3 * x[(j + 1) % n] + team + 5 * x[(j + n / 2) % n] + x[0];
        misalignments[team] = 0;
    }
    assert_twins_agree();
}

static void check_arrays(int team_size)
{
    check_arrays_of(row_length(team_size), team_count(), team_size);
}

TEST(several_arrays_are_aligned_and_apart)
{
    at_team_sizes(check_arrays);
}

TEST(many_teams_take_turns_with_the_same_scratch)
{
    check_arrays_of(5, range_length() / 5, 3);
}

static void check_capacity(size_t bytes, int team_size)
{
    describe_case("%zu bytes", bytes);
    ferry_index teams = tiny_run ? 1 : 5, n = (ferry_index)(bytes / 16 * 2);
    int64_t *x = random_int64s(teams * n, -999, 999), sum = 7, wanted = 0;
    ferry_shape shape = ferry_with_scratch(ferry_teams(teams, team_size), bytes);
    assert_ok(reverse_and_sum(queue, shape, n, twin(x), &sum));
    for (ferry_index team = 0; team < teams; team++, x += n) {
        for (ferry_index j = 0; j < n / 2; j++) {
            int64_t left = x[j], right = x[n - 1 - j];
            x[j] = right, x[n - 1 - j] = left;
            wanted += left + right;
        }
    }
    assert_int_equal(sum, wanted);
    assert_twins_agree();
}

static void check_capacities(int team_size)
{
    check_capacity(PROMISED_BYTES, team_size);
    check_capacity(device->max_scratch_bytes, team_size);
}

TEST(all_the_scratch_that_a_device_reports_is_usable)
{
    assert_true(device->max_scratch_bytes >= PROMISED_BYTES);
    at_extreme_team_sizes(check_capacities);
}

TEST(taking_more_than_the_launch_gave_fails)
{
    enum { N = 100 };
    /* The last array does not fit, the one ahead of FERRY_TEAMS does not, and none does. */
    const size_t given[] = {bytes_of_arrays(N) - 16, rounded(N, 1), 0};
    for (int k = 0; k < COUNT_OF(given); k++) {
        describe_case("%zu bytes", given[k]);
        int32_t *x = random_int32s(2 * N, 0, 99);
        ferry_status status =
            share_arrays(queue, ferry_with_scratch(ferry_teams(2, 3), given[k]), N, twin(x),
                         new_bare(int64_t, 2 * N), new_bare(int32_t, 2));
        assert_refused(finished(status), FERRY_ERROR_KERNEL, "scratch");
        assert_contains(ferry_error(), "share_arrays");
        check_arrays_of(N, 2, 3);
    }
}

static void reverse_rows(int32_t *x, ferry_index rows, ferry_index n)
{
    for (int32_t *row = x; row < x + rows * n; row += n) {
        for (ferry_index j = 0; j < n / 2; j++) {
            int32_t first = row[j];
            row[j] = row[n - 1 - j];
            row[n - 1 - j] = first;
        }
    }
}

static void check_copies(int team_size)
{
    ferry_index teams = team_count(), n = row_length(team_size) / 4 * 16;
    int32_t *x = random_int32s(teams * n, 0, 9999);
    ferry_shape shape = ferry_with_scratch(ferry_teams(teams, team_size), (size_t)n * sizeof *x);
    assert_ok(reverse_by_copies(queue, shape, n, twin(x)));
    reverse_rows(x, teams, n);
    assert_twins_agree();
}

TEST(asynchronous_copies_have_arrived_after_the_wait)
{
    at_team_sizes(check_copies);
}

TEST(older_copies_have_arrived_after_a_partial_wait)
{
    enum { ROWS = 12, LENGTH = 75, LANES = 40 };
    for (int ahead = 0; ahead < 10; ahead = 2 * ahead + 1) {
        describe_case("%d batches ahead", ahead);
        ferry_index teams = tiny_run ? 1 : 3;
        int32_t *x = random_int32s(teams * ROWS * LENGTH, 0, 9999);
        size_t bytes = (size_t)(ahead + 2) * LENGTH * sizeof *x;
        assert_ok(reverse_in_a_pipeline(queue, ferry_with_scratch(ferry_teams(teams, LANES), bytes),
                                        LENGTH, ROWS, ahead, twin(x)));
        reverse_rows(x, teams * ROWS, LENGTH);
        assert_twins_agree();
    }
}
