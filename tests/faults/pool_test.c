/* What the pool asks of a driver, and what it holds. */
#include "injection/faults.h"
#include "kernels.h"
#include "support/cases.h"

#include <stdlib.h>

enum { MIB = 1 << 20 };
#define LIMIT_MIB 8

static ferry_queue *queue;
static long buffers_at_start;

static void open_card(const char *name)
{
    faults.plan = (fault_plan){DRIVER_CALLS, 0, 0};
    assert_ok(ferry_open(name, &queue));
    buffers_at_start = faults.held[BUFFERS];
}

static long buffers(void)
{
    return faults.held[BUFFERS] - buffers_at_start;
}

static void *allocated(size_t bytes)
{
    void *block;
    assert_ok(ferry_allocate(queue, &block, 1, bytes));
    return block;
}

static int set_limit(void **state)
{
    (void)state;
    return setenv("FERRY_POOL_MIB", FERRY_TEXT_(LIMIT_MIB), 1);
}

TEST(a_warm_allocation_and_its_freeing_never_call_the_driver)
{
    static const char *const cards[] = {"cuda:1", "hip:1", "opencl:1"};
    for (size_t k = 0; k < sizeof cards / sizeof *cards; k++) {
        open_card(cards[k]);
        void *first = allocated(MIB);
        const long calls = faults.calls;
        assert_true(calls > 0);
        assert_ok(ferry_free(queue, first));
        assert_ptr_equal(allocated(MIB - 1000), first);
        assert_ok(ferry_free(queue, first));
        assert_int_equal(faults.calls, calls);
        assert_ok(ferry_close(queue));
        assert_int_equal(faults.held[BUFFERS], 0);
    }
}

TEST(idle_memory_stays_within_the_limit_and_goes_back_on_request)
{
    open_card("cuda:1");
    void *blocks[2 * LIMIT_MIB];
    for (int k = 0; k < 2 * LIMIT_MIB; k++)
        blocks[k] = allocated(MIB);
    for (int k = 0; k < 2 * LIMIT_MIB; k++)
        assert_ok(ferry_free(queue, blocks[k]));
    assert_int_equal(buffers(), LIMIT_MIB);
    void *small = allocated(MIB / 2);
    assert_int_equal(buffers(), LIMIT_MIB + 1);
    assert_ok(ferry_trim_pool(queue));
    assert_int_equal(buffers(), 1);
    assert_ok(ferry_free(queue, small));
    assert_ok(ferry_free(queue, allocated(LIMIT_MIB * MIB + 1)));
    assert_int_equal(buffers(), 0);
    assert_ok(ferry_close(queue));
}

TEST(idle_memory_of_every_device_goes_back_before_an_allocation_fails)
{
    open_card("cuda:1");
    ferry_queue *first = queue;
    assert_ok(ferry_free(queue, allocated(MIB)));
    open_card("hip:1");
    /* Two calls select the card. */
    faults.plan.first = faults.plan.last = faults.calls + 3;
    void *block = allocated(2 * MIB);
    assert_string_equal(faults.first_failure, "cuMemAlloc_v2");
    assert_int_equal(buffers(), 0);
    assert_ok(ferry_free(queue, block));
    assert_ok(ferry_close(queue));
    assert_ok(ferry_close(first));
}

/* Gives the queue work that it has not been waited for. */
static void keep_busy(ferry_queue *which, void *block)
{
    assert_ok(ferry_fill(which, block, 1, &(char){0}, 1));
}

TEST(a_queue_takes_a_block_from_its_own_work_but_never_waits_for_anothers)
{
    ferry_queue *other;
    open_card("cuda:1");
    assert_ok(ferry_open("cuda:1", &other));
    void *block = allocated(MIB);
    for (int is_busy = 0; is_busy < 2; is_busy++) {
        if (is_busy)
            keep_busy(queue, block);
        assert_ok(ferry_free(queue, block));
        assert_ptr_equal(allocated(MIB), block);
        assert_int_equal(faults.held[EVENTS], is_busy); /* which the other queue follows */
    }
    keep_busy(other, block);
    assert_ok(ferry_free(queue, block));
    void *fresh = allocated(MIB);
    assert_ptr_not_equal(fresh, block);
    assert_ok(ferry_wait(other));
    assert_ptr_equal(allocated(MIB), block);

    void *stream;
    assert_ok(ferry_native_stream(other, &stream));
    assert_ok(ferry_wait(other));
    assert_ok(ferry_free(queue, block));
    void *third = allocated(MIB);
    assert_ptr_not_equal(third, block);
    assert_ok(ferry_free(other, fresh));
    assert_ok(ferry_free(other, third));
    assert_ok(ferry_close(other));
    assert_ok(ferry_close(queue));
}

TEST(check_and_memory_checkers_bypass_the_pool)
{
    int64_t *x, total;
    open_card("check");
    assert_ok(FERRY_NEW(queue, &x, MIB));
    assert_ok(number(queue, ferry_range(1), false, x + 1, &total));
    assert_ok(ferry_free(queue, x));
    assert_ok(FERRY_NEW(queue, &x, MIB));
    assert_ok(ferry_copy(queue, &total, x + 1, sizeof total));
    assert_int_not_equal(total, 0); /* fresh memory is poisoned */
    assert_ok(ferry_free(queue, x));
    assert_ok(ferry_close(queue));

    unsetenv("FERRY_POOL_MIB");
    for (int is_checked = 0; is_checked < 2; is_checked++) {
        if (is_checked)
            setenv("NV_SANITIZER_INJECTION_PORT_BASE", "49152", 1);
        open_card("cuda:1");
        assert_ok(ferry_free(queue, allocated(MIB)));
        assert_int_equal(buffers(), !is_checked);
        assert_ok(ferry_close(queue));
    }
    unsetenv("NV_SANITIZER_INJECTION_PORT_BASE");
}

TEST(a_limit_that_is_no_number_is_refused)
{
    setenv("FERRY_POOL_MIB", "1G", 1);
    assert_refused(ferry_open("cuda:1", &queue), FERRY_ERROR_ARGUMENT, "FERRY_POOL_MIB is \"1G\"");
    assert_int_equal(faults.held[STREAMS], 0);
}

int main(void)
{
    return run_cases(set_limit);
}
