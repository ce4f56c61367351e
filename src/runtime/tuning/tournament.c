#include "runtime/tuning/tournament.h"

#include "runtime/grid.h"

#include <string.h>

/* After each round, those that take this much longer than the best leave. In the first round each
 * has two turns, since its code is cold. */
static const double tolerated[] = {1.25, 1.1, 1.05, 1.05, 1};
enum { ROUNDS = sizeof tolerated / sizeof *tolerated, MOST_AFTER_FIRST_ROUND = 8 };
static const double winning_ratio = 0.99;

/* Lanes in all, along the last index and the one before; and iterations along the last three. */
typedef struct {
    int lanes, across, down;
    int depth[3];
} suggestion;

// clang-format off
static const suggestion for_one_index[] = {
    {256, 1, 1, {1}}, {256, 1, 1, {4}}, {128, 1, 1, {2}}, {256, 1, 1, {8}}, {128, 1, 1, {1}},
    {512, 1, 1, {1}}, {256, 1, 1, {2}}, {128, 1, 1, {4}}, {512, 1, 1, {4}}, {256, 1, 1, {16}},
    {64, 1, 1, {1}}, {32, 1, 1, {1}}, {1024, 1, 1, {1}}, {0}};
static const suggestion for_two_indices[] = {
    {256, 32, 8, {1, 1}}, {256, 128, 2, {1, 4}}, {256, 32, 8, {1, 4}}, {256, 256, 1, {1, 1}},
    {256, 128, 2, {1, 8}}, {256, 64, 4, {4, 1}}, {256, 32, 8, {1, 8}}, {256, 128, 2, {1, 2}},
    {256, 16, 16, {1, 1}}, {256, 8, 32, {1, 1}}, {256, 8, 32, {4, 1}}, {128, 128, 1, {1, 4}},
    {128, 32, 4, {1, 1}}, {256, 64, 4, {1, 1}}, {128, 128, 1, {1, 1}}, {512, 32, 16, {1, 1}},
    {256, 32, 8, {2, 4}}, {128, 128, 1, {2, 1}}, {128, 64, 2, {1, 16}}, {256, 16, 16, {2, 2}}, {0}};
static const suggestion for_more_indices[] = {
    {256, 32, 4, {1, 1, 1}}, {256, 32, 8, {1, 1, 4}}, {256, 128, 2, {1, 1, 1}},
    {256, 64, 4, {1, 1, 8}}, {256, 64, 2, {1, 4, 1}}, {256, 64, 4, {1, 1, 2}},
    {256, 128, 2, {1, 1, 4}}, {128, 32, 4, {1, 2, 2}}, {256, 32, 8, {1, 1, 1}},
    {128, 32, 4, {1, 1, 4}}, {256, 64, 4, {1, 1, 1}}, {512, 32, 4, {1, 1, 1}},
    {128, 32, 2, {1, 1, 1}}, {256, 64, 2, {1, 1, 1}}, {256, 16, 4, {1, 1, 1}},
    {128, 128, 1, {1, 2, 4}}, {128, 128, 1, {1, 1, 1}}, {128, 32, 4, {1, 1, 8}}, {0}};
/* Blocks for a CPU's caches. No row is longer than the first number. */
static const suggestion for_cpus[] = {
    {1, 1, 1, {64, 64, 4}}, {1, 1, 1, {1 << 20, 16, 16}}, {1, 1, 1, {16, 256, 1}},
    {1, 1, 1, {1024, 64, 1}}, {1, 1, 1, {32, 32, 32}}, {1, 1, 1, {1 << 20, 8, 64}},
    {1, 1, 1, {256, 16, 1}}, {0}};
// clang-format on

static const int register_budgets[] = {32, 48, 64, 128, 255};

static void enter(tournament *game, tile_shape tiles)
{
    for (int k = 0; k < game->count; k++) {
        if (memcmp(&game->entrants[k].tiles, &tiles, sizeof tiles) == 0)
            return;
    }
    game->entrants[game->count++] = (tile_entrant){.tiles = tiles};
}

