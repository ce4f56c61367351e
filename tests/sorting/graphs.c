/* No call decides on the host from its data, so a graph of them serves new data. */
#include "suite.h"

#include <ferry/gather.h>
#include <ferry/graph.h>

TEST(a_graph_counts_new_keys_into_bins)
{
    enum { BINS = 16 };
    begin_case("a graph");
    const ferry_index count = longest_array() / 4;
    uint32_t *keys = on_device(NULL, count, sizeof *keys),
             *totals = on_device(NULL, 1, sizeof *totals);
    uint32_t *counts = on_device(NULL, BINS, sizeof *counts),
             *ones = on_device(NULL, count, sizeof *ones);
    assert_ok(ferry_fill(queue, ones, count, &(uint32_t){1}, sizeof *ones));
    ferry_scatter_plan *plan;
    const int32_t *zeros = on_device(on_host(BINS, sizeof *zeros), BINS, sizeof *zeros);
    assert_ok(ferry_scatter_plan_create(queue, ferry_indices_i32(zeros, BINS, 1), &plan));

    ferry_graph *graph;
    ferry_index runs = -1;
    assert_ok(ferry_graph_begin(queue));
    assert_ok(ferry_sort(queue, FERRY_U32, count, keys, keys, &(ferry_sort_options){.end_bit = 4}));
    assert_ok(ferry_segments_reduce(queue, FERRY_U32, ferry_by_keys(FERRY_U32, keys, NULL, &runs),
                                    count, ones, counts));
    assert_ok(ferry_fill(queue, totals, 1, &(uint32_t){0}, sizeof *totals));
    assert_ok(ferry_scatter_add(plan, FERRY_U32, counts, totals));
    assert_refused(ferry_scatter_plan_create(queue, ferry_indices_i32(zeros, 1, 1),
                                             &(ferry_scatter_plan *){0}),
                   FERRY_ERROR_ARGUMENT, "ferry_scatter_plan_create");
    assert_ok(ferry_graph_end(queue, &graph));

    for (int replay = 0; replay < 2; replay++) {
        uint32_t *drawn = on_host(count, sizeof *drawn), expected[BINS] = {0};
        for (ferry_index k = 0; k < count; k++)
            expected[drawn[k] = (uint32_t)random_below(&seed, BINS)]++;
        assert_ok(ferry_copy(queue, keys, drawn, (size_t)count * sizeof *keys));
        assert_ok(ferry_graph_replay(graph));
        assert_int_equal(runs, BINS);
        assert_device_has(counts, expected, BINS, sizeof *counts);
        assert_device_has(totals, &(uint32_t){(uint32_t)count}, 1, sizeof *totals);
    }
    ferry_scatter_plan_destroy(plan);
    assert_refused(ferry_graph_replay(graph), FERRY_ERROR_ARGUMENT, "scatter plan");
    ferry_graph_destroy(graph);
}
