#include "dense/gemm_plan.h"

#include <ferry/tune.h>

/* Below this many multiply-adds a thread, waking it costs more than it saves. */
enum { MIN_THREAD_WORK = 1 << 17 };
/* The parts of a split product take no more than the queue keeps at hand. */
enum { MOST_PARTS_BYTES = 64 << 20 };
/* A team counts its steps in an int. */
enum { MOST_TEAM_DEPTH = 1 << 30 };

FERRY_TUNABLE(block_panels, 2, 4, 8, 16);
FERRY_TUNABLE(tiles, GEMM_LARGE_TILES, GEMM_MEDIUM_TILES, GEMM_SMALL_TILES);
FERRY_TUNABLE(stages, 2, 3, 4);

typedef struct {
    ferry_queue *queue;
    const ferry_device *device;
    ferry_type type;
    ferry_index m, n, k, element_bytes;
} gemm_request;

static int tuned(const gemm_request *r, const ferry_tunable *tunable, int untuned)
{
    return ferry_tuned(r->queue, r->type == FERRY_F32 ? "gemm f32" : "gemm f64", tunable,
                       r->m * r->n, untuned);
}

static bool has_room_for_parts(const gemm_request *r, ferry_index splits)
{
    return splits <= MOST_PARTS_BYTES / (r->m * r->n * r->element_bytes);
}

/* Blocks of equal width, and rows cut so that each thread gets as many teams. Each team packs its
 * own B, which few rows do not repay, so then k is cut instead. */
static gemm_plan plan_packing(const gemm_request *r)
{
    enum { FEW_ROWS = 16 * STRIP_ROWS };
    ferry_index panel = WIDEST_PANEL_BYTES / r->element_bytes, panels = divide_up(r->n, panel);
    /* Eight panels take over 512 KiB, which is all the scratch of some OpenCL drivers. */
    int usual = r->device->max_scratch_bytes >= 1 << 20 ? 8 : 4;
    ferry_index across = divide_up(panels, tuned(r, &block_panels, usual)), shares = 1;
    double work = (double)r->m * (double)r->n * (double)r->k;
    ferry_index threads = (ferry_index)fmin(r->device->compute_units, work / MIN_THREAD_WORK + 1);
    while (across * shares % threads != 0)
        shares++;
    bool splits = r->m < shares * FEW_ROWS && r->k >= shares * 2 * BLOCK_DEPTH &&
                  has_room_for_parts(r, shares);
    ferry_index columns = divide_up(panels, across) * panel;
    return (gemm_plan){.variant = GEMM_PACKED,
                       .rows = even_share(r->m, splits ? 1 : shares, STRIP_ROWS),
                       .columns = columns,
                       .depth = even_share(r->k, splits ? shares : 1, 4),
                       .lanes = 1,
                       .scratch_bytes =
                           (size_t)(BLOCK_DEPTH * (columns + STRIP_ROWS) * r->element_bytes)};
}

/* The last three were fitted to times on an H200. */
typedef struct {
    int rows, columns, depth, lanes, parts;
    bool is_whole;
    double picoseconds;   /* for a unit's multiply-add */
    double idle_steps;    /* of k, that a team's start and end are worth */
    double teams_to_fill; /* a unit with fewer takes as long */
} tile_kind;

static const tile_kind tile_kinds[][GEMM_SMALL_TILES + 1] = {
    {[GEMM_LARGE_TILES] = {LARGE_TILES_f32, 4.9, 32, 1},
     [GEMM_MEDIUM_TILES] = {MEDIUM_TILES_f32, 5.7, 32, 2.5},
     [GEMM_SMALL_TILES] = {SMALL_TILES_f32, 8.9, 24, 2.5}},
    {[GEMM_LARGE_TILES] = {LARGE_TILES_f64, 4.6, 64, 1},
     [GEMM_MEDIUM_TILES] = {MEDIUM_TILES_f64, 5.1, 32, 2},
     [GEMM_SMALL_TILES] = {SMALL_TILES_f64, 8.0, 32, 2}}};

static const tile_kind *kind_of(const gemm_request *r, gemm_variant variant)
{
    return &tile_kinds[r->type == FERRY_F64][variant];
}

static size_t stage_bytes(const gemm_request *r, const tile_kind *tile)
{
    return (size_t)(r->element_bytes *
                    STAGE_ELEMENTS(r->element_bytes, tile->rows, tile->columns, tile->depth));
}

static bool can_use(const gemm_request *r, const tile_kind *tile)
{
    return 2 * stage_bytes(r, tile) <= r->device->max_scratch_bytes &&
           tile->lanes <= r->device->max_team_size &&
           (!tile->is_whole || (r->m >= tile->rows && r->n >= tile->columns));
}

