/* Memory that is freed while kernels still use it, and allocated again. */
#include "harness/steps.h"
#include "harness/suite.h"

#include <ferry/graph.h>

#include <malloc.h>
#include <string.h>

/* Queues work on a new array that lasts far longer than the calls that follow, and frees it. */
static void free_while_busy(ferry_queue *user, ferry_queue *freer, ferry_index n)
{
    uint32_t *busy;
    assert_ok(FERRY_NEW(user, &busy, n));
    assert_ok(ferry_fill(user, busy, n, &(uint32_t){1}, sizeof *busy));
    for (uint32_t key = 0; key < (tiny_run || is_simulated() ? 2 : 60); key++)
        assert_ok(step_range(user, ferry_range(n), key, busy));
    assert_ok(ferry_free(freer, busy));
}

static bool is_built_in_driver(void)
{
    return strcmp(device->backend, "cuda") == 0 || strcmp(device->backend, "hip") == 0 ||
           strcmp(device->backend, "opencl") == 0;
}

/* On a GPU, each launch must take longer than its call. */
static ferry_index long_length(void)
{
    const bool is_card = device->device_class == FERRY_GPU && !is_simulated() && !tiny_run;
    return is_card ? 1 << 24 : range_length();
}

static void fill_and_expect(ferry_queue *filler, uint32_t *x, ferry_index n)
{
    uint64_t sum;
    assert_ok(ferry_fill(filler, x, n, &(uint32_t){3}, sizeof *x));
    assert_ok(ferry_wait(filler));
    assert_ok(add_up(queue, ferry_range(n), x, &sum));
    assert_int_equal(sum, 3 * n);
    assert_ok(ferry_free(queue, x));
}

TEST(new_memory_is_safe_from_the_work_on_freed_memory_on_every_queue)
{
    enum { SAME_QUEUE, OPENED_BEFORE, OPENED_AFTER, ALLOCATED_THERE, FREED_THERE, WAYS };
    const ferry_index n = long_length();
    for (int way = SAME_QUEUE; way < WAYS; way++) {
        describe_case("way %d", way);
        ferry_queue *other = NULL;
        uint32_t *x;
        /* A plug-in's memory goes back to it, once the queue that frees it is idle. */
        if (way == FREED_THERE && !is_built_in_driver())
            continue;
        if (way != SAME_QUEUE && way != OPENED_AFTER)
            assert_ok(ferry_open(device->name, &other));
        free_while_busy(queue, way == FREED_THERE ? other : queue, n);
        assert_ok(FERRY_NEW(way >= ALLOCATED_THERE ? other : queue, &x, n));
        if (way == OPENED_AFTER)
            assert_ok(ferry_open(device->name, &other));
        fill_and_expect(other ? other : queue, x, n);
        assert_ok(ferry_close(other));
    }
}

TEST(a_reused_block_has_only_the_size_that_was_asked_for)
{
    enum { N = 20000 };
    uint32_t *x;
    assert_ok(FERRY_NEW(queue, &x, N));
    assert_ok(ferry_free(queue, x));
    assert_refused(ferry_free(queue, x), FERRY_ERROR_ARGUMENT, "no allocation starts there");
    assert_ok(FERRY_NEW(queue, &x, N - 1));
    assert_refused(ferry_fill(queue, x, N, &(uint32_t){0}, sizeof *x), FERRY_ERROR_ARGUMENT,
                   "before the end of its allocation");
    assert_ok(ferry_free(queue, x));
    assert_ok(ferry_trim_pool(queue));
}

static size_t heap_after_rounds(ferry_graph *graph, int rounds)
{
    for (uint32_t round = 0; round < (uint32_t)rounds; round++) {
        uint32_t *x;
        assert_ok(FERRY_NEW(queue, &x, 20000 + round % 7 * 10000));
        if (round % 8 == 0)
            assert_ok(ferry_graph_set(graph, "step_range", "key", &round, sizeof round));
        assert_ok(ferry_graph_replay(graph));
        assert_ok(ferry_free(queue, x));
        if (round % 256 == 0)
            assert_ok(ferry_wait(queue));
    }
    assert_ok(ferry_wait(queue));
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

TEST(replays_and_allocations_leave_memory_flat)
{
    if (IS_SANITIZED || tiny_run || is_simulated())
        skip_because("it takes the C library's heap, and many launches");
    const bool is_quick = runs_host_code() || !pointers_stand_for_buffers();
    const int rounds = is_quick && full_tests() ? 1000000 : is_quick ? 10000 : 3000;
    uint32_t *x = new_bare(uint32_t, 1);
    ferry_graph *graph;
    assert_ok(ferry_graph_begin(queue));
    assert_ok(step_range(queue, ferry_range(1), 0, x));
    assert_ok(ferry_graph_end(queue, &graph));
    const size_t before = heap_after_rounds(graph, 2000), after = heap_after_rounds(graph, rounds);
    ferry_graph_destroy(graph);
    /* The heap's smallest block has 32 bytes. */
    assert_in_range(after, 0, before + 16 * (size_t)rounds / (rounds < 1000000 ? 1 : 16));
}
