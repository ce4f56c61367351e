/* The host's side of every selection. */
#include "algorithms/indices.h"
#include "algorithms/position_kernels.h"
#include "algorithms/select/kernels.h"
#include "algorithms/select/selection.h"
#include "runtime/allocations.h"
#include "runtime/queue.h"

#include <inttypes.h>

enum {
    GPU_SCRATCH_BYTES = 74 << 10, /* three teams fill a multiprocessor of an H100 */
    FIXED_SCRATCH_BYTES = 256,    /* beside the arrays with an element for each lane or item */
    SMALLEST_CACHE_BYTES = 16 << 10,
    MOST_TILES_READ_TWICE = 4096,
    CPU_TEAMS_A_UNIT = 8,
    CPU_TILE = 8192
};

static int run_for(const ferry_device *device, ferry_index count, size_t lanes, size_t row_bytes)
{
    const size_t room = (size_t)lesser((ferry_index)device->max_scratch_bytes, GPU_SCRATCH_BYTES);
    const ferry_index fitting =
        (ferry_index)((room - FIXED_SCRATCH_BYTES - lanes * sizeof(int32_t)) / row_bytes);
    const ferry_index rows_a_unit = count / (ferry_index)lanes / device->compute_units;
    const ferry_index wanted = rows_a_unit < 32    ? 5
                               : rows_a_unit < 512 ? 15
                                                   : FERRY_LONGEST_SELECTING_RUN_;
    /* With an odd run, the lanes start in different banks of scratch. */
    return (int)lesser((fitting - 1) | 1, wanted);
}

/* These give the bytes of scratch. */
static size_t plan_for_gpu(const ferry_device *device, ferry_selection_ *call,
                           ferry_selecting_ *job)
{
    const size_t lanes = FERRY_SELECTING_LANES_(call->element_bytes);
    const size_t row_bytes = lanes * (call->element_bytes + sizeof(uint16_t));
    call->run = run_for(device, call->count, lanes, row_bytes);
    const ferry_index tile = call->run * (ferry_index)lanes;
    job->tiles = greater(divide_up(call->count, tile), 1);
    const bool reads_twice = call->kind != FERRY_PARTITION && job->tiles <= MOST_TILES_READ_TWICE &&
                             call->count * (ferry_index)call->element_bytes <=
                                 greater((ferry_index)device->cache_bytes, SMALLEST_CACHE_BYTES);
    job->step = reads_twice ? FERRY_ONLY_POSTING_ : FERRY_LOOKING_BACK_;
    job->lead = reads_twice ? call->count : device->compute_units * tile;
    return FIXED_SCRATCH_BYTES + lanes * sizeof(int32_t) + (size_t)call->run * row_bytes;
}

static size_t plan_for_cpu(const ferry_device *device, ferry_selection_ *call,
                           ferry_selecting_ *job)
{
    call->run = CPU_TILE;
    job->share = greater(
        divide_up(call->count, (ferry_index)device->compute_units * CPU_TEAMS_A_UNIT), CPU_TILE);
    job->tiles = greater(divide_up(call->count, job->share), 1);
    job->step = FERRY_ONLY_POSTING_;
    return CPU_TILE * sizeof(uint16_t);
}

static void plan_tiles(const ferry_device *device, ferry_selection_ *call, ferry_selecting_ *job)
{
    call->is_staged = device->device_class == FERRY_GPU;
    const size_t scratch_bytes = (call->is_staged ? plan_for_gpu : plan_for_cpu)(device, call, job);
    call->shape = ferry_with_label(
        ferry_with_scratch(ferry_teams(job->tiles, FERRY_AUTO), scratch_bytes), call->name);
}

/* A first launch of two writes nothing. It posts its tiles' picks, or counts them for a partition.
 */
static void carve_launches(ferry_queue *queue, ferry_selection_ *call, ferry_index room,
                           int32_t *places, carving *memory)
{
    ferry_selecting_ job = {.count = call->count,
                            .room = call->count,
                            .is_inverted = call->kind == FERRY_REMOVE,
                            .place_bytes = position_bytes(call->count)};
    plan_tiles(ferry_queue_device(queue), call, &job);
    const bool is_partition = call->kind == FERRY_PARTITION;
    ferry_selection_launch_ *last = call->launches;
    *last = (ferry_selection_launch_){
        job, .lookback = ferry_carve(memory, FERRY_FIRST_POST_ + job.tiles, sizeof(uint64_t))};
    call->launch_count = is_partition || job.step == FERRY_ONLY_POSTING_ ? 2 : 1;
    if (call->launch_count == 2)
        *++last = call->launches[0];
    if (job.step == FERRY_ONLY_POSTING_)
        last->job.step = FERRY_READING_POSTS_;
    else if (is_partition)
        last->lookback = ferry_carve(memory, FERRY_FIRST_POST_ + job.tiles, sizeof(uint64_t));
    last->job.keeps_rest = is_partition;
    last->job.room = room;
    last->out = call->out;
    last->places = places;
    call->total = ferry_carve(memory, 1, sizeof *call->total);
    const location count = ferry_locate(call->selected);
    if (call->selected && ferry_is_on_device(queue->device, &count))
        call->total = call->selected;
}

