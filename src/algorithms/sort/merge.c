/* The host's side of the merge sort in <ferry/detail/merge_kernels.h>. */
#include "algorithms/indices.h"
#include "algorithms/position_kernels.h"
#include "algorithms/sort/method.h"

enum {
    LEAVES = 256,
    GPU_LEAF = 7, /* odd, so that lanes start in different banks of scratch */
    CPU_LEAF = 16,
    SCRATCH_BYTES = 128 << 10,
    TEAMS_A_UNIT = 32 /* they share the tiles, so that a pass which is not needed ends at once */
};

static size_t plan_tiles(const sort_job *job, ferry_merging_ *plan)
{
    const ferry_device *device = ferry_queue_device(job->queue);
    plan->leaf = device->device_class == FERRY_GPU ? GPU_LEAF : CPU_LEAF;
    const size_t of_key =
        job->key_bytes + 2 * sizeof(uint16_t) + (job->value_bytes ? sizeof(uint64_t) : 0);
    const size_t of_leaf = (size_t)plan->leaf * of_key + 3 * sizeof(uint16_t),
                 padding = 5 * FERRY_SCRATCH_ALIGNMENT_;
    const size_t room = (size_t)lesser((ferry_index)device->max_scratch_bytes, SCRATCH_BYTES);
    const int leaves = (int)lesser((ferry_index)((room - padding) / of_leaf), LEAVES);
    plan->tile = leaves * plan->leaf;
    plan->tiles = divide_up(job->count, plan->tile);
    plan->teams = lesser(plan->tiles, (ferry_index)device->compute_units * TEAMS_A_UNIT);
    return (size_t)leaves * of_leaf + padding;
}

static ferry_status find_heads(const sort_job *job, const ferry_merge_pass_ *pass)
{
    const ferry_index segments = pass->offsets ? job->segments.count_ : 1;
    if (pass->offsets)
        FERRY_TRY(ferry_find_longest_segment(job->queue, ferry_range(segments + 1), pass->offsets,
                                             pass->job.offset_bytes, segments, job->count,
                                             &pass->state->longest));
    return ferry_find_tile_heads(job->queue, ferry_range(pass->job.tiles + 1), pass->job,
                                 pass->offsets, segments, pass->state, pass->heads);
}

ferry_status ferry_merge_sort(const sort_job *job, carving *memory)
{
    ferry_merge_pass_ pass = {
        .job = {job->order, job->count, .pass = FERRY_SORTING_TILES_,
                .offset_bytes = (int32_t)ferry_type_bytes(job->segments.type_),
                .value_bytes = job->value_bytes},
        .state = job->state,
        .offsets = job->segments.array_,
        .in = job->in.keys,
        .values = job->in.values,
        .out = job->out.keys,
        .spare = job->spare.keys,
        .values_out = job->out.values,
        .spare_values = job->spare.values};
    const size_t scratch_bytes = plan_tiles(job, &pass.job);
    const ferry_index tiles = pass.job.tiles;
    pass.heads = ferry_carve(memory, tiles + 1, sizeof *pass.heads);
    pass.cuts = ferry_carve(memory, tiles, sizeof *pass.cuts);
    if (!memory->start)
        return FERRY_OK;

    ferry_queue *queue = job->queue;
    const ferry_shape teams = ferry_with_label(
        ferry_with_scratch(ferry_teams(pass.job.teams, FERRY_AUTO), scratch_bytes), job->name);
    FERRY_TRY(find_heads(job, &pass));
    FERRY_TRY(job->comparison->launch(queue, teams, false, &pass));
    for (pass.job.pass = 0; INT64_C(1) << pass.job.pass < tiles; pass.job.pass++) {
        FERRY_TRY(job->comparison->launch(queue, ferry_range(tiles), true, &pass));
        /* Only numbers have bits, and their order is strict. */
        if (!job->end_bit)
            FERRY_TRY(ferry_find_crossed_cuts(queue, ferry_range(2 * tiles), pass.job,
                                              &pass.state->longest, pass.heads, pass.cuts,
                                              &pass.state->cuts_cross));
        FERRY_TRY(job->comparison->launch(queue, teams, false, &pass));
    }
    return FERRY_OK;
}
