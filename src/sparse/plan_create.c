/* A plan's life: making, refreshing and destroying it. */
#include "runtime/graphs/recording.h"
#include "runtime/rehearsal.h"
#include "sparse/spellings.h"
#include "sparse/strategies.h"
#include "sparse/upload.h"

#include <ferry/compile.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define ADDRESS_OF(name) &ferry_spmv_##name,
static const spmv_strategy *const strategies[] = {EACH_STRATEGY(ADDRESS_OF)};
enum { STRATEGY_COUNT = sizeof strategies / sizeof(const spmv_strategy *) };

enum { MAX_GROUP_WIDTH = 64, MAX_COMPUTE_UNITS = 1 << 16 };

const char *ferry_spmv_strategy_at(int index)
{
    return index >= 0 && index < STRATEGY_COUNT ? strategies[index]->name : NULL;
}

const char *ferry_spmv_strategy_named(const char *spelling)
{
    for (int i = 0; spelling && i < STRATEGY_COUNT; i++)
        if (spells_strategy(spelling, strategies[i]->name))
            return strategies[i]->name;
    return NULL;
}

static ferry_status take_options(ferry_spmv_plan *plan, ferry_spmv_options options)
{
    if ((unsigned)options.operation > FERRY_CONJUGATE_TRANSPOSE)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%d is not an operation", (int)options.operation);
    int width = options.group_width, units = options.compute_units;
    if (width < 0 || width > MAX_GROUP_WIDTH || (width & (width - 1)))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "the group width is %d, not a power of two up to %d", width,
                          MAX_GROUP_WIDTH);
    if (units < 0 || units > MAX_COMPUTE_UNITS)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the compute units are %d, not 1 to %d", units,
                          MAX_COMPUTE_UNITS);
    plan->operation = options.operation;
    plan->group_width = width ? width : plan->device->group_width;
    plan->compute_units = units ? units : plan->device->compute_units;
    plan->cache_bytes = options.cache_bytes ? options.cache_bytes : plan->device->cache_bytes;

    const char *name = options.strategy ? options.strategy : plan->strategy->name;
    for (int i = 0; i < STRATEGY_COUNT; i++) {
        if (spells_strategy(name, strategies[i]->name)) {
            plan->strategy = strategies[i];
            return FERRY_OK;
        }
    }
    return ferry_fail(FERRY_ERROR_ARGUMENT, "no strategy is called \"%s\"", name);
}

/* A strategy with its own form of the entries leaves the plan no use for copies of them. */
static ferry_status hand_over_values(ferry_spmv_plan *plan)
{
    device_csr *matrix = &plan->matrix;
    if (!plan->strategy->take_values || matrix->rows == 0)
        return FERRY_OK;
    ferry_status status = plan->strategy->take_values(plan);
    ferry_plan_release(plan, matrix->columns);
    ferry_plan_release(plan, matrix->values);
    matrix->columns = NULL;
    matrix->values = NULL;
    return status;
}

static size_t bytes_of_positions(const ferry_spmv_plan *plan, positions array)
{
    return ferry_plan_bytes_of(plan, array.narrow) + ferry_plan_bytes_of(plan, array.wide);
}

/* Beside its own form of the entries, a plan keeps offsets and sources only for refreshes. */
static size_t bytes_of_matrix(const ferry_spmv_plan *plan)
{
    const device_csr *matrix = &plan->matrix;
    if (plan->strategy->take_values)
        return plan->report.bytes - bytes_of_positions(plan, matrix->offsets) -
               bytes_of_positions(plan, plan->sources);
    return (size_t)(matrix->rows + 1) * (matrix->offsets.wide ? sizeof(int64_t) : sizeof(int32_t)) +
           (size_t)matrix->entries * (sizeof(int32_t) + ferry_type_bytes(matrix->type));
}

typedef struct {
    const ferry_spmv_plan *plan;
    const ferry_csr *matrix;
} coming_plan;

static ferry_status rehearse(ferry_queue *stand_in, void *context)
{
    const coming_plan *coming = context;
    return ferry_rehearse_plan(stand_in, coming->plan, coming->matrix);
}

static ferry_status make_plan(ferry_spmv_plan *plan, const ferry_csr *matrix)
{
    const spmv_strategy *strategy = plan->strategy;
    if (ferry_is_stand_in(plan->queue)) {
        FERRY_TRY(ferry_rehearse_plan(plan->queue, plan, matrix));
        return ferry_fail(FERRY_ERROR_UNSUPPORTED,
                          "a rehearsal compiles a plan's kernels, but makes no plan");
    }
    /* The others have too few kernels for it. What fails here is tried again by its launch. */
    if (strategy == &ferry_spmv_auto)
        (void)ferry_rehearse(plan->queue, rehearse, &(coming_plan){plan, matrix});
    plan->layout = calloc(1, strategy->layout_bytes + 1);
    if (!plan->layout)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a plan");
    snprintf(plan->variant, sizeof plan->variant, "%s", strategy->name);
    plan->report = (ferry_spmv_report){strategy->name, plan->variant, plan->description,
                                       .has_fix_up = strategy->fix_up};
    FERRY_TRY(ferry_take_pattern(plan, matrix));
    FERRY_TRY(ferry_take_values(plan, matrix->values));
    if (strategy->prepare && plan->matrix.rows > 0)
        FERRY_TRY(strategy->prepare(plan));
    FERRY_TRY(hand_over_values(plan));
    plan->report.matrix_bytes = bytes_of_matrix(plan);
    return ferry_wait(plan->queue);
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

ferry_status ferry_spmv_plan_create(ferry_queue *queue, const ferry_csr *matrix,
                                    const ferry_spmv_options *options, ferry_spmv_plan **plan)
{
    REQUIRE_POINTER(plan);
    *plan = NULL;
    REQUIRE_POINTER(queue);
    REQUIRE_POINTER(matrix);
    FERRY_TRY(ferry_refuse_recording(queue, __func__));
    FERRY_TRY(ferry_wait(queue));
    double start = seconds_now();
    ferry_spmv_plan *made = malloc(sizeof *made);
    if (!made)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a plan");
    *made = (ferry_spmv_plan){
        .queue = queue, .device = ferry_queue_device(queue), .strategy = &ferry_spmv_auto};
    ferry_status status = take_options(made, options ? *options : (ferry_spmv_options){0});
    if (status == FERRY_OK)
        status = make_plan(made, matrix);
    if (status != FERRY_OK) {
        ferry_spmv_plan_destroy(made);
        return status;
    }
    made->report.seconds = seconds_now() - start;
    *plan = made;
    return FERRY_OK;
}

void ferry_spmv_plan_destroy(ferry_spmv_plan *plan)
{
    if (!plan)
        return;
    /* Products may still be reading arrays that are the user's to free. */
    ferry_drain(plan->queue);
    ferry_outdate_graphs(plan->queue, plan, "a sparse plan that it uses has been destroyed");
    ferry_plan_release_all(plan);
    free(plan->layout);
    free(plan);
}

const ferry_spmv_report *ferry_spmv_plan_report(const ferry_spmv_plan *plan)
{
    return plan ? &plan->report : NULL;
}

ferry_status ferry_spmv_refresh(ferry_spmv_plan *plan, const void *values)
{
    REQUIRE_POINTER(plan);
    FERRY_TRY(ferry_require_real_run_(plan->queue, __func__));
    FERRY_TRY(ferry_take_values(plan, values));
    plan->refreshes++;
    return hand_over_values(plan);
}
