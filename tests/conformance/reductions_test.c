/* Reductions over a whole launch. */
#include "harness/suite.h"
#include "kernels/reductions.h"

#define TEMPLATE "../reductions_typed_test.h"
#include "harness/each_number_type.h"

static void check_structs(ferry_index n)
{
    /* Many terms tie for the peak, and all lie below the zero of a forgotten identity. */
    int64_t *x = random_int64s(n, -200, -1);
    peak *top = new_output(peak, 1), top_on_host = {7, 7};
    histogram *counts = new_output(histogram, 1), counts_on_host = {{7}};
    assert_ok(reduce_structs(queue, ferry_range(n), twin(x), twin(top), &counts_on_host));
    assert_ok(reduce_structs(queue, ferry_range(n), twin(x), &top_on_host, twin(counts)));

    *top = (peak){INT64_MIN, -1};
    *counts = (histogram){{0}};
    for (ferry_index i = 0; i < n; i++) {
        if (x[i] > top->value)
            *top = (peak){x[i], i};
        counts->bins[-x[i] % BINS]++;
    }
    assert_memory_equal(&top_on_host, top, sizeof *top);
    assert_memory_equal(&counts_on_host, counts, sizeof *counts);
    assert_twins_agree();
}

TEST(custom_structs_reach_host_and_device_together)
{
    check_structs(range_length());
    check_structs(0);
}

static void check_box(ferry_index rows, ferry_index columns, ferry_index depth)
{
    int8_t *lowest = new_output(int8_t, 2);
    uint16_t *highest = new_output(uint16_t, 2);
    double *sum = new_output(double, 1);
    assert_ok(reduce_box(queue, ferry_bounds(2, 2 + rows, 5, 5 + columns, -4, depth - 4),
                         twin(lowest + 1), twin(sum), twin(highest + 1)));

    lowest[1] = INT8_MAX, highest[1] = 0, *sum = 0;
    for (ferry_index i = 2; i < 2 + rows; i++) {
        for (ferry_index j = 5; j < 5 + columns; j++) {
            for (ferry_index k = -4; k < depth - 4; k++) {
                if ((i + j + k) % 3 == 0)
                    continue;
                *sum += (double)(i * 10000 + j * 100 + k);
                if (40000 + i * j > highest[1])
                    highest[1] = (uint16_t)(40000 + i * j);
                if (i + j < lowest[1])
                    lowest[1] = (int8_t)(i + j);
            }
        }
    }
    assert_twins_agree();
}

TEST(several_indices_and_narrow_types)
{
    check_box(5, 7, range_length() / 35);
    check_box(3, 2, 1);
    check_box(5, 0, 7);
}

TEST(a_result_on_the_device_feeds_the_next_launch)
{
    ferry_index n = range_length();
    double *x = random_whole_doubles(n, 1, 99), *total = new_bare(double, 1), sum = 0;
    assert_ok(sum_real_rows(queue, ferry_teams(1, 3), n, twin(x), total));
    assert_ok(subtract_total(queue, ferry_range(n), total, twin(x)));
    for (ferry_index i = 0; i < n; i++)
        sum += x[i];
    for (ferry_index i = 0; i < n; i++)
        x[i] -= sum;
    assert_twins_agree();
}

static void check_rows(ferry_index rows, ferry_index n, int team_size)
{
    describe_case("%ld rows of %ld", rows, n);
    int64_t *x = random_int64s(rows * n, -999, 999), sum_on_host = 7, sum = 0;
    int32_t *counted = new_output(int32_t, 1);
    peak *heaviest = new_output(peak, 1);
    assert_ok(reduce_rows(queue, ferry_teams(rows, team_size), n, twin(x), &sum_on_host,
                          twin(counted), twin(heaviest)));

    *counted = 0;
    *heaviest = (peak){INT64_MIN, -1};
    for (ferry_index row = 0; row < rows; row++) {
        if (row % 5 == 1)
            continue;
        int64_t weight = 0;
        for (ferry_index j = 0; j < n; j++) {
            sum += x[row * n + j];
            weight += j * x[row * n + j];
        }
        ++*counted;
        if (weight > heaviest->value)
            *heaviest = (peak){weight, row};
    }
    assert_int_equal(sum_on_host, sum);
    assert_twins_agree();
}

static void check_teams(int team_size)
{
    check_rows(team_count(), row_length(team_size), team_size);
    check_rows(0, 5, team_size);
    /* More teams than a device runs at once, so that one set of lanes serves several. */
    if (!tiny_run)
        check_rows(is_simulated() ? 3 * team_count() : range_length() / 20, 2, team_size);
}

TEST(each_team_counts_once)
{
    at_team_sizes(check_teams);
    at_extreme_team_sizes(check_teams);
}

TEST(rounding_is_the_same_every_time)
{
    ferry_index n = range_length(), rows = team_count(), columns = n / rows;
    double *x = new_input(double, n);
    long double exact = 0, exact_rows = 0;
    for (ferry_index i = 0; i < n; i++) {
        x[i] = ldexp(random_real(&seed), (int)random_between(-9, 9));
        exact += x[i];
        exact_rows += i < rows * columns ? x[i] : 0;
    }
    double first[2], again[2], unused[3];
    for (int run = 0; run < (tiny_run ? 2 : 10); run++) {
        double *sums = run == 0 ? first : again;
        assert_ok(reduce_arithmetic_f64(queue, ferry_range(n), twin(x), twin(x), sums, unused,
                                        unused + 1, unused + 2));
        assert_ok(sum_real_rows(queue, ferry_teams(rows, 3), columns, twin(x), sums + 1));
        if (run > 0)
            assert_memory_equal(again, first, sizeof first);
    }
    assert_true(fabsl(first[0] - exact) < 1e-11 * exact);
    assert_true(fabsl(first[1] - exact_rows) < 1e-11 * exact_rows);
}
