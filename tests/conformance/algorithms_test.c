/* Teams that wait for each other through fences and atomics: a scan with decoupled look-back. */
#include "harness/suite.h"
#include "kernels/algorithms.h"

static void check_scan(int team_size)
{
    ferry_index n = range_length(), tile_length = row_length(team_size);
    ferry_index tiles = (n + tile_length - 1) / tile_length;
    int64_t *x = random_int64s(n, -(INT64_C(1) << 40), INT64_C(1) << 40),
            *out = new_output(int64_t, n);
    int32_t *ticket = random_int32s(1, 0, 0),
            *flags = random_int32s(tiles, TILE_PENDING, TILE_PENDING);
    assert_ok(scan_in_one_pass(queue, ferry_teams(tiles, team_size), n, tile_length, twin(x),
                               twin(out), twin(ticket), twin(flags), new_bare(int64_t, 2 * tiles)));
    for (ferry_index i = 0; i < n; i++)
        out[i] = x[i] + (i > 0 ? out[i - 1] : 0);
    for (ferry_index tile = 0; tile < tiles; tile++)
        flags[tile] = TILE_COMPLETE;
    *ticket = (int32_t)tiles;
    assert_twins_agree();
}

TEST(single_pass_scan)
{
    if (under_oclgrind())
        skip_because("Oclgrind does not take a fence as ordering two teams");
    at_team_sizes(check_scan);
}
