/* Floating-point reductions: long sums of floats, and NaN in a minimum or maximum. */
#include "harness/suite.h"
#include "kernels/rounding.h"

#include <string.h>

/* One float that took 10^5 tenths would be 0.014% off, and with 10^6 1%. */
static ferry_index long_count(void)
{
    if (is_simulated() || tiny_run)
        return tiny_run ? 1200 : 120000;
    return full_tests() || device->device_class != FERRY_CPU ? 120000000 : 2400000;
}

/* Where 10^9 take less than a second. */
static ferry_index longest_count(void)
{
#ifdef __OPTIMIZE__
    if (runs_host_code() && strstr(device->target, "avx"))
        return 1000000000;
#endif
    return long_count() > 100000000 ? 1000000000 : long_count();
}

static void assert_tenths(float sum, ferry_index count)
{
    describe_case("%ld tenths gave %.9g", count, sum);
    assert_true(fabs(sum - 0.1 * (double)count) <= 1e-4 * 0.1 * (double)count);
}

TEST(a_long_sum_of_floats_stays_accurate)
{
    float sum;
    assert_ok(sum_over_range(queue, ferry_range(longest_count()), 0.1F, &sum));
    assert_tenths(sum, longest_count());
}

TEST(so_does_one_over_rows_of_any_length)
{
    static const ferry_index widths[] = {1, 60, 1200};
    for (int k = 0; k < COUNT_OF(widths); k++) {
        float sum;
        ferry_shape rows = ferry_range(long_count() / widths[k], widths[k]);
        assert_ok(sum_over_rows(queue, rows, 0.1F, &sum));
        assert_tenths(sum, long_count());
    }
}

TEST(so_does_one_over_teams_or_within_one)
{
    ferry_index teams = long_count() / (is_simulated() ? 100 : 4);
    float sum, *of_team = new_output(float, 1);
    assert_ok(sum_over_teams(queue, ferry_teams(teams, 1), 0.1F, &sum));
    assert_tenths(sum, teams);
    assert_ok(sum_in_one_team(queue, ferry_teams(1, 1), 0.1F, long_count(), twin(of_team)));
    fetch(of_team);
    assert_tenths(*of_team, long_count());
}

TEST(so_does_each_element_of_an_array)
{
    ferry_index count = device->device_class == FERRY_CPU ? long_count() : longest_count();
    float bins[3];
    assert_ok(sum_into_bins(queue, ferry_range(count), 0.1F, bins, COUNT_OF(bins)));
    assert_tenths(bins[0], count / 4 * 3);
    assert_tenths(bins[1], 0);
    assert_tenths(bins[2], count / 4);
}

TEST(a_nan_that_the_body_keeps_is_the_result)
{
    ferry_index n = range_length(), places[] = {0, 64, n / 2, n - 1};
    for (int k = 0; k < COUNT_OF(places); k++) {
        describe_case("a NaN at %ld", places[k]);
        double *x = random_whole_doubles(n, -8, 8), *extremes = new_output(double, 2);
        double lowest, number;
        float highest;
        x[7] = 9;
        x[places[k]] = NAN;
        assert_ok(keep_nan(queue, ferry_range(n), twin(x), &lowest, &highest, &number));
        assert_true(isnan(lowest) && isnan(highest) && number == 9);
        assert_ok(keep_nan_in_a_team(queue, ferry_teams(1, 70), n, twin(x), twin(extremes)));
        fetch(extremes);
        assert_true(isnan(extremes[0]) && isnan(extremes[1]));
    }
}
