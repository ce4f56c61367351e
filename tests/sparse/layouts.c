/* `auto` finds what a matrix allows, tells so, and is right in that layout. */
#include "trial.h"

#include <stdlib.h>

enum { ROWS = 2048, LENGTH = 24, FAR = 1 << 17 };

typedef int32_t column_rule(int32_t row, int32_t k);

/* A column from the k-th of a row's equal parts of `span`, so that the row is sorted. */
static int32_t scattered(int32_t row, int32_t k, int32_t span)
{
    uint64_t seed = (uint64_t)row * LENGTH + (uint64_t)k;
    return k * (span / LENGTH) + (int32_t)random_below(&seed, span / LENGTH);
}

static int32_t on_diagonals(int32_t row, int32_t k)
{
    return row + k * k;
}

static int32_t in_blocks_of_six(int32_t row, int32_t k)
{
    return scattered(row / 6, k, 3000);
}

static int32_t near_the_row(int32_t row, int32_t k)
{
    return 32 * row + scattered(row, k, 60000);
}

static int32_t anywhere(int32_t row, int32_t k)
{
    return scattered(row, k, FAR);
}

static int32_t anywhere_backwards(int32_t row, int32_t k)
{
    return anywhere(row, LENGTH - 1 - k);
}

static int32_t in_a_few_places(int32_t row, int32_t k)
{
    return anywhere(row % 7, k);
}

static const struct {
    column_rule *column;
    size_t cache_bytes;
    const char *variant;
    double most_bytes; /* an entry of f64, all told */
} cases[] = {
    {on_diagonals, 0, "sliced/diagonal", 9.25},
    {in_blocks_of_six, 0, "sliced/shared", 9.75},
    {near_the_row, 0, "sliced/16-bit", 11},
    {anywhere, 0, "sliced/32-bit", 13},
    {anywhere, SIZE_MAX, "sliced/32-bit", 13},
    {anywhere, FAR * sizeof(double) / 2, "sliced/panels", 17},
    {anywhere_backwards, FAR * sizeof(double) / 2, "sliced/32-bit", 13},
    {in_a_few_places, FAR * sizeof(double) / 2, "sliced/32-bit", 13},
};

TEST(auto_finds_each_layout)
{
    static int64_t offsets[ROWS + 1];
    static int32_t columns[ROWS * LENGTH];
    for (int32_t row = 0; row <= ROWS; row++)
        offsets[row] = row * LENGTH;
    for (int c = 0; c < COUNT_OF(cases); c++) {
        for (int32_t k = 0; k < ROWS * LENGTH; k++)
            columns[k] = cases[c].column(k / LENGTH, k % LENGTH);
        const pattern p = {cases[c].variant, ROWS, FAR, ROWS * LENGTH, offsets, columns};
        const settings s = {.options = {.strategy = "auto",
                                        .compute_units = 1,
                                        .cache_bytes = cases[c].cache_bytes},
                            .type = FERRY_F64};
        uint64_t seed = first_seed;
        trial t = begin_trial(&p, s, &seed);
        const ferry_spmv_report *report = ferry_spmv_plan_report(t.plan);
        assert_string_equal(report->variant, cases[c].variant);
        assert_in_range(report->bytes, ROWS * LENGTH * sizeof(double),
                        ROWS * LENGTH * cases[c].most_bytes);
        assert_true(report->seconds > 0);
        check_product(&t);
        end_trial(&t);
    }
}
