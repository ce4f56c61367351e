#include "backends/openmp/graphs.h"

#include "backends/cpu/cpu.h"
#include "backends/openmp/proxy_thread.h"
#include "backends/openmp/shares.h"

#include <omp.h>

/* Reading the clock after each launch slows the shortest by some percent. */
enum { REPLAYS_BETWEEN_TIMINGS = 8, FIRST_TIMED_REPLAYS = 4 };

typedef struct {
    void *stream;
    const ferry_launch *launches;
    size_t count;
    int threads;
    const ferry_launch *most_scratch;
    /* Two sets with one for each thread, which launches use in turn; then one of finished threads.
     */
    share_counter *counters;
    uint64_t replays;
    bool is_timed;
    slow_runs latest[]; /* by launch */
} region;

static void destroy(void *state)
{
    free(((region *)state)->counters);
    free(state);
}

static ferry_status build(void *stream, const ferry_launch *launches, size_t count, void **graph)
{
    const int threads = ferry_openmp_thread_count();
    region *made = malloc(sizeof *made + count * sizeof *made->latest);
    share_counter *counters =
        aligned_alloc(_Alignof(share_counter), (2 * (size_t)threads + 1) * sizeof *counters);
    if (!made || !counters) {
        free(made);
        free(counters);
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a graph");
    }
    *made = (region){stream, launches, count, threads, launches, counters, 0, false};
    for (int k = 0; k <= 2 * threads; k++)
        counters[k].claimed = k < 2 * threads;
    for (size_t k = 0; k < count; k++) {
        /* Until it has been timed, a launch is balanced. */
        made->latest[k] = TWO_OLD_SLOW_RUNS;
        if (launches[k].scratch_bytes > made->most_scratch->scratch_bytes)
            made->most_scratch = &launches[k];
    }
    *graph = made;
    return FERRY_OK;
}

typedef struct {
    region *graph;
    int thread, team; /* OpenMP may give fewer threads than there are shares */
    int turn;         /* which set of counters comes next */
    bool owes_reset;  /* of the other set */
} worker;

static void reset_counters(worker *me)
{
    const int threads = me->graph->threads;
    for (int share = me->thread; me->owes_reset && share < threads; share += me->team)
        me->graph->counters[!me->turn * threads + share].claimed = 1;
    me->owes_reset = false;
}

static void run_own_shares(worker *me, size_t place)
{
    const region *graph = me->graph;
    sharing all = ferry_share_out(graph->stream, &graph->launches[place], graph->threads);
    reset_counters(me);
    if (ferry_can_take_over(&all) && !ferry_seems_quick(graph->latest[place])) {
        ferry_allow_taking_over(&all, graph->counters + me->turn * graph->threads);
        me->turn = !me->turn;
        me->owes_reset = true;
    }
    for (int share = me->thread; share < all.shares; share += me->team)
        ferry_run_share(&all, share);
}

static bool is_last_to_finish(const worker *me)
{
    ferry_index *finished = &me->graph->counters[2 * me->graph->threads].claimed;
    if (__atomic_add_fetch(finished, 1, __ATOMIC_ACQ_REL) < me->team)
        return false;
    __atomic_store_n(finished, 0, __ATOMIC_RELAXED);
    return true;
}

/* Launches of one block, such as a reduction's join, need no barriers of their own: the thread that
 * ends the launch ahead runs them. */
static void run_launches(worker *me)
{
    region *graph = me->graph;
    const bool takes_times = graph->is_timed && me->thread == 0;
    for (size_t place = 0, end; place < graph->count; place = end) {
        const bool is_shared = graph->launches[place].blocks > 1;
        const double start = takes_times ? omp_get_wtime() : 0;
        if (is_shared)
            run_own_shares(me, place);
        for (end = place + 1; end < graph->count && graph->launches[end].blocks == 1;)
            end++;
        if (place + is_shared < end && (is_shared ? is_last_to_finish(me) : me->thread == 0)) {
            for (size_t k = place + is_shared; k < end; k++)
                ferry_cpu_run_block(graph->stream, &graph->launches[k], 0);
        }
        if (end < graph->count || graph->is_timed || me->owes_reset) {
#pragma omp barrier
        }
        if (takes_times)
            graph->latest[place] = ferry_note_run(graph->latest[place], omp_get_wtime() - start);
    }
    reset_counters(me);
}

static void run_region(const void *context)
{
    region *graph = (region *)context;
#pragma omp parallel num_threads(graph->threads)
    run_launches(&(worker){graph, omp_get_thread_num(), omp_get_num_threads(), 0, false});
}

static ferry_status replay(void *state)
{
    region *graph = state;
    FERRY_TRY(ferry_cpu_prepare(graph->stream, graph->most_scratch, graph->threads));
    graph->is_timed =
        graph->replays < FIRST_TIMED_REPLAYS || graph->replays % REPLAYS_BETWEEN_TIMINGS == 0;
    graph->replays++;
    return ferry_run_region(run_region, graph);
}

const graph_calls ferry_openmp_graphs = {.build = build, .replay = replay, .destroy = destroy};
