/* A replay of dependent kernels, beside a CUDA graph or one OpenMP parallel region. */
#include "../peers/chain.h"
#include "kernels.h"
#include "races.h"

#include "harness/random.h"
#include "harness/recording.h"

#include <ferry/graph.h>

/* A run has several replays, so that the wait at its end counts for little. */
enum { LINKS = 100, REPLAYS = 10 };

typedef struct {
    chain work;
    ferry_graph *graph;
    void *cuda_graph;
} race;

static ferry_status launch_links(void *state)
{
    const chain *work = &((const race *)state)->work;
    for (int link = 0; link < work->links; link++)
        FERRY_TRY(chain_link(work->queue, ferry_range(work->length), work->a, work->x, work->y));
    return FERRY_OK;
}

static ferry_status launch_plainly(void *state)
{
    for (int k = 0; k < REPLAYS; k++)
        FERRY_TRY(launch_links(state));
    return FERRY_OK;
}

static ferry_status replay(void *state)
{
    for (int k = 0; k < REPLAYS; k++)
        FERRY_TRY(ferry_graph_replay(((const race *)state)->graph));
    return FERRY_OK;
}

static ferry_status run_region(void *state)
{
    const chain *work = &((const race *)state)->work;
    for (int k = 0; k < REPLAYS; k++)
        IN_PASS_OF(work->queue, openmp_chain)(work);
    return FERRY_OK;
}

#if HAS_CUDA_PEERS
static ferry_status replay_cuda_graph(void *state)
{
    const race *r = state;
    for (int k = 0; k < REPLAYS; k++)
        FERRY_TRY(cuda_chain_replay(&r->work, r->cuda_graph));
    return FERRY_OK;
}
#endif

static ferry_status clear(void *state)
{
    const chain *work = &((const race *)state)->work;
    return ferry_fill(work->queue, work->y, work->length, &(double){0}, sizeof *work->y);
}

/* From zeros, y is x times a geometric series with a term for each kernel. */
static ferry_status check(void *state)
{
    static double y[SHORT_LENGTH];
    const chain *work = &((const race *)state)->work;
    FERRY_TRY(ferry_copy(work->queue, y, work->y, sizeof y));
    const double series = (1 - pow(work->a, LINKS * REPLAYS)) / (1 - work->a);
    for (int i = 0; i < SHORT_LENGTH; i++)
        FERRY_TRY(require_close("an element", y[i], series * random_real_at(SHORT_SEED, i), 1e-10));
    return FERRY_OK;
}

static ferry_status run_race(race *r)
{
    ferry_queue *queue = r->work.queue;
    FERRY_TRY(FERRY_NEW(queue, &r->work.y, SHORT_LENGTH));
    FERRY_TRY(record_graph(queue, launch_links, r, &r->graph));

    comparison what = {.name = "one of 100 dependent kernels on 16,384 doubles, replayed",
                       .queue = queue,
                       .state = r,
                       .poison = clear,
                       .check = check,
                       .ours = replay,
                       .peers = {{"one OpenMP parallel region", run_region, NULL}},
                       .aside = {"(Ferry's plain launches)", launch_plainly, NULL},
                       .repeats = LINKS * REPLAYS,
                       .min_speed = 0.9,
                       .on_host_clock = true};
#if HAS_CUDA_PEERS
    if (ferry_queue_device(queue)->device_class == FERRY_GPU) {
        FERRY_TRY(cuda_chain_record(&r->work, &r->cuda_graph));
        what.peers[0] = (contender){"a CUDA graph", replay_cuda_graph, NULL};
        what.min_speed = 0.95;
    }
#endif
    return compare(&what);
}

ferry_status race_chain(ferry_queue *queue, const double *x)
{
    race r = {.work = {queue, SHORT_LENGTH, LINKS, 0.999, x, NULL}};
    ferry_status status = run_race(&r);
#if HAS_CUDA_PEERS
    cuda_chain_destroy(r.cuda_graph);
#endif
    ferry_graph_destroy(r.graph);
    ferry_free(queue, r.work.y);
    return status;
}
