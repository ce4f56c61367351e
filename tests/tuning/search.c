/* The search, on made-up work whose time follows from its values. The device's clock is the test's
 * own, so a busy machine changes nothing. */
#include "kernels.h"
#include "runtime/queue.h"
#include "suite.h"
#include "support/each_value.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static ferry_queue *queue;
static ferry_backend clocked;
static double now;

static ferry_status create_event(void *device, void **event)
{
    (void)device;
    *event = malloc(sizeof now);
    return FERRY_OK;
}

static ferry_status record_event(void *stream, void *event)
{
    (void)stream;
    *(double *)event = now;
    return FERRY_OK;
}

static ferry_status seconds_between(void *start, void *stop, double *seconds)
{
    *seconds = *(double *)stop - *(double *)start;
    return FERRY_OK;
}

static ferry_status wait_event(void *event)
{
    (void)event;
    return FERRY_OK;
}

static int open_clocked_queue(void **state)
{
    (void)state;
    static device_record device;
    assert_ok(ferry_open("serial", &queue));
    clocked = *queue->backend;
    clocked.create_event = create_event;
    clocked.destroy_event = free;
    clocked.record_event = record_event;
    clocked.wait_event = wait_event;
    clocked.seconds_between = seconds_between;
    device = *queue->device;
    queue->backend = device.backend = &clocked;
    queue->device = &device;
    return 0;
}

static int close_queue(void **state)
{
    (void)state;
    return ferry_close(queue) != FERRY_OK;
}

FERRY_TUNABLE(variant, 0, 1);
FERRY_TUNABLE(rows, 1, 2, 4);
FERRY_TUNABLE(depth, 8, 16, 32);

typedef struct work work;
struct work {
    const char *kernel;
    double (*time)(work *w);
    int variant, rows, depth; /* of the latest run; only variant 1 has a depth */
    int refused_rows, failing_rows, wrong_rows, idle_rows;
    int output, runs, checks, reports, most_runs;
    useconds_t pause;
    uint64_t seed;
    char failures[1024], rows_tried[16];
};

static ferry_status run(void *context)
{
    work *w = context;
    w->runs++;
    w->variant = ferry_tuned(queue, w->kernel, &variant, 1000, 0);
    w->rows = ferry_tuned(queue, w->kernel, &rows, 1000, 2);
    w->depth = w->variant ? ferry_tuned(queue, w->kernel, &depth, 1000, 16) : 0;
    if (w->rows == w->refused_rows)
        return ferry_fail(FERRY_ERROR_UNSUPPORTED, "no room");
    if (w->rows != w->idle_rows)
        w->output = w->rows == w->wrong_rows ? 41 : 42;
    if (w->pause)
        usleep(w->pause);
    now += w->time(w);
    return require_zero(queue, ferry_range(1), w->rows == w->failing_rows);
}

static ferry_status reset(void *context)
{
    const work *w = context;
    now += 1000;
    return w->most_runs && w->runs >= w->most_runs ? ferry_fail(FERRY_ERROR_DEVICE, "enough")
                                                   : FERRY_OK;
}

static ferry_status poison(void *context)
{
    ((work *)context)->output = -1;
    return FERRY_OK;
}

static ferry_status check(void *context)
{
    work *w = context;
    w->checks++;
    return w->output == 42 ? FERRY_OK : ferry_fail(FERRY_ERROR_KERNEL, "got %d", w->output);
}

static void report(void *context, const ferry_candidate *candidate)
{
    work *w = context;
    w->rows_tried[w->reports++ % 15] = (char)('0' + candidate->choices[1].value);
    assert_string_equal(candidate->choices[1].tunable, "rows");
    assert_int_equal(candidate->choices[1].size_class, 1024);
    assert_int_equal(candidate->choices[1].is_tuned, candidate->choices[1].value != 2);
    size_t used = strlen(w->failures);
    if (candidate->failure)
        snprintf(w->failures + used, sizeof w->failures - used, "%s;", candidate->failure);
}

static ferry_search search_of(work *w)
{
    return (ferry_search){INFINITY, reset, run, poison, check, report, w, false};
}

