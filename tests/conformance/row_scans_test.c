/* The cases of Kokkos's team scan test. */
#include "harness/suite.h"
#include "kernels/row_scans.h"

#define TEMPLATE "../row_scans_typed_test.h"
#include "harness/each_number_type.h"

typedef void checker(ferry_index m, ferry_index n, int team_size, bool with_totals);

/* Short of the full tests, the slow devices get fewer rows. */
static void check_case(checker *check, ferry_index m, ferry_index n)
{
    static const int team_sizes[] = {1, 3, 127};
    ferry_index most_rows = tiny_run ? 1 : !is_small_run() ? m : is_simulated() ? 2 : 101;
    for (int k = 0; k < 2 * COUNT_OF(team_sizes); k++) {
        if (!tiny_run || k == 3)
            check(m < most_rows ? m : most_rows, n, team_sizes[k / 2], k % 2);
    }
}

TEST(rows_i32)
{
    check_case(check_rows_i32, 0, 0);
    check_case(check_rows_i32, 0, 1);
    check_case(check_rows_i32, 1, 0);
}

TEST(rows_u32)
{
    check_case(check_rows_u32, 99, 32);
    check_case(check_rows_u32, 139, 64);
    check_case(check_rows_u32, 163, 128);
}

TEST(rows_i64)
{
    check_case(check_rows_i64, 433, 256);
    check_case(check_rows_i64, 2596, 987);
}

TEST(rows_u64)
{
    check_case(check_rows_u64, 976, 512);
    check_case(check_rows_u64, 1234, 1024);
}

TEST(rows_f32)
{
    check_case(check_rows_f32, 2596, 34);
    check_case(check_rows_f32, 2596, 65);
}

TEST(rows_f64)
{
    check_case(check_rows_f64, 2596, 59);
    check_case(check_rows_f64, 2596, 371);
    check_case(check_rows_f64, 2596, 1311);
}