static tile_shape tiles_of(const ferry_work_ *work)
{
    tile_shape tiles = ferry_single_tile;
    for (int d = 0; work->tiling.count && d < work->rank; d++) {
        tiles.lanes[d] = work->tiling.lanes[d];
        tiles.depth[d] = work->tiling.depth[d];
    }
    return tiles;
}

void ferry_start_tournament(tournament *game, const device_record *device,
                            const ferry_launch *launch, const tile_shape *stored)
{
    const ferry_work_ *work = &launch->work;
    const bool has_lanes = ferry_runs_tiles(device);
    *game = (tournament){.tries_registers = device->backend->compiler &&
                                            device->found.traits.device_class == FERRY_GPU};
    if (stored)
        enter(game, *stored);
    game->entrants[game->count++] = (tile_entrant){.tiles = tiles_of(work), .is_default = true};
    for (const suggestion *each = !has_lanes        ? for_cpus
                                  : work->rank == 1 ? for_one_index
                                  : work->rank == 2 ? for_two_indices
                                                    : for_more_indices;
         each->lanes; each++) {
        tile_shape tiles = ferry_fit_lanes(work, each->lanes, each->across, each->down);
        for (int d = work->rank - 1, k = 0; d >= 0 && k < 3; d--, k++) {
            const ferry_index room = ferry_divide_up(work->extent[d], tiles.lanes[d]);
            tiles.depth[d] = room < each->depth[k] ? (int)room : each->depth[k];
        }
        if (each->lanes <= device->found.traits.max_team_size)
            enter(game, tiles);
    }
}

tile_entrant *ferry_next_entrant(tournament *game)
{
    const int turns_each = game->round == 0 ? 2 : 1;
    while (game->turn < game->count * turns_each) {
        tile_entrant *next = &game->entrants[game->turn++ / turns_each];
        if (!next->is_out)
            return next;
    }
    return NULL;
}

/* The lower median, or infinity without enough times. */
static double score_of(const tile_entrant *entrant)
{
    for (int k = 0; !entrant->is_out && entrant->time_count > 1 && k < entrant->time_count; k++) {
        int below = 0, up_to = 0;
        for (int other = 0; other < entrant->time_count; other++) {
            below += entrant->times[other] < entrant->times[k];
            up_to += entrant->times[other] <= entrant->times[k];
        }
        if (below <= (entrant->time_count - 1) / 2 && (entrant->time_count - 1) / 2 < up_to)
            return entrant->times[k];
    }
    return INFINITY;
}

const tile_entrant *ferry_leader(const tournament *game)
{
    const tile_entrant *best = game->entrants;
    double to_beat = winning_ratio * score_of(best);
    for (const tile_entrant *each = best + 1; each < game->entrants + game->count; each++) {
        if (score_of(each) < to_beat)
            to_beat = score_of(best = each);
    }
    return best;
}

static void start_on_registers(tournament *game)
{
    const tile_entrant winner = *ferry_leader(game);
    *game = (tournament){.entrants = {{.tiles = winner.tiles, .is_default = winner.is_default}},
                         .count = 1,
                         .has_compared = true};
    for (size_t k = 0; k < sizeof register_budgets / sizeof *register_budgets; k++) {
        tile_shape tiles = winner.tiles;
        tiles.registers = register_budgets[k];
        enter(game, tiles);
    }
}

bool ferry_next_round(tournament *game)
{
    double scores[MAX_ENTRANTS], best = INFINITY;
    for (int k = 0; k < game->count; k++)
        best = fmin(best, scores[k] = score_of(&game->entrants[k]));
    int challengers = 0;
    for (int k = 1; k < game->count; k++) {
        int faster = 0;
        for (int other = 0; other < game->count; other++)
            faster += scores[other] < scores[k];
        game->entrants[k].is_out |=
            scores[k] > tolerated[game->round] * best || faster >= MOST_AFTER_FIRST_ROUND;
        challengers += !game->entrants[k].is_out;
    }
    game->turn = 0;
    game->has_compared = true;
    if (++game->round < ROUNDS && challengers > 0)
        return true;
    if (!game->tries_registers)
        return false;
    start_on_registers(game);
    return true;
}