static ferry_search_result searched(work *w)
{
    ferry_search search = search_of(w);
    ferry_search_result found;
    assert_ok(ferry_tune(queue, &search, &found));
    assert_ok(run(w));
    return found;
}

/* No single change from the defaults gains anything. */
static double hidden_best(work *w)
{
    if (w->variant == 0)
        return w->rows == 2 ? 10 : 11;
    return w->rows == 4 && w->depth == 8 ? 5 : 12;
}

static double more_rows_are_faster(work *w)
{
    return 8.0 / w->rows + w->variant;
}

static double fewer_rows_are_faster(work *w)
{
    return w->rows + w->variant;
}

static double rows_hardly_matter(work *w)
{
    return 1 + 0.001 * w->rows;
}

static double only_noise(work *w)
{
    return 1 + 0.1 * random_real(&w->seed);
}

static void all_combinations_are_tried_once(void **state)
{
    (void)state;
    work w = {"hidden", .time = hidden_best};
    ferry_search_result found = searched(&w);
    assert_true(found.is_exhaustive && found.untuned_seconds == 10 && found.tuned_seconds == 5);
    assert_int_equal(found.tunables, 3);
    assert_int_equal(found.candidates, 3 + 3 * 3);
    assert_int_equal(w.reports, found.candidates);
    assert_int_equal(w.checks, 2);
    assert_true(w.variant == 1 && w.rows == 4 && w.depth == 8);
}

static double one_row_is_ruinous(work *w)
{
    return w->rows == 1 ? 100 : 2 - w->variant;
}

static void a_ruinous_value_is_tried_again_only_at_the_end(void **state)
{
    (void)state;
    work w = {"ruined", .time = one_row_is_ruinous};
    assert_int_equal(searched(&w).candidates, 3 + 3 * 3);
    assert_string_equal(w.rows_tried + strlen(w.rows_tried) - 3, "111");
}

static void values_serve_one_device_kernel_and_size_class(void **state)
{
    (void)state;
    searched(&(work){"keyed", .time = more_rows_are_faster});
    assert_int_equal(ferry_tuned(queue, "keyed", &rows, 725, -1), 4);
    assert_int_equal(ferry_tuned(queue, "keyed", &rows, 1448, -1), 4);
    assert_int_equal(ferry_tuned(queue, "keyed", &variant, 1000, -1), -1);
    for (const ferry_index *size = (ferry_index[]){724, 1449, -5, INT64_MAX, 0}; *size; size++)
        assert_int_equal(ferry_tuned(queue, "keyed", &rows, *size, -1), -1);
    assert_int_equal(ferry_tuned(queue, "keyed f32", &rows, 1000, -1), -1);
    assert_int_equal(ferry_tuned(NULL, "keyed", &rows, 1000, -1), -1);
    const ferry_tunable shortened = {"rows", rows.values, 2};
    assert_int_equal(ferry_tuned(queue, "keyed", &shortened, 1000, -1), -1);
    for (int is_same = 0; is_same < 2; is_same++) {
        ferry_queue *other;
        assert_ok(ferry_open(is_same ? "serial" : "openmp", &other));
        assert_int_equal(ferry_tuned(other, "keyed", &rows, 1000, -1), is_same ? 4 : -1);
        assert_ok(ferry_close(other));
    }
}

static void the_fastest_is_discarded_if_it_is_faulty(void **state)
{
    (void)state;
    work cases[] = {{"no room", .refused_rows = 4},
                    {"the code is not zero", .failing_rows = 4},
                    {"got 41", .wrong_rows = 4},
                    {"got -1", .idle_rows = 4}};
    for (work *w = cases; w < cases + 4; w++) {
        w->time = more_rows_are_faster;
        assert_int_equal(searched(w).discarded, 4);
        assert_contains(w->failures, w->kernel);
        assert_int_equal(w->rows, 2);
    }
}

static void small_gains_and_noise_change_nothing(void **state)
{
    (void)state;
    work cases[] = {{"small", .time = rows_hardly_matter}, {"noisy", .time = only_noise}};
    for (work *w = cases; w < cases + 2; w++) {
        ferry_search_result found = searched(w);
        assert_true(found.tuned_seconds == found.untuned_seconds);
        assert_true(w->variant == 0 && w->rows == 2 && w->checks == 1);
    }
}

