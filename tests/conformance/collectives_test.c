/* Reductions, scans and broadcasts within a team. */
#include "harness/suite.h"
#include "kernels/collectives.h"

#include <math.h>

typedef struct {
    ferry_index teams, n, lo, hi;
    ferry_shape shape;
} rows;

/* Calls `check` with loops that are longer than the team, that have one term, and that have none.
 */
static void with_rows(void (*check)(rows), int team_size)
{
    ferry_index n = row_length(team_size), few = tiny_run ? 1 : 3;
    const ferry_index cases[][3] = {{team_count(), 2, n - 1}, {few, 5, 6}, {few, 5, 5}};
    for (int k = 0; k < COUNT_OF(cases); k++) {
        ferry_index teams = cases[k][0], lo = cases[k][1], hi = cases[k][2];
        describe_case("from %ld to %ld", lo, hi);
        check((rows){teams, n, lo, hi, ferry_teams(teams, team_size)});
        assert_twins_agree();
        release_arrays();
    }
}

static void add_to_summary(summary *total, int64_t value, ferry_index j)
{
    if (value % 7 != 0) {
        total->sum += (double)value;
        total->product *= j % 200 == 5 ? -2 : 1;
        total->lowest = fminf(total->lowest, (float)value);
        if (-value > total->highest)
            total->highest = (int32_t)-value;
    }
    if (value == 1)
        total->all = 0, total->any = 1;
    total->bit_and &= ~((uint64_t)value << 28);
    total->bit_or |= (uint64_t)value << 28;
    total->bit_xor ^= (uint64_t)value << 28;
}

static void check_summaries(rows all)
{
    int64_t *x = random_int64s(all.teams * all.n, 2, 9999);
    summary *totals = random_array(summary, all.teams);
    for (ferry_index team = 0; team < all.teams; team++) {
        /* In turn the starting values decide, one term does, and all terms do. */
        bool start_wins = team % 3 == 2;
        if (team % 3 == 1)
            x[team * all.n + random_below(&seed, all.n)] = 1;
        totals[team].sum = (double)random_between(1, 99);
        totals[team].product = 3;
        totals[team].lowest = start_wins ? -5 : 1e6F;
        totals[team].highest = start_wins ? 5 : -1000000;
        totals[team].all = !start_wins;
        totals[team].any = start_wins;
    }
    assert_ok(summarise_rows(queue, all.shape, all.n, all.lo, all.hi, twin(x), twin(totals)));
    for (ferry_index team = 0; team < all.teams; team++)
        for (ferry_index j = all.lo; j < all.hi; j++)
            add_to_summary(&totals[team], x[team * all.n + j], j);
}

static void check_reducers(int team_size)
{
    with_rows(check_summaries, team_size);
}

TEST(every_reducer_counts_its_starting_value_once)
{
    at_team_sizes(check_reducers);
}

static void check_reuse_in_rows(rows all)
{
    int64_t *row = random_int64s(all.teams * all.n, 0, 999);
    histogram *counts = new_output(histogram, all.teams);
    assert_ok(reduce_and_reuse(queue, all.shape, all.n, all.lo, all.hi, twin(row), twin(counts)));
    for (ferry_index team = 0; team < all.teams; team++, row += all.n) {
        int64_t sum = row[all.n / 2];
        for (ferry_index j = all.lo; j < all.hi; j++)
            sum += row[j] += j;
        for (ferry_index j = all.lo; j < all.hi; j++)
            sum += row[all.n - 1 - j] += j;
        counts[team] = (histogram){{[3] = 1000}};
        for (ferry_index j = all.lo; j < all.hi; j++)
            counts[team].bins[row[j] % BINS]++;
        for (ferry_index j = 0; j < all.n; j++)
            row[j] = sum + counts[team].bins[j % BINS];
    }
}

static void check_reuse(int team_size)
{
    with_rows(check_reuse_in_rows, team_size);
}

TEST(reductions_follow_each_other_and_take_large_structs)
{
    at_team_sizes(check_reuse);
}

