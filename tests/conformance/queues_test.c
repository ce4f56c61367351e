/* Order within and between queues, and queues under several host threads. */
#include "harness/steps.h"
#include "harness/suite.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static uint32_t rounds(void)
{
    return tiny_run ? 3 : 20;
}

TEST(launches_copies_and_fills_run_in_order)
{
    ferry_index n = range_length();
    size_t half_bytes = (size_t)(n / 2) * sizeof(uint32_t);
    uint32_t *x = random_array(uint32_t, n);
    for (uint32_t round = 0; round < rounds(); round++) {
        assert_ok(step_range(queue, ferry_range(n), round, twin(x)));
        assert_ok(ferry_fill(queue, twin(x + round), 1, &round, sizeof round));
        assert_ok(ferry_copy(queue, twin(x + n - n / 2), twin(x), half_bytes));
        assert_ok(step_teams(queue, ferry_teams(50, 3), round, twin(x + n - 50)));
    }
    for (uint32_t round = 0; round < rounds(); round++) {
        step_on_host(x, n, round);
        x[round] = round;
        memcpy(x + n - n / 2, x, half_bytes);
        step_on_host(x + n - 50, 50, round);
    }
    assert_twins_agree();
}

TEST(a_wait_reports_the_first_failure_once)
{
    uint32_t *x = new_bare(uint32_t, 4);
    ferry_status first = step_range(queue, ferry_range(2, 2), 0, x);
    if (first == FERRY_OK)
        first = finished(add_up(queue, ferry_range(2, 2), x, new_bare(uint64_t, 1)));
    assert_refused(first, FERRY_ERROR_KERNEL, "step_range");
    assert_ok(ferry_wait(queue));
}

TEST(a_failure_stays_with_its_queue_and_a_close_reports_it)
{
    ferry_queue *other;
    assert_ok(ferry_open(device->name, &other));
    ferry_status launched = step_range(other, ferry_range(2, 2), 0, new_bare(uint32_t, 4));
    assert_ok(ferry_wait(queue));
    ferry_status closed = ferry_close(other);
    assert_refused(launched == FERRY_OK ? closed : launched, FERRY_ERROR_KERNEL, "step_range");
    assert_ok(ferry_close(NULL));
}

TEST(an_event_marks_work_and_the_time_it_took)
{
    ferry_index n = range_length();
    uint32_t *x = random_array(uint32_t, n), *on_device = twin(x);
    ferry_queue *other;
    ferry_event *start, *stop;
    assert_ok(ferry_open(device->name, &other));
    assert_ok(ferry_event_create(queue, &start));
    assert_ok(ferry_event_create(other, &stop));

    assert_ok(ferry_event_record(other, start));
    for (uint32_t round = 0; round < rounds(); round++)
        assert_ok(step_range(other, ferry_range(n), round, on_device));
    assert_ok(ferry_event_record(other, stop));
    for (uint32_t round = 0; round < rounds(); round++)
        step_on_host(x, n, round);
    /* The comparison goes through the first queue, so only the event orders it. */
    assert_ok(ferry_event_wait(stop));
    assert_twins_agree();

    double seconds = NAN;
    assert_ok(ferry_event_seconds(start, stop, &seconds));
    assert_true(isfinite(seconds) && seconds >= 0);
    ferry_event_destroy(start);
    ferry_event_destroy(stop);
    assert_ok(ferry_close(other));
}

TEST(two_queues_take_turns_through_one_event)
{
    ferry_index n = range_length();
    uint32_t *x = random_array(uint32_t, n), *on_device = twin(x);
    ferry_queue *queues[2] = {queue, NULL};
    ferry_event *handed_over;
    assert_ok(ferry_open(device->name, &queues[1]));
    assert_ok(ferry_event_create(queue, &handed_over));

    for (uint32_t turn = 0; turn < 2 * rounds(); turn++) {
        assert_ok(step_range(queues[turn % 2], ferry_range(n), turn, on_device));
        assert_ok(ferry_event_record(queues[turn % 2], handed_over));
        assert_ok(ferry_queue_after(queues[1 - turn % 2], handed_over));
    }
    ferry_event_destroy(handed_over);

    for (uint32_t turn = 0; turn < 2 * rounds(); turn++)
        step_on_host(x, n, turn);
    assert_twins_agree();
    assert_ok(ferry_close(queues[1]));
}

