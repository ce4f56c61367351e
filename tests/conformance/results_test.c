/* Reductions to a location, and to arrays whose length is known at the launch. */
#include "harness/suite.h"
#include "kernels/results.h"

static void check_extremes(ferry_index n, double *x, int32_t *k)
{
    located_real lowest;
    located_int highest;
    int64_t sum, first_low = FERRY_NOWHERE, first_high = FERRY_NOWHERE;
    assert_ok(find_extremes(queue, ferry_range(n), twin(x), twin(k), &lowest, &highest, &sum));
    for (ferry_index i = 0; i < n; i++) {
        if (!isnan(x[i]) && (first_low == FERRY_NOWHERE || x[i] < x[first_low]))
            first_low = i;
        if (first_high == FERRY_NOWHERE || k[i] > k[first_high])
            first_high = i;
        sum -= k[i];
    }
    assert_int_equal(lowest.index, first_low);
    assert_int_equal(highest.index, first_high);
    assert_true(lowest.value == (first_low == FERRY_NOWHERE ? INFINITY : x[first_low]));
    assert_int_equal(highest.value, n ? k[first_high] : INT32_MIN);
    assert_int_equal(sum, 0);
}

TEST(ties_go_to_the_lowest_index)
{
    ferry_index n = range_length();
    check_extremes(n, random_whole_doubles(n, 0, n / 9), random_int32s(n, (int32_t)-n / 9, 0));
    check_extremes(0, random_whole_doubles(1, 0, 9), random_int32s(1, 0, 9));
}

TEST(the_identitys_own_value_is_found_and_nan_is_not)
{
    ferry_index n = range_length();
    double *x = new_input(double, n);
    for (ferry_index i = 0; i < n; i++)
        x[i] = i < n / 2 || i % 3 ? NAN : INFINITY;
    check_extremes(n, x, random_int32s(n, INT32_MIN, INT32_MIN));
}

static void check_rows(int team_size)
{
    ferry_index rows = team_count(), n = row_length(team_size);
    int32_t *k = random_int32s(rows * n, 0, 20);
    int64_t *places = new_output(int64_t, rows);
    assert_ok(find_in_rows(queue, ferry_teams(rows, team_size), n, twin(k), twin(places)));
    for (ferry_index row = 0; row < rows; row++) {
        places[row] = 0;
        for (ferry_index j = 0; j < n; j++)
            places[row] = k[row * n + j] < k[row * n + places[row]] ? j : places[row];
    }
    assert_twins_agree();
}

TEST(teams_find_locations)
{
    at_team_sizes(check_rows);
}

/* The sums stay on the device, and the peaks go to the host. */
static void check_tables(ferry_index n, ferry_index bins, ferry_index classes)
{
    describe_case("%ld terms into %ld and %ld", (long)n, (long)bins, (long)classes);
    int32_t *k = random_int32s(n + 1, 0, 1 << 20);
    double *x = random_whole_doubles(n + 1, -99, 99), *sums = new_output(double, bins + 1);
    peak *peaks = random_array(peak, classes + 1), beyond = peaks[classes];
    int64_t count;
    assert_ok(tabulate(queue, ferry_range(n), twin(k), twin(x), bins ? twin(sums) : NULL, bins,
                       &count, peaks, classes));
    assert_int_equal(count, n);
    assert_memory_equal(&peaks[classes], &beyond, sizeof beyond);
    for (ferry_index c = 0; c < classes; c++) {
        peak expected = no_peak();
        for (ferry_index i = c; i < n; i += classes)
            expected = k[i] > expected.value ? peak_at(k[i], i) : expected;
        assert_memory_equal(&peaks[c], &expected, sizeof expected);
    }
    for (ferry_index bin = 0; bin < bins; bin++)
        sums[bin] = 0;
    for (ferry_index i = 0; bins && i < n; i++)
        sums[k[i] % bins] += x[i];
    assert_twins_agree();
}

TEST(arrays_of_any_length_reduce_beside_a_number)
{
    check_tables(range_length(), 1, 1);
    check_tables(range_length(), 0, 3);
    check_tables(0, 7, 2);
    check_tables(range_length(), tiny_run ? 5 : 301, 2);
    if (!tiny_run)
        check_tables(range_length(), 9001, 1);
}

TEST(a_wrong_array_is_refused)
{
    int32_t *k = random_int32s(9, 0, 9);
    double *x = random_whole_doubles(9, 0, 9), *sums = new_bare(double, 4);
    int64_t count;
    peak top;
    assert_refused(tabulate(queue, ferry_range(9), twin(k), twin(x), sums, 5, &count, &top, 1),
                   FERRY_ERROR_ARGUMENT, "40 bytes");
    assert_refused(tabulate(queue, ferry_range(9), twin(k), twin(x), sums, -2, &count, &top, 1),
                   FERRY_ERROR_ARGUMENT, "sums_length is -2");
}

static void check_tables_of_rows(ferry_index rows, ferry_index n, int team_size, ferry_index bins,
                                 float weight)
{
    int32_t *k = random_int32s(rows * n + 1, 0, 999), *tops = new_output(int32_t, 3);
    float *sums = new_input(float, bins);
    int64_t counted, *counts = random_int64s(bins, 0, 0);
    assert_ok(tabulate_rows(queue, ferry_teams(rows, team_size), n, twin(k), weight, sums, bins,
                            &counted, twin(tops), 3));
    assert_int_equal(counted, rows);
    tops[0] = tops[1] = tops[2] = INT32_MIN;
    for (ferry_index row = 0; row < rows; row++) {
        int32_t total = 0;
        for (ferry_index j = 0; j < n; j++) {
            counts[k[row * n + j] % bins]++;
            total += k[row * n + j];
        }
        tops[row % 3] = total > tops[row % 3] ? total : tops[row % 3];
    }
    for (ferry_index bin = 0; bin < bins; bin++) {
        const double exact = (double)counts[bin] * weight;
        assert_true(fabs(sums[bin] - exact) <= (weight == 1 ? 0 : 1e-4 * exact));
    }
    assert_twins_agree();
}

static void check_tables_at(int team_size)
{
    check_tables_of_rows(team_count(), row_length(team_size), team_size, tiny_run ? 5 : 37, 1);
    check_tables_of_rows(0, 1, team_size, 2, 1);
}

TEST(teams_reduce_arrays)
{
    at_team_sizes(check_tables_at);
    /* One float would be off by a per cent after so many tenths. */
    if (!is_small_run() && !tiny_run && !is_simulated())
        check_tables_of_rows(2000, 1000, FERRY_AUTO, 1, 0.1F);
}
