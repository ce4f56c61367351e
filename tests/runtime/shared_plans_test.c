/* Two threads on one plan or solver. The second comes in between the first one's launches. */
#include "support/support.h"

#include <ferry/cg.h>
#include <ferry/kernel.h>

#include <pthread.h>
#include <time.h>

/* One row, long enough for several teams to share. */
enum { ENTRIES = 20000 };

static ferry_queue *queue;
static ferry_spmv_plan *plan;
static ferry_cg *solver;

static struct {
    void *(*work)(void *);
    int launches_to_go;
    bool may_be_held_up;
    pthread_t thread;
    bool has_ended;
    ferry_status status;
} intruder;

// NOLINTBEGIN(bugprone-reserved-identifier)
__typeof__(ferry_launch_) __real_ferry_launch_, __wrap_ferry_launch_;

/* An intruder that is rightly held up ends after the launches that it would have disturbed. */
ferry_status __wrap_ferry_launch_(ferry_queue *on, ferry_kernel_ *kernel, const ferry_shape *shape,
                                  void **arguments)
{
    if (intruder.launches_to_go > 0 && --intruder.launches_to_go == 0) {
        struct timespec deadline;
        clock_gettime(CLOCK_REALTIME, &deadline);
        deadline.tv_nsec += 200000000;
        deadline.tv_sec += deadline.tv_nsec / 1000000000;
        deadline.tv_nsec %= 1000000000;
        assert_int_equal(pthread_create(&intruder.thread, NULL, intruder.work, NULL), 0);
        intruder.has_ended = pthread_timedjoin_np(intruder.thread, NULL,
                                                  intruder.may_be_held_up ? &deadline : NULL) == 0;
    }
    return __real_ferry_launch_(on, kernel, shape, arguments);
}
// NOLINTEND(bugprone-reserved-identifier)

static void intrude_at_second_launch(void *(*work)(void *), bool may_be_held_up)
{
    intruder.may_be_held_up = may_be_held_up;
    intruder.work = work;
    intruder.launches_to_go = 2;
}

static ferry_status intruders_status(void)
{
    assert_int_equal(intruder.launches_to_go, 0);
    if (!intruder.has_ended)
        assert_int_equal(pthread_join(intruder.thread, NULL), 0);
    return intruder.status;
}

static int open_plan(void **state)
{
    (void)state;
    static const int32_t offsets[] = {0, ENTRIES}, columns[ENTRIES];
    static double values[ENTRIES];
    for (int k = 0; k < ENTRIES; k++)
        values[k] = 1;
    ferry_csr matrix = {1, 1, ENTRIES, FERRY_I32, FERRY_F64, offsets, columns, values};
    return ferry_open("serial", &queue) ||
           ferry_spmv_plan_create(queue, &matrix, &(ferry_spmv_options){.strategy = "flat"}, &plan);
}

static int close_plan(void **state)
{
    (void)state;
    ferry_spmv_plan_destroy(plan);
    return (int)ferry_close(queue);
}

static double intruders_result;

static void *multiply(void *unused)
{
    intruder.status = ferry_spmv_f64(plan, 1, &(double){3}, 0, &intruders_result);
    return unused;
}

static void products_take_turns(void **state)
{
    (void)state;
    double y;
    intrude_at_second_launch(multiply, true);
    assert_ok(ferry_spmv_f64(plan, 1, &(double){1}, 0, &y));
    assert_ok(intruders_status());
    assert_int_equal((int)y, ENTRIES);
    assert_int_equal((int)intruders_result, 3 * ENTRIES);
}

static ferry_status multiply_two(const double *x, double *y)
{
    return ferry_spmm(plan, FERRY_ROW_MAJOR, 2, (ferry_c64){1, 0}, x, 2, (ferry_c64){0}, y, 2);
}

static double intruders_block[2];

static void *multiply_block(void *unused)
{
    intruder.status = multiply_two((double[]){3, 4}, intruders_block);
    return unused;
}

static void products_with_blocks_take_turns(void **state)
{
    (void)state;
    double y[2];
    intrude_at_second_launch(multiply_block, true);
    assert_ok(multiply_two((double[]){1, 2}, y));
    assert_ok(intruders_status());
    for (int k = 0; k < 2; k++)
        assert_true(y[k] == (1 + k) * ENTRIES && intruders_block[k] == (3 + k) * ENTRIES);
}

static void *solve(void *unused)
{
    const ferry_cg_report *report;
    intruder.status = ferry_cg_solve_f64(solver, &(double){3}, &intruders_result, 1e-9, 9, &report);
    return unused;
}

static void a_second_solve_is_refused(void **state)
{
    (void)state;
    double x;
    const ferry_cg_report *report;
    assert_ok(ferry_cg_create(plan, NULL, &solver));
    intrude_at_second_launch(solve, false);
    assert_ok(ferry_cg_solve_f64(solver, &(double){1}, &x, 1e-9, 9, &report));
    assert_true(report->solved);
    assert_int_equal(intruders_status(), FERRY_ERROR_ARGUMENT);
    solve(NULL);
    assert_ok(intruder.status);
    ferry_cg_destroy(solver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(products_take_turns),
                                       cmocka_unit_test(products_with_blocks_take_turns),
                                       cmocka_unit_test(a_second_solve_is_refused)};
    return cmocka_run_group_tests(tests, open_plan, close_plan);
}
