/* Work that is recorded once and replayed, beside the same work in plain launches or loops. */
#include "harness/steps.h"
#include "harness/suite.h"
#include "kernels/graphs.h"

#include <ferry/graph.h>

#include <pthread.h>
#include <string.h>

enum { REPLAYS = 3, BINS = 3 };

static ferry_graph *end_recording(void)
{
    ferry_graph *graph;
    assert_ok(ferry_graph_end(queue, &graph));
    return graph;
}

TEST(a_replay_runs_launches_copies_and_fills_in_order)
{
    const ferry_index n = range_length(), half = n / 2;
    uint32_t *x = random_array(uint32_t, n), *on_device = twin(x);
    assert_ok(ferry_graph_begin(queue));
    for (uint32_t key = 0; key < 3; key++) {
        assert_ok(step_range(queue, ferry_range(n), key, on_device));
        assert_ok(step_range(queue, ferry_range(0), key, on_device));
        assert_ok(ferry_fill(queue, on_device + key, 1, &key, sizeof key));
        assert_ok(ferry_copy(queue, on_device + n - half, on_device + key % 2,
                             (size_t)half * sizeof *x - key));
        assert_ok(step_teams(queue, ferry_teams(50, 3), key, on_device + n - 50));
    }
    assert_ok(ferry_copy(queue, on_device + 16, on_device, 16 * sizeof *x));
    ferry_graph *graph = end_recording();
    assert_twins_agree();
    for (int replay = 0; replay < REPLAYS; replay++) {
        assert_ok(ferry_graph_replay(graph));
        for (uint32_t key = 0; key < 3; key++) {
            step_on_host(x, n, key);
            x[key] = key;
            memcpy(x + n - half, x + key % 2, (size_t)half * sizeof *x - key);
            step_on_host(x + n - 50, 50, key);
        }
        memcpy(x + 16, x, 16 * sizeof *x);
    }
    ferry_graph_destroy(graph);
    assert_twins_agree();
}

typedef struct {
    double sum;
    float bins[BINS], unused;
} sums;

/* Each kernel needs all of the one before, and a sum that stays on the device. */
static void normalise(ferry_index n, double *x, double *y, sums *on_device, sums *on_host)
{
    for (int round = 0; round < 2; round++) {
        assert_ok(sum_roughly(queue, ferry_range(n), x, &on_device->sum, on_device->bins, BINS));
        assert_ok(turn_and_divide(queue, ferry_range(n), n, 0.1, &on_device->sum, x, y));
        assert_ok(
            sum_roughly(queue, ferry_range(n), y, &on_host[round].sum, on_host[round].bins, BINS));
        assert_ok(turn_and_divide(queue, ferry_range(n), n, 0.3, &on_device->sum, y, x));
    }
}

TEST(a_replay_gives_the_bits_of_plain_launches_and_its_results_reach_the_host)
{
    const ferry_index n = range_length();
    double *plain = new_input(double, n), *replayed = new_input(double, n);
    for (ferry_index i = 0; i < n; i++)
        plain[i] = replayed[i] = random_real(&seed) * (double)(1 + i % 1000);
    double *x = twin(replayed), *y = new_bare(double, n);
    sums *on_device = new_bare(sums, 1), wanted[2] = {{0}}, found[2] = {{0}};
    assert_ok(ferry_graph_begin(queue));
    normalise(n, x, y, on_device, found);
    ferry_graph *graph = end_recording();
    assert_memory_equal(found, wanted, sizeof found);
    for (int replay = 0; replay < REPLAYS; replay++) {
        normalise(n, twin(plain), y, on_device, wanted);
        assert_ok(ferry_graph_replay(graph));
        assert_true(found[1].sum > 0.1 * (double)n);
        assert_memory_equal(found, wanted, sizeof found);
    }
    ferry_graph_destroy(graph);
    fetch(plain);
    fetch(replayed);
    assert_memory_equal(replayed, plain, (size_t)n * sizeof *plain);
}

