/* The host's side of every reduction and scan of segments. */
#include "algorithms/indices.h"
#include "algorithms/position_kernels.h"
#include "algorithms/segments/sums.h"
#include "algorithms/segments/sweep.h"
#include "algorithms/select/selection.h"
#include "runtime/queue.h"

enum {
    GPU_SCRATCH_BYTES = 36 << 10,
    GPU_TEAMS_A_UNIT = 24, /* several rounds of them, so that the last leaves little idle */
    CPU_TEAMS_A_UNIT = 8,
    SHORTEST_CPU_TILE = 4096
};

/* Keys leave the number of segments open. It then has no say in the tiles, which decide the
 * rounding. */
static void plan_tiles(const ferry_device *device, segment_sweep *sweep)
{
    const ferry_index path = sweep->count + sweep->segments;
    const ferry_index known = sweep->is_by_keys ? sweep->count : path;
    ferry_sweeping_ *job = &sweep->launch.job;
    if (device->device_class == FERRY_GPU) {
        const size_t lanes = FERRY_LANES_FOR_BYTES_(sweep->of->element_bytes),
                     row = lanes * sweep->of->element_bytes;
        const size_t fixed = lanes * sizeof(uint32_t) +
                             (lanes + FERRY_STAGING_GROUPS_) * sweep->of->part_bytes +
                             2 * FERRY_SCRATCH_ALIGNMENT_;
        const size_t room =
            (size_t)lesser((ferry_index)device->max_scratch_bytes, GPU_SCRATCH_BYTES);
        /* With an odd run, the lanes start in different banks of scratch. */
        sweep->launch.run =
            (int)lesser((ferry_index)((room - fixed) / row - 1) | 1, FERRY_LONGEST_SEGMENT_RUN_);
        sweep->scratch_bytes = fixed + (size_t)sweep->launch.run * row;
        sweep->tile = (ferry_index)lanes * sweep->launch.run - FERRY_SEGMENT_MARGIN_;
    } else {
        sweep->tile =
            greater(divide_up(known, (ferry_index)device->compute_units * CPU_TEAMS_A_UNIT),
                    SHORTEST_CPU_TILE);
    }
    job->tiles = greater(divide_up(path, sweep->tile), 1);
    job->tiles_each =
        divide_up(known / sweep->tile + 1, (ferry_index)device->compute_units * GPU_TEAMS_A_UNIT);
    job->teams = divide_up(job->tiles, job->tiles_each);
}

void ferry_carve_sweep(const ferry_queue *queue, segment_sweep *sweep, carving *memory)
{
    plan_tiles(ferry_queue_device(queue), sweep);
    sweep->launch.cuts = ferry_carve(memory, sweep->launch.job.tiles + 1, sizeof(ferry_cut_));
    sweep->launch.carries = ferry_carve(memory, sweep->launch.job.teams, sweep->of->part_bytes);
}

ferry_status ferry_run_sweep(ferry_queue *queue, const segment_sweep *sweep)
{
    const ferry_sweep_ *last = &sweep->launch;
    FERRY_TRY(ferry_cut_merge_path(queue, ferry_range(last->job.tiles + 1), last->offsets,
                                   last->job.offset_bytes, sweep->segments, sweep->count,
                                   sweep->tile, sweep->longest, sweep->found,
                                   (ferry_cut_ *)last->cuts));
    const ferry_segment_kernel_ kernel =
        sweep->scratch_bytes ? FERRY_STAGED_SWEEP_ : FERRY_DIRECT_SWEEP_;
    const ferry_shape teams = ferry_with_label(
        ferry_with_scratch(ferry_teams(last->job.teams, FERRY_AUTO), sweep->scratch_bytes),
        sweep->name);
    const bool scans = last->job.step != FERRY_REDUCING_;
    ferry_sweep_ first = *last;
    first.job.step = scans ? FERRY_FINDING_CARRIES_ : FERRY_REDUCING_;
    FERRY_TRY(sweep->of->launch(queue, teams, kernel, &first));
    if (scans || last->job.teams > 1)
        FERRY_TRY(sweep->of->launch(queue, ferry_teams(1, FERRY_AUTO), FERRY_CARRYING_, &first));
    return scans ? sweep->of->launch(queue, teams, kernel, last) : FERRY_OK;
}

ferry_status ferry_check_segments(const ferry_queue *queue, const char *call,
                                  ferry_segments segments, ferry_index count, array_argument *array)
{
    FERRY_TRY(ferry_check_count(queue, call, "the count", count));
    FERRY_TRY(ferry_check_count(queue, call, "the number of segments", segments.count_));
    *array = (array_argument){"the keys", segments.array_, count, ferry_type_bytes(segments.type_),
                              .is_output = false};
    if (segments.has_keys_) {
        FERRY_TRY(ferry_check_total(call, segments.found_));
        return ferry_check_number_type(call, segments.type_);
    }
    if (!segments.has_offsets_)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s: the segments are not from ferry_by_offsets or ferry_by_keys", call);
    if (segments.type_ != FERRY_I32 && segments.type_ != FERRY_I64)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "%s: the offsets' type is not FERRY_I32 or FERRY_I64", call);
    array->name = "the offset array";
    array->count = segments.count_ + 1;
    return FERRY_OK;
}