static void check_number_rows(rows all)
{
    double *row = random_whole_doubles(all.teams * all.n, -999, 999);
    double *totals = random_whole_doubles(2 * all.teams, -9999, -1);
    int32_t *before = new_output(int32_t, all.teams * all.n);
    assert_ok(scan_numbers(queue, all.shape, all.n, all.lo, all.hi, twin(row), twin(before),
                           twin(totals)));
    for (ferry_index team = 0; team < all.teams; team++, row += all.n, totals += 2) {
        for (ferry_index j = all.lo; j < all.hi; j++) {
            totals[0] += row[j];
            if (j % 4 != 3)
                row[j] = totals[0];
        }
        for (ferry_index j = all.lo; j < all.hi; j++) {
            before[team * all.n + j] = (int32_t)totals[1];
            totals[1] = fmax(totals[1], row[all.n - 1 - j]);
        }
    }
}

static void check_number_scans(int team_size)
{
    with_rows(check_number_rows, team_size);
}

TEST(scans_give_prefixes_and_the_total)
{
    at_team_sizes(check_number_scans);
    at_extreme_team_sizes(check_number_scans);
}

static void check_map_rows(rows all)
{
    ferry_index count = all.teams * all.n;
    affine *maps = random_array(affine, count), *totals = random_array(affine, all.teams);
    affine *inclusive = new_output(affine, count), *exclusive = new_output(affine, count);
    /* An even factor would soon wipe out all that came before it. */
    for (ferry_index i = 0; i < count; i++)
        maps[i].factor |= 1;
    assert_ok(scan_maps(queue, all.shape, all.n, all.lo, all.hi, twin(maps), twin(inclusive),
                        twin(exclusive), twin(totals)));
    for (ferry_index team = 0; team < all.teams; team++) {
        ferry_index first = team * all.n + all.lo, end = team * all.n + all.hi;
        for (ferry_index i = first; i < end; i++)
            inclusive[i] = totals[team] = compose(totals[team], maps[i]);
        for (ferry_index i = first; i < end; i++) {
            exclusive[i] = totals[team];
            totals[team] = compose(totals[team], maps[i]);
        }
    }
}

static void check_map_scans(int team_size)
{
    with_rows(check_map_rows, team_size);
}

TEST(scans_keep_the_order_of_their_terms)
{
    at_team_sizes(check_map_scans);
}

static void check_broadcasts(int team_size)
{
    ferry_index teams = team_count(), n = row_length(team_size);
    int64_t *counters = random_int64s(teams, 0, INT64_C(1) << 40);
    int64_t *out = new_output(int64_t, teams * n);
    assert_ok(broadcast_values(queue, ferry_teams(teams, team_size), n, twin(counters), twin(out)));
    for (ferry_index team = 0; team < teams; team++) {
        int64_t drawn = 111 * counters[team] + 12;
        counters[team] += 3;
        int64_t found = team % 2 == 0 ? 3 * counters[team] + 5 * team : -13;
        for (ferry_index j = 0; j < n; j++)
            out[team * n + j] = j + drawn + found + 7 * (counters[team] % 100);
    }
    assert_twins_agree();
}

TEST(a_broadcast_runs_once_and_reaches_every_lane)
{
    at_team_sizes(check_broadcasts);
}

static void check_ranks(int size)
{
    const ferry_index teams = team_count(), length = (size + 31) / 32 << BIN_BITS;
    int32_t *bins = random_int32s(teams * size, -20, 20);
    uint32_t *counts = (uint32_t *)random_int32s(teams * length, 0, 99),
             *ranks = new_output(uint32_t, teams * size);
    const ferry_shape shape =
        ferry_with_scratch(ferry_teams(teams, size), (size_t)length * sizeof *counts);
    assert_ok(rank_twice(queue, shape, twin(bins), twin(counts), twin(ranks)));
    for (int round = 0; round < 2; round++) {
        for (ferry_index k = 0; k < teams * size; k++) {
            uint32_t *row = counts + k / size * length + (k % size / 32 << BIN_BITS);
            const uint32_t rank =
                row[(round ? ranks[k] / 2 : (uint32_t)bins[k]) % (1 << BIN_BITS)]++;
            ranks[k] = round ? ranks[k] << 16 | rank : rank;
        }
    }
    assert_twins_agree();
}

TEST(lanes_take_ranks_in_their_order)
{
    at_team_sizes(check_ranks);
}
