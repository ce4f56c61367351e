#include "harness/recording.h"
#include "harness/reporting.h"
#include "harness/workload.h"
#include "kernels.h"

#include <ferry/graph.h>

#include <inttypes.h>

/* In one timed run, so that its two events cost little beside them. */
enum { GPU_LAUNCHES = 200, CPU_LAUNCHES = 20 };

typedef enum { QUEUED, ROUND_TRIP, GRAPH, CASE_COUNT } launch_case;
static const char *const case_names[CASE_COUNT] = {"queued", "round-trip", "graph"};

typedef struct {
    ferry_queue *queue;
    launch_case kind;
    int teams, launches;
    int64_t *counts, launched;
    ferry_graph *graph;
} launch_run;

static ferry_index length_of(const launch_run *r)
{
    return (ferry_index)r->teams * LAUNCH_COUNT_SPACING;
}

static ferry_status clear_counts(void *state)
{
    launch_run *r = state;
    r->launched = 0;
    return ferry_fill(r->queue, r->counts, length_of(r), &r->launched, sizeof r->launched);
}

static ferry_status launch_each(void *state)
{
    const launch_run *r = state;
    for (int k = 0; k < r->launches; k++) {
        FERRY_TRY(launch_count(r->queue, ferry_teams(r->teams, 1), r->counts));
        if (r->kind == ROUND_TRIP)
            FERRY_TRY(ferry_wait(r->queue));
    }
    return FERRY_OK;
}

static ferry_status set_up(void *state)
{
    launch_run *r = state;
    FERRY_TRY(FERRY_NEW(r->queue, &r->counts, length_of(r)));
    FERRY_TRY(clear_counts(r));
    return r->kind == GRAPH ? record_graph(r->queue, launch_each, r, &r->graph) : FERRY_OK;
}

static ferry_status launch(void *state)
{
    launch_run *r = state;
    r->launched += r->launches;
    return r->graph ? ferry_graph_replay(r->graph) : launch_each(r);
}

static ferry_status check_piece(void *state, ferry_index first, ferry_index count,
                                const void *piece)
{
    const launch_run *r = state;
    const int64_t *counts = piece;
    for (ferry_index k = 0; k < count; k++)
        if ((first + k) % LAUNCH_COUNT_SPACING == 0 && counts[k] != r->launched)
            return WRONG_RESULT("a team counts %" PRId64 " launches, not %" PRId64, counts[k],
                                r->launched);
    return FERRY_OK;
}

static ferry_status check(void *state)
{
    const launch_run *r = state;
    return inspect_array(r->queue, r->counts, length_of(r), sizeof *r->counts, check_piece, state);
}

static ferry_status run_case(harness *h, target *on, launch_case kind)
{
    bool is_gpu = on->device->device_class == FERRY_GPU && !is_check_device(on->device);
    launch_run r = {.queue = on->queue,
                    .kind = kind,
                    .teams = on->device->compute_units,
                    .launches = is_gpu ? GPU_LAUNCHES : CPU_LAUNCHES};
    trial what = {.workload = "launch",
                  .name = case_names[kind],
                  .variant = {"teams"},
                  .note = format_text("%d %s", r.teams, r.teams == 1 ? "team" : "teams"),
                  .bytes = 2 * (int64_t)sizeof *r.counts * r.teams,
                  .repeats = r.launches,
                  .is_summarised = true,
                  .details = json_pack("{s:i, s:i}", "teams", r.teams, "launches", r.launches),
                  .steps = {set_up, clear_counts, NULL, launch, check},
                  .state = &r};
    measurement result = measure_trial(h, on, &what);
    ferry_graph_destroy(r.graph);
    ferry_free(r.queue, r.counts);
    reading *const figures[CASE_COUNT] = {
        &on->launch.queued_seconds, &on->launch.round_trip_seconds, &on->launch.graph_seconds};
    if (result.verified && h->wants_ceilings)
        *figures[kind] = (reading){result.median, is_noisy(&result)};
    return report_trial(h, on, &what, &result);
}

static ferry_status prepare_survey(void *job, harness *h, const char *const *files, int count)
{
    (void)job, (void)files, (void)count;
    for (launch_case kind = 0; kind < CASE_COUNT; kind++)
        expect_case(h, case_names[kind], "teams");
    return FERRY_OK;
}

static ferry_status run(void *job, harness *h)
{
    (void)job;
    for (int t = 0; t < h->target_count; t++)
        for (launch_case kind = 0; kind < CASE_COUNT; kind++)
            FERRY_TRY(run_case(h, &h->targets[t], kind));
    return FERRY_OK;
}

const workload launch_workload = {
    .syntax =
        {
            .name = "launch",
            .summary = "Measure the time of one launch, queued, awaited or replayed",
            .description =
                "The kernel has a team for each unit of the device, which only counts the launch.\n"
                "queued launches it back to back, and round-trip waits after each launch.\n"
                "graph records the launches once, and replays them.\n",
            .examples = "  ferry launch --device all\n",
        },
    .gives_ceilings = true,
    .job_bytes = 1,
    .prepare_survey = prepare_survey,
    .run = run,
};
