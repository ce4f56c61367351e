/* Products that are recorded, and what becomes of them when their plan changes. */
#include "suite.h"

#include <ferry/cg.h>
#include <ferry/graph.h>

#include <string.h>

static const int32_t offsets[] = {0, 2, 2, 4}, columns[] = {0, 2, 1, 2};

static double *on_device(const double *numbers, ferry_index count)
{
    double *copy;
    assert_ok(FERRY_NEW(queue, &copy, count));
    assert_ok(ferry_copy(queue, copy, numbers, (size_t)count * sizeof *copy));
    return copy;
}

static void expect_y(const double *y, double first, double last)
{
    double found[3];
    assert_ok(ferry_copy(queue, found, y, sizeof found));
    assert_memory_equal(found, ((double[]){first, 0, last}), sizeof found);
}

STRATEGY_TEST(a_product_is_replayed_until_its_plan_is_gone)
{
    double *values = on_device((double[]){1, 2, 3, 4, 5, 6, 7, 8}, 8);
    double *x = on_device((double[]){1, 10, 100}, 3), *y = on_device((double[]){0, 0, 0}, 3);
    const ferry_csr matrix = {3, 3, 4, FERRY_I32, FERRY_F64, offsets, columns, values};
    const ferry_spmv_options options = {.strategy = *state};
    ferry_spmv_plan *plan, *unmade;
    ferry_cg *solver;
    ferry_graph *graph;
    assert_ok(ferry_spmv_plan_create(queue, &matrix, &options, &plan));

    assert_ok(ferry_graph_begin(queue));
    assert_ok(ferry_spmv_f64(plan, 1, x, 1, y));
    assert_refused(ferry_spmv_plan_create(queue, &matrix, &options, &unmade), FERRY_ERROR_ARGUMENT,
                   "ferry_spmv_plan_create cannot be replayed");
    assert_refused(ferry_spmv_refresh(plan, values), FERRY_ERROR_ARGUMENT, "ferry_spmv_refresh");
    assert_refused(ferry_cg_create(plan, NULL, &solver), FERRY_ERROR_ARGUMENT, "ferry_cg_create");
    assert_ok(ferry_graph_end(queue, &graph));
    assert_ok(ferry_graph_replay(graph));
    assert_ok(ferry_graph_replay(graph));
    expect_y(y, 2 * 201, 2 * 430);

    assert_ok(ferry_fill(queue, values, 4, &(double){1}, sizeof(double)));
    assert_ok(ferry_spmv_refresh(plan, values));
    assert_ok(ferry_graph_replay(graph));
    expect_y(y, 2 * 201 + 101, 2 * 430 + 110);

    assert_ok(ferry_spmv_refresh(plan, values + 4));
    if (strcmp(*state, "auto") == 0) {
        assert_ok(ferry_graph_replay(graph));
        expect_y(y, 2 * 201 + 101 + 605, 2 * 430 + 110 + 870);
        ferry_spmv_plan_destroy(plan);
        assert_refused(ferry_graph_replay(graph), FERRY_ERROR_ARGUMENT, "has been destroyed");
    } else {
        assert_refused(ferry_graph_replay(graph), FERRY_ERROR_ARGUMENT, "has moved the values");
        ferry_spmv_plan_destroy(plan);
    }
    assert_ok(ferry_free(queue, values));
    assert_ok(ferry_free(queue, x));
    assert_ok(ferry_free(queue, y));
    ferry_graph_destroy(graph);
}