typedef struct {
    ferry_index team_depth;
    double picoseconds;
} estimate;

/* The busiest unit decides. The parts of a split product take another launch to add. */
static estimate estimate_time(const gemm_request *r, const tile_kind *tile, ferry_index tile_count,
                              ferry_index splits)
{
    const double launch_picoseconds = 2.5e6, byte_picoseconds = 0.5;
    ferry_index depth = lesser(even_share(r->k, splits, tile->depth), MOST_TEAM_DEPTH);
    splits = divide_up(r->k, depth);
    /* A unit has four schedulers, which warps must load evenly. */
    ferry_index together = divide_up(4 * 32, tile->lanes);
    double teams =
        (double)(divide_up(tile_count * splits, r->device->compute_units * together) * together);
    double time = fmax(teams, tile->teams_to_fill) * tile->rows * tile->columns *
                  ((double)depth + tile->idle_steps) * tile->picoseconds;
    if (splits > 1)
        time += launch_picoseconds +
                (double)(splits * r->m * r->n * r->element_bytes) * byte_picoseconds;
    return (estimate){depth, time};
}

/* Tries the splits that come nearest to a whole number of teams for each unit. */
static estimate best_split(const gemm_request *r, const tile_kind *tile)
{
    enum { MOST_TEAMS_PER_UNIT = 8 };
    ferry_index count = divide_up(r->m, tile->rows) * divide_up(r->n, tile->columns);
    estimate best = estimate_time(r, tile, count, 1);
    for (ferry_index per_unit = 1; per_unit <= MOST_TEAMS_PER_UNIT; per_unit++) {
        ferry_index splits = per_unit * r->device->compute_units / count;
        if (splits < 2 || !has_room_for_parts(r, splits))
            continue;
        estimate other = estimate_time(r, tile, count, splits);
        best = other.picoseconds < best.picoseconds ? other : best;
    }
    return best;
}

static gemm_variant quickest_tiles(const gemm_request *r)
{
    gemm_variant best = GEMM_SMALL_TILES;
    double least = INFINITY;
    for (gemm_variant variant = GEMM_LARGE_TILES; variant <= GEMM_SMALL_TILES; variant++) {
        const tile_kind *tile = kind_of(r, variant);
        double time = can_use(r, tile) ? best_split(r, tile).picoseconds : INFINITY;
        if (time < least) {
            least = time;
            best = variant;
        }
    }
    return best;
}

static gemm_plan plan_tiles(const gemm_request *r, gemm_variant variant, int most_stages)
{
    const tile_kind *tile = kind_of(r, variant);
    size_t bytes = stage_bytes(r, tile);
    int count = (int)lesser(most_stages, (ferry_index)(r->device->max_scratch_bytes / bytes));
    return (gemm_plan){.variant = variant,
                       .rows = tile->rows,
                       .columns = tile->columns,
                       .depth = best_split(r, tile).team_depth,
                       .lanes = tile->lanes,
                       .stages = count,
                       .scratch_bytes = (size_t)count * bytes};
}

static gemm_plan plan_stages(const gemm_request *r)
{
    gemm_variant usual = quickest_tiles(r), variant = (gemm_variant)tuned(r, &tiles, (int)usual);
    /* A device with little scratch has no asynchronous copies, and needs it for more teams. */
    int usual_stages = r->device->max_scratch_bytes > 64 << 10 ? 3 : 2;
    return plan_tiles(r, can_use(r, kind_of(r, variant)) ? variant : usual,
                      tuned(r, &stages, usual_stages));
}

static gemm_request request_for(ferry_queue *queue, ferry_type type, ferry_index m, ferry_index n,
                                ferry_index k)
{
    return (gemm_request){queue, ferry_queue_device(queue),          type, m, n,
                          k,     (ferry_index)ferry_type_bytes(type)};
}

bool ferry_plan_gemm_tiles(ferry_queue *queue, ferry_type type, ferry_index m, ferry_index n,
                           ferry_index k, gemm_plan *plan)
{
    const gemm_request request = request_for(queue, type, m, n, k);
    if (!can_use(&request, kind_of(&request, plan->variant)))
        return false;
    *plan = plan_tiles(&request, plan->variant, plan->stages);
    return true;
}

gemm_plan ferry_plan_gemm(ferry_queue *queue, ferry_type type, ferry_index m, ferry_index n,
                          ferry_index k)
{
    const gemm_request request = request_for(queue, type, m, n, k);
    const ferry_device *device = request.device;
    if (device->device_class == FERRY_CPU) {
        gemm_plan plan = plan_packing(&request);
        if (plan.scratch_bytes <= device->max_scratch_bytes)
            return plan;
    }
    return plan_stages(&request);
}