static void stored_values_stay_until_they_lose(void **state)
{
    (void)state;
    work w = {"resumed", .time = more_rows_are_faster};
    searched(&w);
    w.time = rows_hardly_matter;
    searched(&w);
    assert_int_equal(w.rows, 4);
    w.wrong_rows = 4;
    searched(&w);
    assert_int_equal(w.rows, 2);
    w.time = fewer_rows_are_faster;
    searched(&w);
    assert_int_equal(w.rows, 1);
    w.time = hidden_best;
    searched(&w);
    assert_int_equal(w.rows, 2);
}

static void the_budget_ends_a_search(void **state)
{
    (void)state;
    work w = {"hurried", .time = hidden_best, .pause = 2000};
    ferry_search search = search_of(&w);
    ferry_search_result found;
    search.seconds = 0.015;
    assert_ok(ferry_tune(queue, &search, &found));
    assert_false(found.is_exhaustive);
    assert_in_range(found.candidates, 1, 7);
}

static ferry_status search_again(void *context)
{
    ferry_search search = search_of(context);
    return ferry_tune(queue, &search, NULL);
}

static void bad_searches_are_refused_and_store_nothing(void **state)
{
    (void)state;
    work w = {"stopped", .time = more_rows_are_faster, .wrong_rows = 2};
    ferry_search search = search_of(&w);
    assert_refused(ferry_tune(queue, &search, NULL), FERRY_ERROR_KERNEL, "got 41");
    w = (work){"a|b", .time = more_rows_are_faster, .pause = 1000};
    search.seconds = 0.001;
    assert_refused(ferry_tune(queue, &search, NULL), FERRY_ERROR_ARGUMENT, "cannot be stored");
    w = (work){"stopped", .time = more_rows_are_faster, .most_runs = 2};
    assert_refused(ferry_tune(queue, &search, NULL), FERRY_ERROR_DEVICE, "enough");
    search.run = search_again;
    w.most_runs = 0;
    assert_refused(ferry_tune(queue, &search, NULL), FERRY_ERROR_ARGUMENT, "already");
    search.seconds = NAN;
    assert_refused(ferry_tune(queue, &search, NULL), FERRY_ERROR_ARGUMENT, "budget");
    search.check = NULL;
    assert_refused(ferry_tune(queue, &search, NULL), FERRY_ERROR_ARGUMENT, "check is NULL");
    assert_int_equal(ferry_tuned(queue, "stopped", &rows, 1000, -1), -1);
}

static void tests_can_try_each_value(void **state)
{
    (void)state;
    work w = {"each", .time = hidden_best, .refused_rows = 1};
    ferry_search steps = search_of(&w);
    ferry_search_result tried;
    assert_ok(try_each_value(queue, &steps, 100, &tried));
    assert_int_equal(w.checks, 2 + 2 * 3);
    w = (work){"each", .time = hidden_best};
    assert_ok(try_each_value(queue, &steps, 0, &tried));
    assert_int_equal(w.checks, 1 + 1 + 2 + 2);
    w.idle_rows = 4;
    assert_refused(try_each_value(queue, &steps, 0, &tried), FERRY_ERROR_KERNEL, "rows=4: got -1");
}

int test_search(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_combinations_are_tried_once),
        cmocka_unit_test(a_ruinous_value_is_tried_again_only_at_the_end),
        cmocka_unit_test(values_serve_one_device_kernel_and_size_class),
        cmocka_unit_test(the_fastest_is_discarded_if_it_is_faulty),
        cmocka_unit_test(small_gains_and_noise_change_nothing),
        cmocka_unit_test(stored_values_stay_until_they_lose),
        cmocka_unit_test(the_budget_ends_a_search),
        cmocka_unit_test(bad_searches_are_refused_and_store_nothing),
        cmocka_unit_test(tests_can_try_each_value),
    };
    return cmocka_run_group_tests_name("search", tests, open_clocked_queue, close_queue);
}
