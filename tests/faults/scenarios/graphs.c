#include "kernels.h"
#include "scenarios.h"

#include <ferry/graph.h>
#include <ferry/scan.h>

enum { COUNT = 1200, TOTAL = COUNT * (COUNT - 1) / 2 };

/* A failure ends the recording, so it starts again. */
static ferry_status record(ferry_queue *queue, int64_t *x, int64_t *totals, ferry_graph **graph)
{
    FERRY_TRY(ferry_graph_begin(queue));
    STEP(number(queue, ferry_range(COUNT), true, x, &totals[0]));
    STEP(ferry_copy(queue, x + COUNT, x, COUNT * sizeof *x));
    STEP(ferry_scan_i64(queue, FERRY_INCLUSIVE, COUNT, x + COUNT, x, &totals[1]));
    return ferry_graph_end(queue, graph);
}

static void play_graphs(const fixture *on)
{
    const int32_t stops = false;
    int64_t *x, totals[2];
    ferry_graph *graph = NULL;
    STEP(FERRY_NEW(on->queue, &x, 2 * COUNT));
    STEP(record(on->queue, x, totals, &graph));
    STEP(ferry_graph_set(graph, "number", "stops", &stops, sizeof stops));
    for (int replay = 0; replay < 2; replay++) {
        totals[0] = totals[1] = 0;
        STEP(ferry_graph_replay(graph));
        EXPECT(totals[0] == TOTAL && totals[1] == TOTAL);
    }
    ferry_graph_destroy(graph);
    expect_and_free(on, x, (int64_t[]){0, 1, 3, 6}, 4 * sizeof *x);
}

/* Blocks are reused with one queue open and with two, and given back. */
static void play_pool(const fixture *on)
{
    ferry_queue *other = NULL;
    for (int round = 0; round < 3; round++) {
        int64_t *x, total = 0;
        STEP(FERRY_NEW(on->queue, &x, 10 * COUNT));
        if (round == 1)
            STEP(ferry_open(on->device, &other));
        STEP(number(other ? other : on->queue, ferry_range(COUNT), false, x, &total));
        EXPECT(total == TOTAL);
        LAST_STEP(ferry_free(on->queue, x));
    }
    STEP(ferry_trim_pool(on->queue));
    LAST_STEP(ferry_close(other));
}

const scenario graphs = {"graphs", play_graphs, false}, pool = {"the pool", play_pool, false};
