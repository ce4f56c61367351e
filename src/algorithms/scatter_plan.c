#include "algorithms/scatter_plan.h"

#include "algorithms/position_kernels.h"
#include "algorithms/segments/sums.h"
#include "algorithms/segments/sweep.h"
#include "algorithms/select/selection.h"
#include "runtime/graphs/recording.h"
#include "runtime/queue.h"
#include "runtime/types.h"

#include <inttypes.h>

/* Up to this many terms a target, one lane adds them up. */
enum { LONGEST_SERIAL_SUM = 256 };

static ferry_status refuse_strays(ferry_queue *queue, const char *call, array_argument indices,
                                  ferry_index limit)
{
    ferry_index stray = INT64_MAX;
    FERRY_TRY(ferry_find_stray_index(queue, ferry_range(indices.count), indices.start,
                                     (int)indices.element_bytes, limit, &stray));
    if (stray == INT64_MAX)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "%s: index number %" PRId64
                      " is negative, or not below the limit of %" PRId64,
                      call, stray, limit);
}

static ferry_status find_targets(ferry_scatter_plan *plan, ferry_type type, const void *sorted)
{
    ferry_queue *queue = plan->queue;
    const int bytes = position_bytes(plan->count);
    FERRY_TRY(ferry_unique(queue, type, plan->count, sorted, NULL, NULL, &plan->sums));
    FERRY_TRY(ferry_allocate(queue, &plan->targets, plan->sums, (size_t)plan->target_bytes));
    FERRY_TRY(ferry_allocate(queue, &plan->offsets, plan->sums + 1, (size_t)bytes));
    run_search search = {type,   plan->count,   plan->sums,
                         sorted, plan->targets, .offsets = plan->offsets};
    carving memory = {0};
    ferry_carve_run_search(queue, &search, &memory);
    FERRY_TRY(ferry_borrow_carving(queue, "a scatter plan", &memory));
    ferry_carve_run_search(queue, &search, &memory);
    FERRY_TRY(ferry_end_selection_(queue, &search.selection, ferry_find_runs(queue, &search)));
    return ferry_find_longest_segment(queue, ferry_range(plan->sums + 1), plan->offsets, bytes,
                                      plan->sums, plan->count, &plan->longest);
}

static ferry_status sort_terms(ferry_scatter_plan *plan, const void *indices)
{
    const ferry_type type = plan->target_bytes == 4 ? FERRY_U32 : FERRY_U64;
    ferry_sort_options options = {.end_bit = 1, .value_bytes = (size_t)position_bytes(plan->count)};
    while (options.end_bit < 8 * plan->target_bytes && (plan->limit - 1) >> options.end_bit > 0)
        options.end_bit++;
    FERRY_TRY(ferry_allocate(plan->queue, &plan->sources, plan->count, options.value_bytes));
    options.sorted_values = plan->sources;
    void *sorted;
    FERRY_TRY(ferry_allocate(plan->queue, &sorted, plan->count, (size_t)plan->target_bytes));
    ferry_status status = ferry_sort(plan->queue, type, plan->count, indices, sorted, &options);
    if (status == FERRY_OK)
        status = find_targets(plan, type, sorted);
    const ferry_status freed = ferry_free(plan->queue, sorted);
    return status ? status : freed;
}

ferry_status ferry_scatter_plan_create(ferry_queue *queue, ferry_indices indices,
                                       ferry_scatter_plan **plan)
{
    REQUIRE_POINTER(plan);
    *plan = NULL;
    FERRY_TRY(ferry_check_indices(queue, __func__, indices));
    FERRY_TRY(ferry_require_real_run_(queue, __func__));
    array_argument entries = ferry_index_array(indices);
    FERRY_TRY(ferry_check_arrays(queue, __func__, &entries, 1));
    FERRY_TRY(refuse_strays(queue, __func__, entries, indices.limit_));
    ferry_scatter_plan *made = malloc(sizeof *made);
    if (!made)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a plan");
    *made = (ferry_scatter_plan){queue, indices.count_, indices.limit_,
                                 .target_bytes = (int)entries.element_bytes};
    const ferry_status status = made->count ? sort_terms(made, entries.start) : FERRY_OK;
    if (status == FERRY_OK)
        *plan = made;
    else
        ferry_scatter_plan_destroy(made);
    return status;
}

