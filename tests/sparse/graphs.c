/* Products that are recorded, and what becomes of them when their plan changes. */
#include "suite.h"

#include <ferry/cg.h>
#include <ferry/graph.h>

#include <string.h>

static const int32_t offsets[] = {0, 2, 2, 4}, columns[] = {0, 2, 1, 2};

/* In device memory. */
typedef struct {
    double values[4], other_values[4], x[3], y[3];
} arrays;

static void expect_y(const arrays *on_device, double first, double last)
{
    double y[3];
    assert_ok(ferry_copy(queue, y, on_device->y, sizeof y));
    assert_memory_equal(y, ((double[]){first, 0, last}), sizeof y);
}

STRATEGY_TEST(a_product_is_replayed_until_its_plan_is_gone)
{
    const arrays given = {{1, 2, 3, 4}, {5, 6, 7, 8}, {1, 10, 100}, {0}};
    arrays *a;
    assert_ok(FERRY_NEW(queue, &a, 1));
    assert_ok(ferry_copy(queue, a, &given, sizeof given));
    const ferry_csr matrix = {3, 3, 4, FERRY_I32, FERRY_F64, offsets, columns, a->values};
    const ferry_spmv_options options = {.strategy = *state};
    ferry_spmv_plan *plan, *unmade;
    ferry_cg *solver;
    ferry_graph *graph;
    assert_ok(ferry_spmv_plan_create(queue, &matrix, &options, &plan));

    assert_ok(ferry_graph_begin(queue));
    assert_ok(ferry_spmv_f64(plan, 1, a->x, 1, a->y));
    assert_refused(ferry_spmv_plan_create(queue, &matrix, &options, &unmade), FERRY_ERROR_ARGUMENT,
                   "ferry_spmv_plan_create cannot be replayed");
    assert_refused(ferry_spmv_refresh(plan, a->values), FERRY_ERROR_ARGUMENT, "ferry_spmv_refresh");
    assert_refused(ferry_cg_create(plan, NULL, &solver), FERRY_ERROR_ARGUMENT, "ferry_cg_create");
    assert_ok(ferry_graph_end(queue, &graph));
    assert_ok(ferry_graph_replay(graph));
    assert_ok(ferry_graph_replay(graph));
    expect_y(a, 2 * 201, 2 * 430);

    assert_ok(ferry_fill(queue, a->values, 4, &(double){1}, sizeof(double)));
    assert_ok(ferry_spmv_refresh(plan, a->values));
    assert_ok(ferry_graph_replay(graph));
    expect_y(a, 2 * 201 + 101, 2 * 430 + 110);

    assert_ok(ferry_spmv_refresh(plan, a->other_values));
    if (strcmp(*state, "auto") == 0) {
        assert_ok(ferry_graph_replay(graph));
        expect_y(a, 2 * 201 + 101 + 605, 2 * 430 + 110 + 870);
        ferry_spmv_plan_destroy(plan);
        assert_refused(ferry_graph_replay(graph), FERRY_ERROR_ARGUMENT, "has been destroyed");
    } else {
        assert_refused(ferry_graph_replay(graph), FERRY_ERROR_ARGUMENT, "has moved the values");
        ferry_spmv_plan_destroy(plan);
    }
    assert_ok(ferry_free(queue, a));
    ferry_graph_destroy(graph);
}