static ferry_status clear_lookbacks(ferry_queue *queue, const ferry_selection_ *call)
{
    if (call->launches[0].job.step != FERRY_LOOKING_BACK_)
        return FERRY_OK;
    uint64_t *first = call->launches[0].lookback;
    const uint64_t *end = call->launches[call->launch_count - 1].lookback + FERRY_FIRST_POST_ +
                          call->launches[0].job.tiles;
    return ferry_fill(queue, first, end - first, &(uint64_t){0}, sizeof *first);
}

ferry_status ferry_check_total(const char *call, const ferry_index *total)
{
    location where;
    if (total && ferry_locate_span("count", total, sizeof *total, &where) != FERRY_OK)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: %s", call, ferry_error());
    return FERRY_OK;
}

static ferry_status check_call(const ferry_queue *queue, const ferry_selection_ *call,
                               array_argument flags, ferry_index *room)
{
    FERRY_TRY(ferry_check_count(queue, call->name, "the count", call->count));
    if ((unsigned)call->kind > FERRY_PARTITION)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: %d is not a ferry_select_kind", call->name,
                          (int)call->kind);
    array_argument arrays[] = {
        {"in", call->in, call->count, call->element_bytes,
         .is_optional = flags.start && !call->out},
        {"out", call->out, call->count, call->element_bytes, .is_output = true, .is_optional = true,
         .may_be_short = call->kind != FERRY_PARTITION, .may_be = &arrays[0]},
        flags};
    FERRY_TRY(ferry_check_arrays(queue, call->name, arrays, 3));
    *room = call->out ? arrays[1].count : call->count;
    return ferry_check_total(call->name, call->selected);
}

/* Teams would overwrite what others have yet to read, so a selection in place reads a copy. */
static void *carve_copy(const ferry_selection_ *call, carving *memory)
{
    return call->out && call->in == call->out
               ? ferry_carve(memory, call->count, call->element_bytes)
               : NULL;
}

static ferry_status read_from_copy(ferry_queue *queue, void *copy, const void **in, size_t bytes)
{
    if (!copy)
        return FERRY_OK;
    FERRY_TRY(ferry_copy(queue, copy, *in, bytes));
    *in = copy;
    return FERRY_OK;
}

static ferry_status begin(ferry_queue *queue, ferry_selection_ *call, ferry_index room)
{
    carving memory = {0};
    carve_copy(call, &memory);
    carve_launches(queue, call, room, NULL, &memory);
    FERRY_TRY(ferry_borrow_carving(queue, call->name, &memory));
    void *copy = carve_copy(call, &memory);
    carve_launches(queue, call, room, NULL, &memory);
    ferry_status status =
        read_from_copy(queue, copy, &call->in, (size_t)call->count * call->element_bytes);
    if (status == FERRY_OK)
        status = clear_lookbacks(queue, call);
    return status ? ferry_end_selection_(queue, call, status) : FERRY_OK;
}

ferry_status ferry_begin_selection_(ferry_queue *queue, ferry_selection_ *call)
{
    ferry_index room = 0;
    FERRY_TRY(check_call(queue, call, (array_argument){0}, &room));
    return begin(queue, call, room);
}

ferry_status ferry_end_selection_(ferry_queue *queue, const ferry_selection_ *call,
                                  ferry_status status)
{
    if (status == FERRY_OK && call->selected && call->selected != call->total)
        status = ferry_copy_result(queue, call->selected, call->total, sizeof *call->total);
    ferry_return_buffer(queue);
    return status;
}

static ferry_status select_words(ferry_queue *queue, const ferry_selection_ *call,
                                 const uint8_t *flags, int picked_by)
{
    ferry_status status = FERRY_OK;
    if (call->element_bytes == sizeof(uint32_t))
        FERRY_LAUNCH_SELECTION_(status, queue, *call, ferry_select_u32, uint32_t, WORD_PARAMETERS);
    else
        FERRY_LAUNCH_SELECTION_(status, queue, *call, ferry_select_u64, uint64_t, WORD_PARAMETERS);
    return status;
}

