#include "product.h"

#include "harness/interrupt.h"
#include "harness/ranks/ranks.h"
#include "report.h"
#include "shared_product.h"

#include <string.h>

enum { MOST_PHASE_RUNS = 21, MOST_ENTRIES_FOR_ONE_THREAD = 1000000 };

static const char hopeless_reason[] = "one GPU thread is too slow for more than 1,000,000 entries";

typedef struct {
    spmv_device_arrays *arrays;
    ferry_spmv_options options;
    bool times_planning;
    ferry_spmv_plan *plan;
} product;

bool spmv_is_hopeless(const char *strategy, const ferry_device *device, ferry_index entries)
{
    return !strcmp(strategy, "default") && device->device_class == FERRY_GPU &&
           entries > MOST_ENTRIES_FOR_ONE_THREAD;
}

static ferry_status set_up(void *state)
{
    product *p = state;
    ferry_queue *queue = p->arrays->queue;
    FERRY_TRY(spmv_upload_arrays(p->arrays));
    FERRY_TRY(ferry_spmv_plan_create(queue, &p->arrays->matrix, &p->options, &p->plan));
    /* Other devices than the host's own compile the planning kernels during a first plan. */
    const ferry_device *device = ferry_queue_device(queue);
    if (!p->times_planning || device->uses_host_memory || is_check_device(device))
        return FERRY_OK;
    ferry_spmv_plan_destroy(p->plan);
    return ferry_spmv_plan_create(queue, &p->arrays->matrix, &p->options, &p->plan);
}

static ferry_status poison(void *state)
{
    return spmv_poison(((const product *)state)->arrays);
}

static ferry_status reset(void *state)
{
    return spmv_restore_y(((const product *)state)->arrays);
}

static ferry_status check(void *state)
{
    return spmv_check(((const product *)state)->arrays);
}

static ferry_status launch(void *state)
{
    const product *p = state;
    return spmv_multiply(p->arrays, p->plan, FERRY_SPMV_WHOLE);
}

static ferry_status multiply(void *state)
{
    const product *p = state;
    return spmv_multiply(p->arrays, p->plan, FERRY_SPMV_MULTIPLY);
}

static ferry_status fix_up(void *state)
{
    const product *p = state;
    return spmv_multiply(p->arrays, p->plan, FERRY_SPMV_FIX_UP);
}

static ferry_status reset_and_multiply(void *state)
{
    FERRY_TRY(reset(state));
    return multiply(state);
}

/* Every run is a whole product, of which one phase is timed. */
static ferry_status time_phases(const target *on, product *p, spmv_row *row)
{
    row->product_seconds = row->result.median;
    if (!row->plan->has_fix_up || row->problem->inputs.vectors)
        return FERRY_OK;
    const trial first = {
        .steps = {.reset = reset, .launch = multiply}, .finish = fix_up, .state = p};
    const trial second = {.steps = {.reset = reset_and_multiply, .launch = fix_up}, .state = p};
    int runs = row->result.runs < MOST_PHASE_RUNS ? row->result.runs : MOST_PHASE_RUNS;
    measurement of_first, of_second;
    FERRY_TRY(time_trial(on, &first, runs, &of_first));
    FERRY_TRY(time_trial(on, &second, runs, &of_second));
    row->product_seconds = of_first.median;
    row->fix_up_seconds = of_second.median;
    row->has_fix_up = true;
    return check(p);
}

static void measure(harness *h, const target *on, product *p, spmv_row *row)
{
    row->what.steps = (trial_steps){set_up, poison, reset, launch, check};
    row->what.state = p;
    row->result = measure_trial(h, on, &row->what);
    row->plan = ferry_spmv_plan_report(p->plan);
    if (!row->result.verified || !p->times_planning)
        return;
    ferry_status status = time_phases(on, p, row);
    if (status == FERRY_OK)
        return;
    row->result = (measurement){.problem = format_text("%s", ferry_error())};
    if (!is_interrupted())
        note_failure(h, format_text("spmv %s by phases", row->what.name).text, status);
}

static ferry_status write_y(const spmv_device_arrays *arrays, const char *path)
{
    FERRY_TRY(spmv_fetch_y(arrays));
    if (has_other_ranks())
        return spmv_write_shared_y(arrays, path);
    return spmv_write_y(arrays->problem, arrays->host_y, path);
}

ferry_status spmv_run_product(harness *h, const target *on, spmv_settings *settings,
                              spmv_device_arrays *arrays, const char *strategy)
{
    const spmv_problem *problem = arrays->problem;
    spmv_row row = spmv_start_row(problem, on, strategy);
    if (spmv_compares_strategies(settings) &&
        spmv_is_hopeless(strategy, on->device, problem->all_entries)) {
        row.reason_skipped = hopeless_reason;
        return spmv_report_row(h, settings, &row);
    }
    product p = {.arrays = arrays,
                 .options = {.operation = problem->inputs.operation,
                             .strategy = strategy,
                             .group_width = settings->group_width,
                             .compute_units = settings->compute_units},
                 .times_planning = settings->reports_plan};
    spmv_shared_product shared = {.arrays = arrays, .options = &p.options};
    if (has_other_ranks())
        spmv_measure_shared_product(h, &shared, &row);
    else
        measure(h, on, &p, &row);
    ferry_status status = spmv_report_row(h, settings, &row);
    ferry_spmv_plan_destroy(p.plan);
    spmv_free_shared_product(&shared);
    if (status == FERRY_OK && row.result.verified && settings->output_path) {
        status = write_y(arrays, settings->output_path);
        settings->output_path = NULL;
    }
    return status;
}