TEST(a_later_kernel_reads_a_result_in_pinned_memory)
{
    if (!device->has_pinned_memory)
        skip_because("the device has no pinned memory");
    enum { N = 40 };
    double *x = random_whole_doubles(N, 2, 2), *y = new_output(double, N);
    const double *from = twin(x);
    double *to = twin(y);
    sums *pinned;
    assert_ok(FERRY_NEW_IN(queue, FERRY_PINNED_MEMORY, &pinned, 1));
    *pinned = (sums){0};
    assert_ok(ferry_graph_begin(queue));
    assert_ok(sum_roughly(queue, ferry_range(N), from, &pinned->sum, pinned->bins, BINS));
    assert_ok(turn_and_divide(queue, ferry_range(N), N, 0, &pinned->sum, from, to));
    ferry_graph *graph = end_recording();
    assert_ok(ferry_graph_replay(graph));
    assert_true(pinned->sum == 2 * N);
    ferry_graph_destroy(graph);
    assert_ok(ferry_free(queue, pinned));
    for (int i = 0; i < N; i++)
        y[i] = 2.0 / (2 * N);
    assert_twins_agree();
}

TEST(scans_and_views_are_replayed)
{
    typedef FERRY_VIEW(uint32_t, 2) grid;
    const ferry_index n = range_length();
    uint32_t *x = random_array(uint32_t, n), *on_device = twin(x), totals[2] = {0};
    grid whole, column;
    assert_ok(ferry_view_wrap(&whole, on_device, 4, 4));
    assert_ok(ferry_subview(&column, whole, ferry_whole(), ferry_span(1, 2)));
    assert_ok(ferry_graph_begin(queue));
    assert_ok(ferry_view_fill(queue, column, 7));
    assert_ok(ferry_scan_u32(queue, FERRY_INCLUSIVE, 16, on_device, on_device, &totals[0]));
    assert_ok(ferry_scan_u32(queue, FERRY_INCLUSIVE, n, on_device, on_device, &totals[1]));
    ferry_graph *graph = end_recording();
    for (int replay = 0; replay < 2; replay++) {
        assert_ok(ferry_graph_replay(graph));
        x[1] = x[5] = x[9] = x[13] = 7;
        for (int k = 0; k < 2; k++) {
            for (ferry_index i = 1; i < (k ? n : 16); i++)
                x[i] += x[i - 1];
            assert_int_equal(totals[k], x[(k ? n : 16) - 1]);
        }
    }
    ferry_graph_destroy(graph);
    assert_twins_agree();
}

#define SET(graph, launch, parameter, value) \
    ferry_graph_set(graph, launch, parameter, &(value), sizeof(value))

TEST(values_and_pointers_change_between_replays)
{
    const ferry_index n = range_length();
    uint32_t *x = random_array(uint32_t, n), *y = random_array(uint32_t, n), *first = twin(x);
    uint32_t *second = twin(y), key = 5;
    uint64_t sum = 0;
    char label[] = "early";
    assert_ok(ferry_graph_begin(queue));
    assert_ok(step_range(queue, ferry_with_label(ferry_range(n), label), 1, first));
    label[0] = '\0';
    assert_ok(step_range(queue, ferry_range(n), 2, first));
    assert_ok(add_up(queue, ferry_range(n), first, &sum));
    ferry_graph *graph = end_recording();

    assert_ok(SET(graph, "early", "key", key));
    assert_ok(ferry_graph_replay(graph));
    step_on_host(x, n, 5);
    step_on_host(x, n, 2);
    assert_int_equal(sum, sum_on_host(x, n));

    key = 9;
    assert_ok(SET(graph, "step_range", "key", key));
    assert_ok(SET(graph, "early", "x", second));
    assert_ok(SET(graph, "add_up", "x", second));
    assert_ok(ferry_graph_replay(graph));
    step_on_host(y, n, 9);
    step_on_host(x, n, 9);
    assert_int_equal(sum, sum_on_host(y, n));
    ferry_graph_destroy(graph);
    assert_twins_agree();
}

TEST(a_queued_replay_keeps_the_values_that_it_had)
{
    const ferry_index n = range_length();
    uint32_t *x = random_array(uint32_t, n), *on_device = twin(x);
    assert_ok(ferry_graph_begin(queue));
    assert_ok(step_range(queue, ferry_range(n), 0, on_device));
    ferry_graph *graph = end_recording();
    for (uint32_t key = 0; key < 20; key++) {
        assert_ok(SET(graph, "step_range", "key", key));
        assert_ok(ferry_graph_replay(graph));
    }
    ferry_graph_destroy(graph);
    for (uint32_t key = 0; key < 20; key++)
        step_on_host(x, n, key);
    assert_twins_agree();
}

