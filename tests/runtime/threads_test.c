/* The openmp device follows OpenMP's variables and the process's CPU mask. */
#include "sample.h"

#include <sched.h>
#include <stdlib.h>

TEST(the_variables_set_the_thread_count)
{
    run_sample((const char *[]){"FERRY_DEVICE=openmp", "OMP_NUM_THREADS=5", NULL}, "units 5\n");
    run_sample(
        (const char *[]){"FERRY_DEVICE=openmp", "OMP_NUM_THREADS=5", "OMP_THREAD_LIMIT=3", NULL},
        "units 3\n");
    run_sample((const char *[]){"FERRY_DEVICE=serial", "OMP_NUM_THREADS=5", NULL}, "units 1\n");
}

TEST(all_work_is_done_when_openmp_withholds_threads)
{
    run_sample(
        (const char *[]){"FERRY_DEVICE=openmp", "OMP_NUM_THREADS=37", "OMP_DYNAMIC=true", NULL},
        "units 37\n");
}

TEST(the_cpu_mask_limits_the_threads)
{
    cpu_set_t all, one;
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    unsetenv("OMP_NUM_THREADS");
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    run_sample((const char *[]){"FERRY_DEVICE=openmp", NULL}, "units 1\n");
    assert_int_equal(sched_setaffinity(0, sizeof all, &all), 0);
}

int main(void)
{
    return run_cases(NULL);
}
