#include "peak.h"

#include "harness/reporting.h"
#include "harness/workload.h"
#include "kernels.h"
#include <ferry/type.h>

#include <inttypes.h>

enum { PEAK_RUNS = 7, MOST_TRIES = 5, TILE_ELEMENTS = PEAK_TILE_SIDE * PEAK_TILE_SIDE };

typedef struct {
    ferry_type type;
    bool uses_tiles;
} peak_case;

static const peak_case cases[] = {{FERRY_F32, false}, {FERRY_F64, false}, {FERRY_F64, true}};
enum { CASE_COUNT = sizeof cases / sizeof *cases };

/* A tile can beat the chains only on tensor cores, which take doubles. */
static int case_count(const target *on)
{
    return on->device->device_class == FERRY_GPU ? CASE_COUNT : CASE_COUNT - 1;
}

typedef struct {
    peak_case which;
    ferry_queue *queue;
    ferry_index outputs;
    int count; /* of multiply-adds for each output */
    int32_t *counted;
} peak_run;

/* A few milliseconds of each unit. A GPU's needs many lanes at once. */
static peak_run plan_run(const target *on, peak_case which)
{
    bool is_gpu = on->device->device_class == FERRY_GPU;
    int outputs = which.uses_tiles ? 24 * TILE_ELEMENTS : is_gpu ? 16384 : 512;
    int count = (is_gpu ? 3 << 27 : which.type == FERRY_F32 ? 3 << 25 : 3 << 24) / outputs;
    if (is_check_device(on->device)) {
        outputs = which.uses_tiles ? TILE_ELEMENTS : 1;
        count = which.uses_tiles ? 2 * PEAK_TILE_DEPTH : 2 * PEAK_GRAIN;
    }
    return (peak_run){which, on->queue, (ferry_index)outputs * on->device->compute_units, count,
                      NULL};
}

static ferry_status set_up(void *state)
{
    peak_run *r = state;
    return FERRY_NEW(r->queue, &r->counted, r->outputs);
}

static ferry_status poison(void *state)
{
    const peak_run *r = state;
    const int32_t wrong = -1;
    return ferry_fill(r->queue, r->counted, r->outputs, &wrong, sizeof wrong);
}

static ferry_status launch_chains(const peak_run *r)
{
    bool in_floats = r->which.type == FERRY_F32;
    ferry_shape range = ferry_range(r->outputs);
    if (ferry_queue_device(r->queue)->device_class == FERRY_GPU)
        return (in_floats ? peak_lane_chains_f32 : peak_lane_chains_f64)(r->queue, range, r->count,
                                                                         1, r->counted);
    return (in_floats ? peak_chains_f32 : peak_chains_f64)(r->queue, range, r->count, 1,
                                                           r->counted);
}

static ferry_status launch(void *state)
{
    const peak_run *r = state;
    if (!r->which.uses_tiles)
        return launch_chains(r);
    ferry_shape teams = ferry_teams(r->outputs / TILE_ELEMENTS, PEAK_TILE_LANES);
    size_t bytes = (PEAK_LEFT_ELEMENTS + PEAK_RIGHT_ELEMENTS) * sizeof(double);
    return peak_tile_f64(r->queue, ferry_with_scratch(teams, bytes), r->count, 1, r->counted);
}

static ferry_status check_piece(void *state, ferry_index first, ferry_index count,
                                const void *piece)
{
    const peak_run *r = state;
    const int32_t *counted = piece;
    for (ferry_index k = 0; k < count; k++)
        if (counted[k] != r->count)
            return WRONG_RESULT("output %" PRId64 " counts %" PRId32 " multiply-adds, not %d",
                                first + k, counted[k], r->count);
    return FERRY_OK;
}

static ferry_status check(void *state)
{
    const peak_run *r = state;
    return inspect_array(r->queue, r->counted, r->outputs, sizeof *r->counted, check_piece, state);
}

static const char *variant_name(peak_case which)
{
    return which.uses_tiles ? "tile" : "chains";
}

