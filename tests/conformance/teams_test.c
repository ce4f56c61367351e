/* Team loops, their barriers, lanes and private variables. */
#include "harness/suite.h"
#include "kernels/teams.h"

static void check_rows(ferry_index teams, int team_size, ferry_index lo, ferry_index hi,
                       ferry_index height)
{
    describe_case("%ld teams, %ld rows from %ld to %ld", teams, height, lo, hi);
    ferry_index n = hi > lo ? hi - lo : 0;
    int64_t *row = random_int64s(teams * n, 0, 99), *visits = random_int64s(teams, 0, 99);
    int64_t *plane = random_int64s(teams * height * n, 0, 99);
    assert_ok(visit_rows(queue, ferry_teams(teams, team_size), lo, hi, height, twin(row),
                         twin(plane), twin(visits)));
    for (ferry_index team = 0; team < teams; team++) {
        for (ferry_index j = lo; j < hi; j++)
            *row++ += j % 3 == 0 ? 0 : j;
        for (ferry_index i = -1; i < height - 1; i++)
            for (ferry_index j = lo; j < hi; j++)
                *plane++ += (i + j) % 5 == 0 ? 0 : 1000 * i + j;
        visits[team] += team + 1;
    }
    assert_twins_agree();
    release_arrays();
}

static void check_loops(int team_size)
{
    ferry_index n = row_length(team_size), far = INT64_C(1) << 32;
    check_rows(team_count(), team_size, -7, n - 7, 3);
    check_rows(2, team_size, far - 1, far + 1, n);
    check_rows(1, team_size, 4, 5, 0);
    check_rows(1, team_size, 4, 4, 3);
    check_rows(1, team_size, 4, -4, 3);
    check_rows(0, team_size, 0, n, 3);
}

TEST(team_loops_visit_each_index_once)
{
    at_team_sizes(check_loops);
    at_extreme_team_sizes(check_loops);
}

TEST(there_may_be_more_teams_than_a_gpu_axis_holds)
{
    check_rows(tiny_run || (is_simulated() && is_small_run()) ? 101 : 70001, 3, 1, 3, 1);
}

static void check_passing(ferry_status (*kernel)(ferry_queue *, ferry_shape, ferry_index, int64_t *,
                                                 int64_t *),
                          int team_size)
{
    ferry_index teams = team_count(), n = row_length(team_size);
    int64_t *a = random_int64s(teams * n, -999, 999), *b = new_output(int64_t, teams * n);
    assert_ok(kernel(queue, ferry_teams(teams, team_size), n, twin(a), twin(b)));
    for (ferry_index team = 0; team < teams; team++, a += n, b += n) {
        for (ferry_index j = n - 1; j >= 0; j--)
            a[j] += a[0];
        a[n - 1] += a[n / 2];
        for (ferry_index j = 0; j < n; j++)
            b[j] = a[n - 1 - j] + a[n - 1];
        b[n / 2] = -b[n / 2];
        for (ferry_index j = 0; j < n; j++)
            a[j] = b[(j + 1) % n] - b[n / 2];
    }
    assert_twins_agree();
}

static void check_barriers(int team_size)
{
    check_passing(pass_along, team_size);
}

TEST(loops_and_single_blocks_have_barriers_at_both_ends)
{
    at_team_sizes(check_barriers);
}

static void check_barriers_by_hand(int team_size)
{
    check_passing(pass_along_by_hand, team_size);
}

TEST(barriers_may_be_placed_by_hand)
{
    at_team_sizes(check_barriers_by_hand);
}

static void run_program_on_row(int32_t program, int64_t *row, ferry_index n)
{
    for (; program != 0; program /= 4) {
        if (program % 4 == 3 && row[n - 1] % 2 == 0)
            break;
        if (program % 4 == 2)
            row[0] -= row[n - 1];
        for (ferry_index j = 1; program % 4 == 1 && j < n; j++)
            row[j] += row[0];
    }
    for (ferry_index j = 0; j < n; j++)
        row[j] *= 2;
}

static void check_control_flow(int team_size)
{
    ferry_index teams = team_count(), n = row_length(team_size);
    int32_t *programs = random_int32s(teams, 0, 1 << 16);
    programs[1] = -1;
    int64_t *x = random_int64s(teams * n, -999, 999);
    assert_ok(follow_program(queue, ferry_teams(teams, team_size), n, twin(programs), twin(x)));
    for (ferry_index team = 0; team < teams; team++)
        if (programs[team] >= 0)
            run_program_on_row(programs[team], x + team * n, n);
    assert_twins_agree();
}

TEST(team_level_code_branches_and_loops_around_team_loops)
{
    at_team_sizes(check_control_flow);
}

static void check_lanes_in_rows_of(int width, int team_size)
{
    describe_case("width %d", width);
    ferry_index teams = team_count(), stride = device->max_team_size + 1;
    int32_t *sizes = new_output(int32_t, teams);
    int64_t *flat = random_int64s(teams * stride, 0, 99),
            *grid = random_int64s(teams * stride, 0, 99);
    assert_ok(number_lanes(queue, ferry_teams(teams, team_size), stride, width, twin(sizes),
                           twin(flat), twin(grid)));
    if (team_size == FERRY_AUTO) {
        assert_ok(ferry_copy(queue, &team_size, twin(sizes), sizeof team_size));
        assert_in_range(team_size, 1, device->max_team_size);
    }
    for (ferry_index team = 0; team < teams; team++) {
        sizes[team] = team_size;
        for (int lane = 0; lane < team_size; lane++) {
            if (lane % 4 != 2)
                flat[team * stride + lane] += lane + 1;
            if (lane < team_size - team_size % width)
                grid[team * stride + lane] += 1000 * (lane / width) + lane % width + 1;
        }
    }
    assert_twins_agree();
}

static void check_lanes(int team_size)
{
    check_lanes_in_rows_of(1, team_size);
    check_lanes_in_rows_of(3, team_size);
    check_lanes_in_rows_of(16, team_size);
}

TEST(lane_loops_run_once_for_each_lane)
{
    at_team_sizes(check_lanes);
    at_extreme_team_sizes(check_lanes);
}

static void check_private(int team_size)
{
    enum { ROUNDS = 5 };
    ferry_index lanes = team_count() * team_size;
    int64_t *x = random_int64s(lanes, -999, 999), *out = new_output(int64_t, lanes * LANE_RESULTS);
    assert_ok(
        keep_private(queue, ferry_teams(team_count(), team_size), ROUNDS, twin(x), twin(out)));
    for (ferry_index i = 0; i < lanes; i++, out += LANE_RESULTS) {
        ferry_index lane = i % team_size;
        const int64_t *row = x + i - lane;
        out[0] = x[i] + (lane < team_size - team_size % 2 ? 1000000 * (lane + 1) : 0);
        out[1] = out[2] = 0;
        for (int k = 0; k < 6; k++)
            out[2] += (k + 1) * lane * k;
        for (int round = 0; round < ROUNDS; round++) {
            out[0] += row[(lane + round) % team_size];
            if (row[(lane + round) % team_size] > row[(lane + out[1]) % team_size])
                out[1] = round;
            out[2] += round % 2 * 3 + round % 3 + 1;
        }
    }
    assert_twins_agree();
}

TEST(private_variables_last_from_loop_to_loop)
{
    at_team_sizes(check_private);
}