/* Lists the picks, and then moves them. */
static ferry_status select_any_size(ferry_queue *queue, ferry_selection_ call, const uint8_t *flags,
                                    ferry_index room)
{
    const int place_bytes = position_bytes(call.count);
    ferry_selection_ listing = {.name = call.name,
                                .kind = call.kind,
                                .count = call.count,
                                .selected = call.selected,
                                .element_bytes = sizeof(uint32_t)};
    carving memory = {0};
    int32_t *places = NULL;
    void *copy = NULL;
    for (int is_real = 0; is_real < 2; is_real++) {
        if (is_real)
            FERRY_TRY(ferry_borrow_carving(queue, call.name, &memory));
        copy = carve_copy(&call, &memory);
        places = ferry_carve(&memory, room, (size_t)place_bytes);
        carve_launches(queue, &listing, room, places, &memory);
    }
    ferry_status status =
        read_from_copy(queue, copy, &call.in, (size_t)call.count * call.element_bytes);
    if (status == FERRY_OK)
        status = clear_lookbacks(queue, &listing);
    if (status == FERRY_OK)
        status = select_words(queue, &listing, flags, BY_FLAGS);
    if (status == FERRY_OK && call.out)
        status = move_elements(queue, room, call.element_bytes, places, place_bytes,
                               call.kind == FERRY_PARTITION ? NULL : listing.total, NULL, call.in,
                               call.out);
    return ferry_end_selection_(queue, &listing, status);
}

ferry_status ferry_select(ferry_queue *queue, ferry_select_kind kind, ferry_index count,
                          const void *flags, const void *in, void *out, size_t element_bytes,
                          ferry_index *selected)
{
    ferry_selection_ call = {__func__, kind, count, in, out, NULL, .element_bytes = element_bytes};
    call.selected = selected;
    if (element_bytes < 1 || element_bytes > INT16_MAX)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: an element has 1 to %d bytes, not %zu",
                          __func__, INT16_MAX, element_bytes);
    ferry_index room = 0;
    FERRY_TRY(check_call(queue, &call,
                         (array_argument){"flags", flags, count, 1, .is_output = false}, &room));
    if ((element_bytes != 4 && element_bytes != 8) ||
        ((uintptr_t)in | (uintptr_t)out) % element_bytes)
        return select_any_size(queue, call, flags, room);
    FERRY_TRY(begin(queue, &call, room));
    return ferry_end_selection_(queue, &call, select_words(queue, &call, flags, BY_FLAGS));
}

void ferry_carve_run_search(ferry_queue *queue, run_search *search, carving *memory)
{
    search->selection = (ferry_selection_){"(runs)",
                                           FERRY_KEEP,
                                           search->count,
                                           search->keys,
                                           search->unique,
                                           search->runs,
                                           .element_bytes = ferry_type_bytes(search->type)};
    carve_launches(queue, &search->selection, search->room, search->offsets, memory);
    search->selection.launches[search->selection.launch_count - 1].job.has_end =
        search->offsets != NULL;
}

ferry_status ferry_find_runs(ferry_queue *queue, const run_search *search)
{
    FERRY_TRY(clear_lookbacks(queue, &search->selection));
    return select_words(queue, &search->selection, NULL,
                        search->type >= FERRY_F32 ? BY_FLOAT_RUNS : BY_INTEGER_RUNS);
}

ferry_status ferry_unique(ferry_queue *queue, ferry_type type, ferry_index count, const void *in,
                          void *out, int64_t *lengths, ferry_index *runs)
{
    FERRY_TRY(ferry_check_count(queue, __func__, "the count", count));
    FERRY_TRY(ferry_check_number_type(__func__, type));
    const size_t bytes = ferry_type_bytes(type);
    array_argument arrays[] = {{"in", in, count, bytes, .is_output = false},
                               {"out", out, count, bytes, true, .is_optional = true,
                                .may_be_short = true, .may_be = &arrays[0]},
                               {"lengths", lengths, count, sizeof *lengths, true,
                                .is_optional = true, .may_be_short = true}};
    FERRY_TRY(ferry_check_arrays(queue, __func__, arrays, 3));
    FERRY_TRY(ferry_check_total(__func__, runs));
    run_search search = {type,
                         count,
                         lesser(out ? arrays[1].count : count, lengths ? arrays[2].count : count),
                         in,
                         .unique = out,
                         .runs = runs};
    carving memory = {0};
    for (int is_real = 0; is_real < 2; is_real++) {
        if (is_real)
            FERRY_TRY(ferry_borrow_carving(queue, __func__, &memory));
        search.keys = in == out ? ferry_carve(&memory, count, bytes) : in;
        search.offsets =
            lengths ? ferry_carve(&memory, search.room + 1, (size_t)position_bytes(count)) : NULL;
        ferry_carve_run_search(queue, &search, &memory);
    }
    ferry_status status =
        in == out ? ferry_copy(queue, (void *)search.keys, in, (size_t)count * bytes) : FERRY_OK;
    if (status == FERRY_OK)
        status = ferry_find_runs(queue, &search);
    if (status == FERRY_OK && lengths)
        status = ferry_measure_segments(queue, ferry_range(search.room), search.offsets,
                                        position_bytes(count), search.selection.total, search.room,
                                        lengths);
    return ferry_end_selection_(queue, &search.selection, status);
}