/* `what` may come with its runs or its seconds, and its workload. */
static measurement measure_case(harness *h, target *on, peak_case which, trial *what)
{
    peak_run r = plan_run(on, which);
    *what = (trial){.workload = what->workload ? what->workload : "peak",
                    .name = ferry_type_name(which.type),
                    .variant = format_text("%s", variant_name(which)),
                    .bytes = r.outputs * (int64_t)sizeof *r.counted,
                    .flops = 2 * r.outputs * r.count,
                    .runs = what->runs,
                    .seconds = what->seconds,
                    .steps = {.set_up = set_up, .poison = poison, .launch = launch, .check = check},
                    .state = &r};
    measurement result = measure_trial(h, on, what);
    what->state = NULL;
    ferry_free(r.queue, r.counted);
    peak *found = &on->peaks[which.type == FERRY_F64];
    found->tries += !which.uses_tiles;
    /* No cache can flatter a run, so the fastest is the one that was least disturbed. */
    double *best = which.uses_tiles ? &found->in_tiles : &found->plain;
    if (h->wants_ceilings && result.verified && result.min > 0)
        *best = fmax(*best, (double)what->flops / result.min);
    return result;
}

static bool has_peak(ferry_type type)
{
    return type == FERRY_F32 || type == FERRY_F64;
}

double peak_of(const target *on, ferry_type type)
{
    return has_peak(type) ? best_of_peak(&on->peaks[type == FERRY_F64]) : 0;
}

static void measure_type(harness *h, target *on, ferry_type type, int most_tries)
{
    if (!h->wants_ceilings || !has_peak(type) || on->peaks[type == FERRY_F64].tries >= most_tries)
        return;
    for (int k = 0; k < case_count(on); k++) {
        if (cases[k].type != type)
            continue;
        trial what = {.runs = PEAK_RUNS};
        measurement result = measure_case(h, on, cases[k], &what);
        record_if_failed(h, on, &what, &result);
    }
}

void measure_peak(harness *h, target *on, ferry_type type)
{
    measure_type(h, on, type, 1);
}

void measure_peak_again(harness *h, target *on, ferry_type type)
{
    measure_type(h, on, type, MOST_TRIES);
}

static void describe_speed(const target *on, peak_case which, const measurement *result,
                           trial *what)
{
    const peak *found = &on->peaks[which.type == FERRY_F64];
    what->peak = which.uses_tiles || !has_tensor_cores(found) ? best_of_peak(found) : found->plain;
    if (result->verified)
        what->note =
            format_text("%s%s", format_flop_rate(flop_rate_of(what, result)).text,
                        which.uses_tiles && has_tensor_cores(found) ? " on tensor cores" : "");
}

measurement measure_arithmetic(harness *h, target *on, trial *what)
{
    const peak_case which = cases[case_count(on) - 1];
    measurement result = measure_case(h, on, which, what);
    describe_speed(on, which, &result, what);
    return result;
}

static ferry_status prepare_survey(void *state, harness *h, const char *const *files, int count)
{
    (void)state, (void)files, (void)count;
    for (int k = 0; k < CASE_COUNT; k++)
        expect_case(h, ferry_type_name(cases[k].type), variant_name(cases[k]));
    return FERRY_OK;
}

/* No share is known until the last case has run. */
static ferry_status run_on(harness *h, target *on)
{
    trial trials[CASE_COUNT] = {0};
    measurement results[CASE_COUNT];
    int count = case_count(on);
    for (int k = 0; k < count; k++)
        results[k] = measure_case(h, on, cases[k], &trials[k]);
    for (int k = 0; k < count; k++) {
        describe_speed(on, cases[k], &results[k], &trials[k]);
        FERRY_TRY(report_trial(h, on, &trials[k], &results[k]));
    }
    return FERRY_OK;
}

static ferry_status rehearse(void *state, const harness *h, const target *on)
{
    (void)state, (void)h;
    for (int k = 0; k < case_count(on); k++) {
        peak_run r = plan_run(on, cases[k]);
        FERRY_TRY(launch(&r));
    }
    return FERRY_OK;
}

static ferry_status run(void *state, harness *h)
{
    (void)state;
    for (int t = 0; t < h->target_count; t++)
        FERRY_TRY(run_on(h, &h->targets[t]));
    return FERRY_OK;
}

const workload peak_workload = {
    .syntax =
        {
            .name = "peak",
            .summary = "Measure peak arithmetic in f32 and f64",
            .description =
                "Independent chains of multiply-adds run in vectors. On a GPU, doubles also run "
                "in\n"
                "a matrix tile, which uses tensor cores. The fastest run of a type is its peak.\n",
            .examples = "  ferry peak --device all\n",
        },
    .gives_ceilings = true,
    .job_bytes = 1,
    .prepare_survey = prepare_survey,
    .rehearse = rehearse,
    .run = run,
};