TEST(a_pointer_may_be_set_to_one_that_aliases)
{
    enum { N = 1 };
    double *x = random_whole_doubles(3, 4, 4), *from = twin(x);
    assert_ok(ferry_graph_begin(queue));
    assert_ok(turn_and_divide(queue, ferry_range(N), N, 1, from + 1, from, new_bare(double, N)));
    ferry_graph *graph = end_recording();
    assert_ok(SET(graph, "turn_and_divide", "to", from));
    assert_ok(ferry_graph_replay(graph));
    assert_ok(ferry_graph_replay(graph));
    ferry_graph_destroy(graph);
    x[0] = (4.0 / 4 + 1) / 4 + 1;
    assert_twins_agree();
}

TEST(a_setting_that_is_refused_changes_nothing)
{
    uint32_t *x = random_array(uint32_t, 9), *on_device = twin(x), key = 3, *on_host = x;
    uint64_t sum = 0, *place = &sum;
    assert_ok(ferry_graph_begin(queue));
    assert_ok(ferry_fill(queue, new_bare(uint32_t, 99), 99, &key, sizeof key));
    assert_ok(step_range(queue, ferry_with_label(ferry_range(9), "both"), 1, on_device));
    assert_ok(add_up(queue, ferry_with_label(ferry_range(9), "both"), on_device, &sum));
    ferry_graph *graph = end_recording();
    assert_refused(SET(graph, "step", "key", key), FERRY_ERROR_ARGUMENT, "called step");
    assert_refused(SET(graph, "(fill)", "to", on_device), FERRY_ERROR_ARGUMENT, "of yours");
    assert_refused(SET(graph, "both", "key", key), FERRY_ERROR_ARGUMENT,
                   "add_up: it has no parameter key");
    assert_refused(SET(graph, "step_range", "key", sum), FERRY_ERROR_ARGUMENT, "4 bytes, not 8");
    assert_refused(SET(graph, "add_up", "sum", place), FERRY_ERROR_ARGUMENT, "a result");
    assert_refused(ferry_graph_set(graph, "both", "x", NULL, 8), FERRY_ERROR_ARGUMENT, "NULL");
    if (!device->uses_host_memory)
        assert_refused(SET(graph, "both", "x", on_host), FERRY_ERROR_ARGUMENT, "cannot reach");
    assert_ok(ferry_graph_replay(graph));
    ferry_graph_destroy(graph);
    step_on_host(x, 9, 1);
    assert_int_equal(sum, sum_on_host(x, 9));
    assert_twins_agree();
}

#define assert_unrecorded(call, words) assert_refused(call, FERRY_ERROR_ARGUMENT, words)

TEST(calls_that_cannot_be_replayed_are_named_and_the_recording_goes_on)
{
    typedef FERRY_VIEW(uint32_t, 1) row;
    uint32_t *x = random_array(uint32_t, 9), *on_device = twin(x);
    row near, far;
    ferry_event *event;
    ferry_graph *empty, *none = (void *)x;
    assert_ok(ferry_view_wrap(&near, x, 9));
    assert_ok(ferry_view_wrap(&far, on_device, 9));
    assert_ok(ferry_event_create(queue, &event));
    assert_unrecorded(ferry_graph_end(queue, &none), "not recording");
    assert_null(none);
    assert_ok(ferry_graph_begin(queue));
    empty = end_recording();
    assert_ok(ferry_graph_replay(empty));

    assert_ok(ferry_graph_begin(queue));
    assert_unrecorded(ferry_graph_begin(queue), "already recording");
    assert_unrecorded(ferry_wait(queue), "ferry_wait cannot be replayed");
    assert_unrecorded(ferry_copy(queue, x, on_device, 4), "a copy to or from the host");
    assert_unrecorded(ferry_copy(queue, on_device, x, 4), "a copy to or from the host");
    assert_unrecorded(ferry_view_copy(queue, near, far), "a copy to or from the host");
    assert_unrecorded(ferry_view_fill(queue, near, 0), "a fill of the host's");
    assert_unrecorded(ferry_event_record(queue, event), "ferry_event_record");
    assert_unrecorded(ferry_queue_after(queue, event), "ferry_queue_after");
    assert_unrecorded(ferry_graph_replay(empty), "ferry_graph_replay");
    assert_unrecorded(step_range(queue, ferry_range(-1), 0, on_device), "negative extent");
    assert_ok(step_range(queue, ferry_range(9), 4, on_device));
    ferry_graph *graph = end_recording();
    assert_ok(ferry_graph_replay(graph));
    ferry_graph_destroy(graph);
    ferry_graph_destroy(empty);
    ferry_graph_destroy(NULL);
    ferry_event_destroy(event);
    assert_unrecorded(ferry_graph_replay(NULL), "NULL");
    step_on_host(x, 9, 4);
    assert_twins_agree();
}

