#include "replay.h"

#include "harness/ranks/ranks.h"
#include "harness/recording.h"
#include "harness/timing.h"

#include <string.h>

enum { MOST_RUNS = 5 };

/* A longer run is seldom held up by its launches. If it is, they are too many to keep. */
static const double longest_seconds = 0.25;

/* The runs of each form fill this long, and a replay must take at most this share of the time. */
static const double trial_seconds = 0.01, winning_ratio = 0.98;

static ferry_status record(execution *s)
{
    double begun = clock_seconds();
    ferry_status status = record_graph(s->queue, execution_steps.launch, s, &s->graph);
    s->recording_seconds = clock_seconds() - begun;
    return status;
}

/* Every rank gets the same times, and so they all choose alike. */
static ferry_status time_runs(execution *s, const target *on, int runs, double *seconds)
{
    measurement result = {0};
    FERRY_TRY(time_trial(on, &(trial){.steps = execution_steps, .state = s}, runs, &result));
    *seconds = result.median;
    return FERRY_OK;
}

static ferry_status record_if_faster(execution *s, const target *on)
{
    double plain, replayed;
    FERRY_TRY(time_runs(s, on, 1, &plain));
    if (plain > longest_seconds)
        return FERRY_OK;
    int runs = (int)fmin(MOST_RUNS, 1 + trial_seconds / fmax(plain, 1e-9));
    FERRY_TRY(record(s));
    /* A first replay may have to bring the graph to the device. */
    FERRY_TRY(time_runs(s, on, 1, &replayed));
    FERRY_TRY(time_runs(s, on, runs, &replayed));

    /* The plain runs come last, so that warming up does not count against them. */
    ferry_graph *graph = s->graph;
    s->graph = NULL;
    ferry_status status = time_runs(s, on, runs, &plain);
    if (status == FERRY_OK && replayed <= winning_ratio * plain)
        s->graph = graph;
    else
        ferry_graph_destroy(graph);
    return status;
}

ferry_status choose_replay(void *state, const target *on)
{
    execution *s = state;
    if (s->kind == VARIANT_REFERENCE || s->replay == REPLAY_NEVER)
        return FERRY_OK;
    if (s->replay == REPLAY_ALWAYS)
        return record(s);
    /* `naive` stays the port of upstream's launches. On these two devices a launch is a call. */
    bool may_gain = s->kind == VARIANT_TUNED && !is_check_device(on->device) &&
                    strcmp(on->device->backend, "serial") != 0;
    return on_all_ranks(may_gain) ? record_if_faster(s, on) : FERRY_OK;
}
