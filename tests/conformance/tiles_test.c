/* A team's matrix tile. */
#include "harness/suite.h"
#include "kernels/tiles.h"

typedef ferry_status tile_kernel(ferry_queue *queue, ferry_shape shape, ferry_index rounds,
                                 int depth, const int32_t *a, const int32_t *b, int32_t *c);

static ferry_shape teams_of(ferry_index teams, int lanes)
{
    return ferry_with_scratch(ferry_teams(teams, lanes), TILE_SCRATCH_BYTES);
}

static void check_tile(tile_kernel *kernel, ferry_index rows, ferry_index columns, int lanes,
                       int depth)
{
    describe_case("%ld by %ld on %d lanes, %d deep", rows, columns, lanes, depth);
    ferry_index teams = tiny_run ? 1 : 3, rounds = 2;
    int32_t *a = random_int32s(teams * rounds * rows * TILE_DEPTH, -99, 99);
    int32_t *b = random_int32s(teams * rounds * TILE_DEPTH * columns, -99, 99);
    int32_t *c = new_output(int32_t, teams * rows * columns);
    assert_ok(kernel(queue, teams_of(teams, lanes), rounds, depth, twin(a), twin(b), twin(c)));
    for (ferry_index at = 0; at < teams * rows * columns; at++) {
        ferry_index team = at / columns / rows, i = at / columns % rows, j = at % columns;
        int32_t sum = (int32_t)(i - 2 * j);
        for (ferry_index pair = team * rounds; pair < (team + 1) * rounds; pair++) {
            for (ferry_index k = 0; k < depth; k++)
                sum += a[(pair * rows + i) * TILE_DEPTH + k] *
                       b[(pair * TILE_DEPTH + k) * columns + j];
        }
        if (i + j != 3)
            c[at] = sum;
    }
    assert_twins_agree();
}

TEST(tiles_add_up_products_on_any_number_of_warps)
{
#define CHECK_TILE(name, T, rows, columns, lanes, ...) \
    check_tile(name, rows, columns, lanes, TILE_DEPTH);
    EACH_TILE_KERNEL(CHECK_TILE)
}

TEST(the_depth_need_not_suit_the_tensor_cores)
{
    check_tile(wide_tile, 16, 64, 64, TILE_DEPTH - 2);
}

TEST(a_team_of_another_size_fails)
{
    int32_t *c = new_bare(int32_t, 16 * 16);
    assert_refused(finished(warp_tile(queue, teams_of(1, 16), 0, 0, NULL, NULL, c)),
                   FERRY_ERROR_KERNEL, "a team of 32 lanes, but the launch gave 16");
}
