/* Groups of lanes, at widths that fit a warp, that do not divide one, and that exceed one. */
#include "harness/suite.h"
#include "kernels/groups.h"

typedef struct {
    ferry_index teams, items, elements;
    int64_t *first_items, *offsets;
    int width;
    ferry_shape shape;
} workload;

/* Bounds of `count` runs, of which a few are empty and a few are `longest`. */
static int64_t *uneven_runs(ferry_index count, ferry_index longest)
{
    int64_t *bounds = new_input(int64_t, count + 1);
    bounds[0] = 0;
    for (ferry_index k = 0; k < count; k++) {
        ferry_index length = k % 7 == 0 ? longest : random_between(1, longest / 4 + 1);
        bounds[k + 1] = bounds[k] + (k % 7 == 2 ? 0 : length);
    }
    return bounds;
}

static void at_widths(void (*check)(workload), int team_size)
{
    static const int widths[] = {1, 2, 5, 8, 32, 64};
    for (int k = 0; k < COUNT_OF(widths); k++) {
        describe_case("width %d", widths[k]);
        workload work = {.teams = tiny_run ? 1 : team_count(), .width = widths[k]};
        work.first_items = uneven_runs(work.teams, tiny_run ? 9 : team_size / work.width + 11);
        work.items = work.first_items[work.teams];
        work.offsets = uneven_runs(work.items, tiny_run ? 9 : 2 * work.width + 7);
        work.elements = work.offsets[work.items];
        work.shape = ferry_teams(work.teams, team_size);
        check(work);
        assert_twins_agree();
        release_arrays();
    }
}

static int64_t result_of_item(ferry_index item, int64_t *x, ferry_index lo, ferry_index hi)
{
    int64_t sum = item;
    if (item % 3 == 0) {
        ferry_index top = -1;
        for (ferry_index k = lo; k < hi; k++) {
            if (x[k] % 5 == 0)
                continue;
            sum += x[k];
            if (top < 0 || x[k] > x[top])
                top = k;
        }
        sum += 1000 * top;
    }
    if (lo == hi)
        return item % 3 == 0 ? sum : -1;
    for (ferry_index round = 0; round < item % 3; round++) {
        for (ferry_index k = lo; k < hi; k++)
            x[k] += x[hi - 1];
        sum += x[hi - 1]++;
    }
    for (ferry_index k = lo; k < hi; k++)
        x[k] -= sum;
    return sum + x[hi - 1];
}

static void check_branches_on(workload work)
{
    int64_t *x = random_int64s(work.elements, -99, 99);
    int64_t *results = new_output(int64_t, work.items), *sums = new_output(int64_t, work.teams);
    assert_ok(branch_on_items(queue, work.shape, work.width, twin(work.first_items),
                              twin(work.offsets), twin(x), twin(results), twin(sums)));
    for (ferry_index team = 0; team < work.teams; team++) {
        sums[team] = 0;
        for (ferry_index item = work.first_items[team]; item < work.first_items[team + 1]; item++) {
            results[item] = result_of_item(item, x, work.offsets[item], work.offsets[item + 1]);
            sums[team] += results[item];
        }
    }
}

static void check_branches(int team_size)
{
    at_widths(check_branches_on, team_size);
}

TEST(groups_reduce_and_broadcast_along_their_own_paths)
{
    at_team_sizes(check_branches);
    at_extreme_team_sizes(check_branches);
}

static void check_scans_on(workload work)
{
    affine *maps = random_array(affine, work.elements), *totals = random_array(affine, work.items);
    for (ferry_index k = 0; k < work.elements; k++)
        maps[k].factor |= 1;
    affine *inclusive = new_output(affine, work.elements);
    uint32_t *exclusive = new_output(uint32_t, work.elements);
    assert_ok(scan_items(queue, work.shape, work.width, twin(work.first_items), twin(work.offsets),
                         twin(maps), twin(inclusive), twin(exclusive), twin(totals)));
    for (ferry_index item = 0; item < work.items; item++) {
        ferry_index lo = work.offsets[item], hi = work.offsets[item + 1];
        for (ferry_index k = lo; k < hi; k++)
            inclusive[k] = totals[item] = compose(totals[item], maps[k]);
        for (ferry_index k = lo; item % 4 != 1 && k < hi; k++) {
            if (k % 3 != 0)
                exclusive[k] = totals[item].shift;
            totals[item].shift += inclusive[lo + hi - 1 - k].shift;
        }
    }
}

static void check_scans(int team_size)
{
    at_widths(check_scans_on, team_size);
}

TEST(group_scans_keep_the_order_and_give_the_total)
{
    at_team_sizes(check_scans);
}

static void check_shuffles_on(workload work)
{
    ferry_index width = work.width;
    int64_t *x = random_array(int64_t, work.items * width);
    int64_t *out = new_output(int64_t, work.items * width * SHUFFLE_RESULTS);
    assert_ok(
        shuffle_lanes(queue, work.shape, work.width, twin(work.first_items), twin(x), twin(out)));
    for (ferry_index item = 0; item < work.items; item++, x += width) {
        for (ferry_index lane = 0; lane < width; lane++) {
            *out++ = x[width - 1 - lane];
            *out++ = x[(lane + item % 3 * item) % width];
            *out++ = (lane / 2 - 3 + 3 * width) % width;
        }
    }
}

static void check_shuffles(int team_size)
{
    at_widths(check_shuffles_on, team_size);
}

TEST(lanes_shuffle_their_private_variables)
{
    at_team_sizes(check_shuffles);
}
