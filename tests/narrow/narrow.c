/* A kernel that converts an index to `int` means the same on each side of the limits of the narrow
 * passes, and where the conversion wraps. */
#include "kernels.h"

#include "support/cases.h"

static ferry_queue *queue;

enum { PLANES = 2, ROWS = 3, COLUMNS = 37 };

/* The limits for ranks 3, 2 and 1, and where 32 bits wrap. */
static const ferry_index edges[] = {0, 1280, 26000, 700000000, INT64_C(1) << 31, INT64_C(1) << 32};

typedef struct {
    ferry_index i, j, k; /* the first of each index */
    int n;
    ferry_index m;
} launch;

static uint64_t plain_total(launch at, int rank, int dropped_bits)
{
    const ferry_index first_i = rank > 2 ? at.i : 0, first_j = rank > 1 ? at.j : 0;
    uint64_t total = 0;
    for (ferry_index i = first_i; i < first_i + (rank > 2 ? PLANES : 1); i++)
        for (ferry_index j = first_j; j < first_j + (rank > 1 ? ROWS : 1); j++)
            for (ferry_index k = at.k; k < at.k + COLUMNS; k++) {
                const ferry_index position = k + at.n * (rank > 1 ? j + 5 * i : 1);
                total += fingerprint(i, j, k, at.n, at.m, (int)position) >> dropped_bits;
            }
    return total;
}

static void check_launch(launch at)
{
    const ferry_shape line = ferry_bounds(at.k, at.k + COLUMNS);
    const ferry_shape plane = ferry_bounds(at.j, at.j + ROWS, at.k, at.k + COLUMNS);
    const ferry_shape box =
        ferry_bounds(at.i, at.i + PLANES, at.j, at.j + ROWS, at.k, at.k + COLUMNS);
    uint64_t totals[3] = {0};
    double sum;
    assert_ok(over_line(queue, line, at.n, at.m, &totals[0]));
    assert_ok(over_plane(queue, plane, at.n, at.m, &totals[1]));
    assert_ok(over_box(queue, box, at.n, at.m, &totals[2]));
    assert_ok(sum_over_plane(queue, plane, at.n, at.m, &sum));
    assert_ok(ferry_wait(queue));
    for (int rank = 1; rank <= 3; rank++)
        assert_int_equal(totals[rank - 1], plain_total(at, rank, 0));
    assert_int_equal((uint64_t)sum, plain_total(at, 2, 32));
}

TEST(each_index_and_argument_crosses_each_edge)
{
    static const int steps[] = {-COLUMNS - 1, -COLUMNS, -COLUMNS + 1, -ROWS, -2, -1, 0, 1};
    for (size_t e = 0; e < sizeof edges / sizeof *edges; e++)
        for (int sign = -1; sign <= 1; sign += 2)
            for (size_t s = 0; s < sizeof steps / sizeof *steps; s++) {
                const ferry_index value = sign * edges[e] + steps[s];
                check_launch((launch){value, 1, 2, 50, 7});
                check_launch((launch){1, value, 2, 50, 7});
                check_launch((launch){1, 2, value, 50, 7});
                check_launch((launch){1, 2, 3, (int)value, 7});
                check_launch((launch){1, 2, 3, 50, value});
            }
}

TEST(all_are_large_at_once)
{
    check_launch((launch){1270, 1270, 1200, 1280, 7});
    check_launch((launch){1, 25000, 25000, 26000, 7});
    check_launch((launch){1, 90000, 0, 26000, 7});
}

#ifndef __clang__
static int code_for(int n)
{
    int found = -1;
    assert_ok(tell_code(queue, ferry_range(1, 1), n, &found));
    assert_ok(ferry_wait(queue));
    return found;
}

TEST(narrow_code_runs_up_to_its_limit)
{
    if (code_for(1) == HAS_NO_NARROW_CODE) {
        skip_because("this takes gcc, optimising for AVX2 or a processor other than x86");
        return;
    }
    assert_int_equal(code_for(26000), RAN_NARROW_CODE);
    assert_int_equal(code_for(-26000), RAN_NARROW_CODE);
    assert_int_equal(code_for(26001), RAN_GENERAL_CODE);
}
#endif

int main(void)
{
    return run_cases_on_devices((char *[]){(char[]){"serial"}, (char[]){"openmp"}, NULL}, &queue);
}
