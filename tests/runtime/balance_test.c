/* Threads take over each other's iterations, and the results keep their bits. */
#include <ferry/kernel.h>

/* Iteration 0 waits until another thread has run `awaited`, which lies in the same share. It gives
 * up after some seconds, so that a failure is no hang. */
FERRY_FUNCTION int wait_or_signal(ferry_index i, ferry_index awaited, FERRY_GLOBAL int32_t *flag)
{
    if (i == awaited)
        ferry_atomic_store(flag, 1);
    for (int64_t tries = 0; i == 0 && !ferry_atomic_load(flag); tries++) {
        if (tries == INT64_C(1) << 34)
            return 0;
    }
    return 1;
}

FERRY_KERNEL(hold_up_range, (ferry_index, awaited), (FERRY_INOUT(int32_t), flag),
             (FERRY_INOUT(int32_t), visits))
{
    FERRY_FOR(i)
        visits[i] += wait_or_signal(i, awaited, flag);
}

FERRY_KERNEL(hold_up_teams, (ferry_index, awaited), (FERRY_INOUT(int32_t), flag),
             (FERRY_INOUT(int32_t), visits))
{
    FERRY_TEAMS(i)
        FERRY_SINGLE visits[i] += wait_or_signal(i, awaited, flag);
}

FERRY_KERNEL(hold_up_sum, (ferry_index, awaited), (FERRY_INOUT(int32_t), flag),
             (FERRY_RESULT(double), sum))
{
    FERRY_REDUCE(i, FERRY_SUM(double, sum))
        sum += wait_or_signal(i, awaited, flag) / (double)(i + 1);
}

FERRY_KERNEL(find_strays, (FERRY_INOUT(int32_t), strays))
{
    FERRY_FOR(i, j, k)
        if (i != 0 || k != 0)
            ferry_atomic_add(strays, 1);
}

#if FERRY_HOST_CODE
#include "support/cases.h"

enum { THREADS = 3 }; /* as the test's environment says */
static const ferry_index counts[] = {30, 1000, 100003};
static ferry_queue *queue;

/* A kernel that has lately been quick is not balanced, so the counts rise. */
static void check_taking_over(ferry_status (*kernel)(ferry_queue *, ferry_shape, ferry_index,
                                                     int32_t *, int32_t *),
                              bool of_teams)
{
    assert_int_equal(ferry_queue_device(queue)->compute_units, THREADS);
    for (size_t k = 0; k < sizeof counts / sizeof *counts; k++) {
        const ferry_index count = counts[k];
        int32_t flag = 0, *visits = calloc((size_t)count, sizeof *visits);
        assert_non_null(visits);
        assert_ok(kernel(queue, of_teams ? ferry_teams(count, 1) : ferry_range(count),
                         count / THREADS / 2, &flag, visits));
        for (ferry_index i = 0; i < count; i++)
            assert_int_equal(visits[i], 1);
        free(visits);
    }
}

TEST(others_finish_a_share_that_is_held_up)
{
    check_taking_over(hold_up_range, false);
    check_taking_over(hold_up_teams, true);
}

TEST(a_sum_has_the_same_bits_whoever_adds_its_parts)
{
    const ferry_index count = counts[2];
    double held_up, unhindered, exact = 0;
    int32_t flag = 0;
    assert_ok(hold_up_sum(queue, ferry_range(count), count / THREADS / 2, &flag, &held_up));
    for (int run = 0; run < 20; run++) {
        assert_ok(hold_up_sum(queue, ferry_range(count), -1, &flag, &unhindered));
        assert_memory_equal(&held_up, &unhindered, sizeof held_up);
    }
    for (ferry_index i = count; i > 0; i--)
        exact += 1 / (double)i;
    assert_true(fabs(held_up - exact) < 1e-11);
}

TEST(a_chunk_finds_its_indices_beyond_32_bits)
{
    if (!full_tests())
        skip_because("this takes FERRY_TEST_FULL=1");
    int32_t strays = 0;
    assert_ok(find_strays(queue, ferry_range(1, (INT64_C(1) << 31) + 2, 1), &strays));
    assert_int_equal(strays, 0);
}

int main(void)
{
    return run_cases_on_devices((char *[]){(char[]){"openmp"}, NULL}, &queue);
}
#endif