TEST(memory_cannot_be_freed_while_a_graph_uses_it)
{
    uint32_t *x, *y;
    assert_ok(FERRY_NEW(queue, &x, 9));
    assert_ok(ferry_graph_begin(queue));
    assert_ok(FERRY_NEW(queue, &y, 9));
    assert_ok(step_range(queue, ferry_range(4), 0, x + 5));
    assert_unrecorded(ferry_free(queue, x), "as x of kernel step_range");
    ferry_graph *first = end_recording();
    assert_ok(ferry_graph_begin(queue));
    assert_ok(step_teams(queue, ferry_teams(4, 1), 0, x));
    ferry_graph *second = end_recording();
    ferry_graph_destroy(second);
    assert_unrecorded(ferry_free(queue, x), "as x of kernel step_range");
    assert_ok(SET(first, "step_range", "x", y));
    assert_ok(ferry_free(queue, x));
    assert_unrecorded(ferry_free(queue, y), "destroy the graph first");
    ferry_graph_destroy(first);
    assert_ok(ferry_free(queue, y));
}

TEST(a_graph_may_outlive_its_queue_and_then_says_so)
{
    ferry_queue *other;
    ferry_graph *graph;
    uint32_t *x, key = 0;
    assert_ok(ferry_open(device->name, &other));
    assert_ok(FERRY_NEW(queue, &x, 9));
    for (int k = 0; k < 2; k++) {
        assert_ok(ferry_graph_begin(other));
        assert_ok(step_range(other, ferry_range(9), 0, x));
        if (k == 0)
            assert_ok(ferry_graph_end(other, &graph));
    }
    assert_ok(ferry_close(other));
    assert_ok(ferry_free(queue, x));
    assert_unrecorded(ferry_graph_replay(graph), "its queue has been closed");
    assert_unrecorded(SET(graph, "step_range", "key", key), "its queue has been closed");
    ferry_graph_destroy(graph);
}

static void *step_and_wait(void *x)
{
    return step_range(queue, ferry_range(9), 1, x) || ferry_wait(queue) ? NULL : x;
}

static void *begin_and_leave(void *x)
{
    return ferry_graph_begin(queue) ? NULL : x;
}

TEST(another_threads_calls_are_not_recorded)
{
    uint32_t *x = random_array(uint32_t, 9), *on_device = twin(x);
    pthread_t other;
    void *outcome;
    assert_ok(ferry_graph_begin(queue));
    assert_ok(step_range(queue, ferry_range(9), 2, on_device));
    /* The second thread is likely to get the first one's identifier. */
    assert_int_equal(pthread_create(&other, NULL, begin_and_leave, on_device), 0);
    pthread_join(other, &outcome);
    assert_non_null(outcome);
    assert_int_equal(pthread_create(&other, NULL, step_and_wait, on_device), 0);
    pthread_join(other, &outcome);
    ferry_graph *graph = end_recording();
    assert_non_null(outcome);
    assert_ok(ferry_graph_replay(graph));
    ferry_graph_destroy(graph);
    step_on_host(x, 9, 1);
    step_on_host(x, 9, 2);
    assert_twins_agree();
}

/* Blocks that fail never draw their tickets. */
TEST(a_failed_reduction_spoils_no_later_one)
{
    const ferry_index n = range_length();
    uint64_t *counts = new_bare(uint64_t, 2), count = 0;
    ferry_index first_bad = n / 2;
    const ferry_status failing = count_or_fail(queue, ferry_range(n), first_bad, counts);
    assert_ok(count_or_fail(queue, ferry_range(n), n, counts + 1));
    assert_refused(finished(failing), FERRY_ERROR_KERNEL, "this index is bad");
    assert_ok(ferry_copy(queue, &count, counts + 1, sizeof count));
    assert_int_equal(count, n);

    assert_ok(ferry_graph_begin(queue));
    assert_ok(count_or_fail(queue, ferry_range(n), first_bad, &count));
    ferry_graph *graph = end_recording();
    assert_refused(ferry_graph_replay(graph), FERRY_ERROR_KERNEL, "count_or_fail");
    first_bad = n;
    count = 0;
    assert_ok(SET(graph, "count_or_fail", "first_bad", first_bad));
    assert_ok(ferry_graph_replay(graph));
    assert_int_equal(count, n);
    ferry_graph_destroy(graph);
}
