/* An iteration's accesses keep their order, whichever of its pointers are equal. */
#include "harness/suite.h"
#include "kernels/aliasing.h"

static double *tens(ferry_index count)
{
    return random_whole_doubles(count, 10, 10);
}

static void assert_pairs_are(double *pairs, ferry_index n, double first, double second)
{
    for (ferry_index i = 0; i < 2 * n; i++)
        pairs[i] = i % 2 ? second : first;
    assert_twins_agree();
}

TEST(two_outputs_may_be_one_array)
{
    ferry_index n = range_length();
    double *pairs = tens(2 * n), count;
    assert_ok(update_pairs(queue, ferry_range(n), twin(pairs), twin(pairs)));
    assert_pairs_are(pairs, n, 22, 52);

    pairs = tens(2 * n);
    assert_ok(update_and_count_pairs(queue, ferry_range(n), twin(pairs), twin(pairs), &count));
    assert_pairs_are(pairs, n, 22, 52);
    assert_true(count == (double)n);
}

TEST(an_index_known_only_at_run_time_may_equal_another)
{
    ferry_index n = range_length();
    double *pairs = tens(2 * n);
    assert_ok(update_along_axis(queue, ferry_range(n), 0, twin(pairs)));
    assert_pairs_are(pairs, n, 22, 52);

    pairs = tens(2 * n);
    assert_ok(copy_along_axis(queue, ferry_range(n), 0, twin(pairs)));
    assert_pairs_are(pairs, n, 11, 16);
}

TEST(each_iteration_has_its_own_local_array)
{
    ferry_index n = range_length();
    double *x = random_whole_doubles(n, -999, 999);
    double *doubled = new_output(double, n), *tripled = new_output(double, n);
    assert_ok(pick_multiple(queue, ferry_range(n), 1, twin(x), twin(doubled)));
    assert_ok(pick_multiple_in_a_team(queue, ferry_teams(1, 32), 2, n, twin(x), twin(tripled)));
    for (ferry_index i = 0; i < n; i++) {
        doubled[i] = 2 * x[i];
        tripled[i] = 3 * x[i];
    }
    assert_twins_agree();
}

static void add_again(const double *x, double *y, ferry_index n)
{
    for (ferry_index i = 0; i < n; i++) {
        y[i] = x[i] + 1;
        y[i] += x[i];
    }
}

/* The same kernel runs both ways in turn, since each has its own machine code. */
TEST(an_input_may_be_an_output)
{
    ferry_index n = range_length();
    double *x = random_whole_doubles(n, -999, 999), *y = new_output(double, n);
    for (int turn = 0; turn < 4; turn++) {
        double *to = turn % 2 ? x : y;
        assert_ok(read_after_store(queue, ferry_range(n), twin(x), twin(to)));
        add_again(x, to, n);
        assert_twins_agree();
    }
}

TEST(an_input_may_lie_in_a_view)
{
    ferry_index n = range_length();
    double *x = random_whole_doubles(n, -999, 999);
    line same;
    assert_ok(ferry_view_wrap(&same, twin(x), n));
    assert_ok(read_after_store_to_view(queue, ferry_range(n), twin(x), same));
    add_again(x, x, n);
    assert_twins_agree();
}

TEST(a_view_that_leaves_its_allocation_is_refused)
{
    double *x = new_bare(double, 100), *input = random_whole_doubles(9, 0, 9);
    line tail;
    assert_ok(ferry_view_wrap(&tail, x + 90, 11));
    assert_refused(read_after_store_to_view(queue, ferry_range(9), twin(input), tail),
                   FERRY_ERROR_ARGUMENT, "y spans 11 elements, but its allocation ends after 10");
    assert_ok(ferry_view_wrap(&tail, x + 90, 10));
    assert_ok(finished(read_after_store_to_view(queue, ferry_range(9), twin(input), tail)));
}

TEST(an_input_shows_what_an_earlier_team_loop_stored)
{
    ferry_index n = row_length(64);
    double *x = random_whole_doubles(n, -999, 999), *reversed = new_output(double, n);
    assert_ok(read_after_barrier(queue, ferry_teams(1, 64), n, twin(x), twin(x), twin(reversed)));
    for (ferry_index i = 0; i < n; i++)
        reversed[n - 1 - i] = x[i] += 1;
    assert_twins_agree();
}

TEST(a_choice_between_an_input_and_an_output_sees_the_last_store)
{
    ferry_index n = range_length();
    double *x = random_whole_doubles(2 * n, -9, 9), *y = random_whole_doubles(2 * n, 10, 19);
    double *z = random_whole_doubles(n, 20, 29);
    assert_ok(choose_input_or_output(queue, ferry_range(n), 0, twin(x), twin(y), twin(z)));
    for (ferry_index i = 0; i < n; i++) {
        y[2 * i] = z[i] + 1;
        z[i] = x[2 * i] > 0 ? y[2 * i] : x[2 * i + 1];
    }
    assert_twins_agree();
}

/* The halves of x pass a compiler's test for overlap, which says nothing about equal keys. */
TEST(equal_keys_all_count_beside_two_parts_of_one_array)
{
    enum { BINS = 3 };
    ferry_index n = range_length();
    int32_t *keys = new_input(int32_t, n);
    double *x = random_whole_doubles(2 * n, -999, 999);
    int64_t counts[BINS], expected[BINS] = {0};
    for (ferry_index i = 0; i < n; i++)
        expected[keys[i] = (int32_t)(i / 5 % BINS)]++;
    assert_ok(count_and_double(queue, ferry_range(n), n, twin(keys), twin(x), counts, BINS));
    for (ferry_index i = 0; i < n; i++)
        x[n + i] = 2 * x[i];
    assert_twins_agree();
    for (int bin = 0; bin < BINS; bin++)
        assert_true(counts[bin] == expected[bin]);
}