TEST(a_queue_waits_for_the_event_of_another_device)
{
    ferry_index n = range_length();
    uint32_t *x = random_array(uint32_t, n), *back = new_input(uint32_t, n);
    ferry_queue *abroad;
    ferry_event *done;
    assert_ok(ferry_open(strcmp(device->name, "serial") == 0 ? "openmp" : "serial", &abroad));
    assert_ok(ferry_event_create(queue, &done));

    for (uint32_t round = 0; round < rounds(); round++)
        assert_ok(step_range(queue, ferry_range(n), round, twin(x)));
    assert_ok(ferry_event_record(queue, done));
    assert_ok(ferry_queue_after(abroad, done));
    assert_ok(ferry_copy(abroad, back, twin(x), (size_t)n * sizeof *x));

    for (uint32_t round = 0; round < rounds(); round++)
        step_on_host(x, n, round);
    assert_memory_equal(back, x, (size_t)n * sizeof *x);
    ferry_event_destroy(done);
    assert_ok(ferry_close(abroad));
}

/* cmocka's assertions work on the main thread only, so a worker reports through its status. */
typedef struct {
    ferry_queue *shared; /* or NULL for a queue of its own */
    uint32_t *x;
    ferry_index n;
    ferry_status status;
    char message[200];
} worker;

static ferry_status run_round(ferry_queue *on, worker *self, uint32_t round)
{
    uint32_t *on_device;
    uint64_t sum = 0;
    FERRY_TRY(FERRY_NEW(on, &on_device, self->n));
    FERRY_TRY(ferry_copy(on, on_device, self->x, (size_t)self->n * sizeof *on_device));
    FERRY_TRY(step_range(on, ferry_range(self->n), round, on_device));
    FERRY_TRY(add_up(on, ferry_range(self->n), on_device, &sum));
    FERRY_TRY(ferry_free(on, on_device));
    step_on_host(self->x, self->n, round);
    if (sum != sum_on_host(self->x, self->n))
        return ferry_fail(FERRY_ERROR_KERNEL, "the sum of round %u is wrong", round);
    return FERRY_OK;
}

static ferry_status run_rounds(worker *self)
{
    ferry_queue *own = NULL;
    if (!self->shared)
        FERRY_TRY(ferry_open(device->name, &own));
    for (uint32_t round = 0; round < rounds(); round++)
        FERRY_TRY(run_round(own ? own : self->shared, self, round));
    return ferry_close(own);
}

static void *work(void *argument)
{
    worker *self = argument;
    self->status = run_rounds(self);
    if (self->status != FERRY_OK)
        snprintf(self->message, sizeof self->message, "%s", ferry_error());
    ferry_fail(FERRY_ERROR_DEVICE, "a worker's message");
    return NULL;
}

static void check_threads(ferry_queue *shared)
{
    if (under_oclgrind())
        skip_because("Oclgrind runs one kernel at a time");
    enum { THREADS = 4 };
    worker workers[THREADS];
    pthread_t threads[THREADS];
    for (int k = 0; k < THREADS; k++) {
        ferry_index n = range_length() / (k + 1);
        workers[k] = (worker){.shared = shared, .x = random_array(uint32_t, n), .n = n};
    }
    ferry_fail(FERRY_ERROR_DEVICE, "the main thread's message");
    for (int k = 0; k < THREADS; k++)
        assert_int_equal(pthread_create(&threads[k], NULL, work, &workers[k]), 0);
    for (int k = 0; k < THREADS; k++)
        assert_int_equal(pthread_join(threads[k], NULL), 0);
    for (int k = 0; k < THREADS; k++)
        if (workers[k].status != FERRY_OK)
            fail_msg("thread %d: %s", k, workers[k].message);
    assert_string_equal(ferry_error(), "the main thread's message");
}

TEST(threads_use_their_own_queues)
{
    check_threads(NULL);
}

TEST(threads_share_one_queue)
{
    check_threads(queue);
}