void ferry_scatter_plan_destroy(ferry_scatter_plan *plan)
{
    if (!plan)
        return;
    ferry_outdate_graphs(plan->queue, plan, "a scatter plan that it uses has been destroyed");
    ferry_free(plan->queue, plan->targets);
    ferry_free(plan->queue, plan->offsets);
    ferry_free(plan->queue, plan->sources);
    free(plan);
}

/* The arguments of ferry_add_terms, for a real type. */
typedef struct {
    ferry_type type;
    ferry_index count;
    summing how;
    const int32_t *offsets, *sources, *targets;
    const void *in;
    void *out;
} sums;

static ferry_status add_terms(ferry_queue *queue, sums of)
{
#define ADD_TERMS(suffix)                                                                  \
    ferry_add_terms_##suffix(queue, ferry_range(of.count), of.how, of.offsets, of.sources, \
                             of.targets, of.in, of.out)
    if (of.type >= FERRY_F32)
        return of.type == FERRY_F32 ? ADD_TERMS(f32) : ADD_TERMS(f64);
    return ferry_type_bytes(of.type) == 4 ? ADD_TERMS(u32) : ADD_TERMS(u64);
}

/* Gathers the terms, reduces them as segments, and adds the results to their targets. */
static ferry_status add_long_sums(const ferry_scatter_plan *plan, sums all)
{
    segment_sweep sweep = {
        "ferry_scatter_add", ferry_sums_of(all.type), plan->count, plan->sums,
        .launch = {.job.offset_bytes = all.how.position_bytes, .offsets = plan->offsets}};
    sums gathering = all, adding = all;
    carving memory = {0};
    for (int is_real = 0; is_real < 2; is_real++) {
        if (is_real)
            FERRY_TRY(ferry_borrow_carving(plan->queue, sweep.name, &memory));
        sweep.launch.in = gathering.out =
            ferry_carve(&memory, plan->count, ferry_type_bytes(all.type));
        adding.in = sweep.launch.out = ferry_carve(&memory, plan->sums, ferry_type_bytes(all.type));
        ferry_carve_sweep(plan->queue, &sweep, &memory);
    }
    gathering.count = plan->count;
    gathering.offsets = gathering.targets = adding.offsets = adding.sources = NULL;
    gathering.how.out_stride = adding.how.in_stride = 1;
    gathering.how.overwrites = true;
    ferry_status status = add_terms(plan->queue, gathering);
    if (status == FERRY_OK)
        status = ferry_run_sweep(plan->queue, &sweep);
    if (status == FERRY_OK)
        status = add_terms(plan->queue, adding);
    ferry_return_buffer(plan->queue);
    return status;
}

static ferry_status add_parts(const ferry_scatter_plan *plan, ferry_type type,
                              const int32_t *targets, const char *in, char *out)
{
    const int32_t parts = ferry_is_complex(type) ? 2 : 1;
    const ferry_type real = parts == 1 ? type : type == FERRY_C32 ? FERRY_F32 : FERRY_F64;
    for (size_t part = 0; plan->count && part < (size_t)parts; part++) {
        const size_t skipped = part * ferry_type_bytes(real);
        const sums all = {real,
                          plan->sums,
                          {position_bytes(plan->count), plan->target_bytes, parts, parts, !targets},
                          plan->offsets,
                          plan->sources,
                          targets,
                          in + skipped,
                          out + skipped};
        FERRY_TRY(plan->longest > LONGEST_SERIAL_SUM ? add_long_sums(plan, all)
                                                     : add_terms(plan->queue, all));
    }
    return FERRY_OK;
}

ferry_status ferry_sum_by_target(const ferry_scatter_plan *plan, ferry_type type, const void *in,
                                 void *out)
{
    return add_parts(plan, type, NULL, in, out);
}

ferry_status ferry_scatter_add(const ferry_scatter_plan *plan, ferry_type type, const void *in,
                               void *out)
{
    REQUIRE_POINTER(plan);
    if (!ferry_type_name(type))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s: %d is not a ferry_type", __func__, (int)type);
    array_argument arrays[] = {
        {"in", in, plan->count, ferry_type_bytes(type), .is_output = false},
        {"out", out, plan->limit, ferry_type_bytes(type), .is_output = true}};
    FERRY_TRY(ferry_check_arrays(plan->queue, __func__, arrays, plan->count ? 2 : 0));
    FERRY_TRY(ferry_depend_on(plan->queue, plan));
    return add_parts(plan, type, plan->targets, in, out);
}