/* Gives the number of segments, or for keys the most that the outputs hold. */
static ferry_status check_call(const ferry_queue *queue, const segment_sweep *sweep,
                               ferry_segments segments, ferry_index *most)
{
    const bool scans = sweep->launch.job.step != FERRY_REDUCING_, is_by_keys = segments.has_keys_;
    const size_t bytes = sweep->of->element_bytes;
    array_argument arrays[4] = {
        {"in", sweep->launch.in, sweep->count, bytes, .is_output = false},
        {"out", sweep->launch.out, scans || is_by_keys ? sweep->count : segments.count_, bytes,
         true, .may_be_short = is_by_keys && !scans, .may_be = scans ? &arrays[0] : NULL},
        {"the unique keys", segments.unique_, sweep->count, ferry_type_bytes(segments.type_), true,
         .is_optional = true, .may_be_short = true}};
    FERRY_TRY(ferry_check_segments(queue, sweep->name, segments, sweep->count, &arrays[3]));
    FERRY_TRY(ferry_check_arrays(queue, sweep->name, arrays, 4));
    *most = !is_by_keys
                ? segments.count_
                : lesser(arrays[1].count, segments.unique_ ? arrays[2].count : sweep->count);
    return FERRY_OK;
}

static ferry_status sweep_by_offsets(ferry_queue *queue, segment_sweep sweep,
                                     ferry_segments segments)
{
    const int bytes = sweep.launch.job.offset_bytes = (int)ferry_type_bytes(segments.type_);
    sweep.launch.offsets = segments.array_;
    carving memory = {0};
    for (int is_real = 0; is_real < 2; is_real++) {
        if (is_real)
            FERRY_TRY(ferry_borrow_carving(queue, sweep.name, &memory));
        sweep.longest = ferry_carve(&memory, 1, sizeof *sweep.longest);
        ferry_carve_sweep(queue, &sweep, &memory);
    }
    ferry_status status =
        ferry_find_longest_segment(queue, ferry_range(sweep.segments + 1), segments.array_, bytes,
                                   sweep.segments, sweep.count, (ferry_index *)sweep.longest);
    if (status == FERRY_OK)
        status = ferry_run_sweep(queue, &sweep);
    ferry_return_buffer(queue);
    return status;
}

static ferry_status sweep_by_keys(ferry_queue *queue, segment_sweep sweep, ferry_segments segments)
{
    const int bytes = sweep.launch.job.offset_bytes = position_bytes(sweep.count);
    run_search search = {segments.type_,
                         sweep.count,
                         sweep.segments,
                         segments.array_,
                         .unique = segments.unique_,
                         .runs = segments.found_};
    carving memory = {0};
    for (int is_real = 0; is_real < 2; is_real++) {
        if (is_real)
            FERRY_TRY(ferry_borrow_carving(queue, sweep.name, &memory));
        sweep.launch.offsets = search.offsets =
            ferry_carve(&memory, search.room + 1, (size_t)bytes);
        ferry_carve_run_search(queue, &search, &memory);
        ferry_carve_sweep(queue, &sweep, &memory);
    }
    sweep.found = search.selection.total;
    ferry_status status = ferry_find_runs(queue, &search);
    if (status == FERRY_OK)
        status = ferry_run_sweep(queue, &sweep);
    return ferry_end_selection_(queue, &search.selection, status);
}

ferry_status ferry_sweep_segments_(ferry_queue *queue, const char *name,
                                   const ferry_segment_operator_ *of, const ferry_scan_kind *kind,
                                   ferry_segments segments, ferry_index count, const void *in,
                                   void *out)
{
    if (kind && (unsigned)*kind > FERRY_EXCLUSIVE)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: %d is not a ferry_scan_kind", name,
                          (int)*kind);
    segment_sweep sweep = {name, of, count, .launch = {.in = in, .out = out}};
    sweep.launch.job.step = !kind                      ? FERRY_REDUCING_
                            : *kind == FERRY_INCLUSIVE ? FERRY_SCANNING_THROUGH_
                                                       : FERRY_SCANNING_UP_TO_;
    sweep.is_by_keys = segments.has_keys_;
    FERRY_TRY(check_call(queue, &sweep, segments, &sweep.segments));
    return (segments.has_keys_ ? sweep_by_keys : sweep_by_offsets)(queue, sweep, segments);
}

const ferry_segment_operator_ *ferry_sums_of(ferry_type type)
{
    if (type >= FERRY_F32)
        return type == FERRY_F32 ? ferry_sums_of_f32 : ferry_sums_of_f64;
    return ferry_type_bytes(type) == 4 ? ferry_sums_of_u32 : ferry_sums_of_u64;
}

ferry_status ferry_segments_reduce(ferry_queue *queue, ferry_type type, ferry_segments segments,
                                   ferry_index count, const void *in, void *out)
{
    FERRY_TRY(ferry_check_number_type(__func__, type));
    return ferry_sweep_segments_(queue, __func__, ferry_sums_of(type), NULL, segments, count, in,
                                 out);
}

ferry_status ferry_segments_scan(ferry_queue *queue, ferry_type type, ferry_scan_kind kind,
                                 ferry_segments segments, ferry_index count, const void *in,
                                 void *out)
{
    FERRY_TRY(ferry_check_number_type(__func__, type));
    return ferry_sweep_segments_(queue, __func__, ferry_sums_of(type), &kind, segments, count, in,
                                 out);
}
