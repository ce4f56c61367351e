/* Each strategy takes the shape that its rules give, on both sides of every threshold. */
#include "suite.h"

#include <stdlib.h>
#include <string.h>

/* The rows of the upper half have one length, and those of the lower half another. */
typedef struct {
    const char *strategy;
    int32_t half_rows, upper_length, lower_length;
    int group_width;
    const char *variant, *words;
} choice;

enum { UNITS = 4 };

static const choice choices[] = {
    {"thread-row", 1000, 4, 5, 32, "thread-row/staged", "4 x 512 lanes"},
    {"thread-row", 9000, 5, 5, 32, "thread-row/direct", "8 x 1024 lanes"},
    {"block-row", 100, 5, 5, 32, "block-row", "4 x 256 lanes"},
    {"wavefront-row", 1000, 5, 5, 64, "wavefront-row", "32 x 256 lanes; width 64;"},
    {"wavefront-row-lds", 1000, 5, 5, 16, "wavefront-row-lds", "8 x 256 lanes; width 16;"},
    {"wavefront-row-reg", 8, 5, 5, 32, "wavefront-row-reg", "2 x 256 lanes; width 32;"},
    {"vector-row", 100, 1, 1, 64, "vector-row", "width 2"},
    {"vector-row", 100, 4, 5, 64, "vector-row", "width 2"},
    {"vector-row", 100, 5, 5, 64, "vector-row", "width 4"},
    {"vector-row", 100, 64, 64, 64, "vector-row", "width 32"},
    {"vector-row", 100, 65, 65, 64, "vector-row", "32 x 256 lanes; width 64"},
    {"vector-row", 100, 65, 65, 8, "vector-row", "width 8"},
    {"light", 9000, 2, 2, 32, "light", "16 x 256 lanes; width 1; rows claimed 32 "},
    {"light", 100, 3, 3, 32, "light", "width 2; rows claimed 16 "},
    {"line", 100, 0, 1, 32, "line", "rows 512 "},
    {"line", 100, 8, 8, 32, "line", "rows 56 "},
    {"line", 100, 9, 9, 32, "line", "rows 46 "},
    {"line", 100, 16, 16, 32, "line", "rows 28 "},
    {"line", 100, 17, 17, 32, "line", "rows 24 at a time; width 16 "},
    {"line", 100, 509, 509, 32, "line", "rows 1 "},
    {"line-enhance", 100, 31, 32, 32, "line-enhance", "rows 64 at a time; width 1; rounds of 1024"},
    {"line-enhance", 1 << 18, 32, 32, 32, "line-enhance",
     "rows 64 at a time; width 8; rounds of 2048"},
    {"line-enhance", 360000, 23, 24, 32, "line-enhance",
     "rows 128 at a time; width 1; rounds of 1024"},
    {"line-enhance", 360000, 24, 24, 32, "line-enhance",
     "rows 64 at a time; width 4; rounds of 1024"},
    {"flat", 512, 1, 32, 32, "flat", "17 x 256 lanes; width 1; tiles of 1024"},
    {"flat", 100, 33, 1, 32, "flat", "width 4;"},
    {"flat", 100, 1, 64, 32, "flat", "width 4;"},
    {"flat", 100, 65, 1, 32, "flat", "width 16;"},
    {"flat-segment-sum", 1000, 50, 50, 32, "flat-segment-sum", "32 x 256 lanes; tiles of 1024"},
    {"adaptive", 9000, 10, 40, 32, "adaptive/two-halves", "teams 6 and 26; widths 8 and 32"},
    {"adaptive", 9000, 3, 0, 32, "adaptive/two-halves", "teams 30 and 2; widths 2 and 2"},
    {"adaptive", 100, 10, 39, 32, "adaptive/line-enhance", ""},
    {"adaptive", 100, 4, 5, 32, "adaptive/line", ""},
    {"adaptive", 100, 5, 5, 32, "adaptive/line-enhance", ""},
    {"adaptive", 1 << 16, 96, 96, 32, "adaptive/line-enhance", ""},
    {"adaptive", 1 << 16, 96, 97, 32, "adaptive/flat", ""},
    {"adaptive-plus", 1024, 2, 2, 32, "adaptive-plus", "4 x 512 lanes; rows up to 512 "},
    {"adaptive-plus", 30, 700, 700, 32, "adaptive-plus", "20 x 512 lanes; rows up to 16 "},
    {"adaptive-plus", 5, 4095, 4096, 32, "adaptive-plus", "long rows: 5"},
    {"adaptive-plus", 2, 8191, 8192, 32, "adaptive-plus", "long rows: 6"},
};

static void *filled(ferry_index count, float value)
{
    float *array;
    assert_ok(FERRY_NEW(queue, &array, count));
    assert_ok(ferry_fill(queue, array, count, &value, sizeof value));
    return array;
}

/* With one column of ones, and x = y = 1, each row's product tells its length. */
static void check_choice(const choice *c)
{
    int32_t rows = 2 * c->half_rows;
    int32_t *offsets = calloc((size_t)rows + 1, sizeof *offsets);
    float *result = calloc((size_t)rows, sizeof *result);
    assert_true(offsets && result);
    for (int32_t row = 0; row < rows; row++)
        offsets[row + 1] = offsets[row] + (row < c->half_rows ? c->upper_length : c->lower_length);
    void *columns = filled(offsets[rows], 0), *ones = filled(offsets[rows], 1),
         *y = filled(rows, 1);
    const ferry_csr matrix = {rows, 1, offsets[rows], FERRY_I32, FERRY_F32, offsets, columns, ones};
    const ferry_spmv_options options = {
        .strategy = c->strategy, .group_width = c->group_width, .compute_units = UNITS};
    ferry_spmv_plan *plan;
    assert_ok(ferry_spmv_plan_create(queue, &matrix, &options, &plan));
    assert_string_equal(ferry_spmv_plan_report(plan)->variant, c->variant);
    assert_contains(ferry_spmv_plan_report(plan)->description, c->words);

    assert_ok(ferry_spmv_f32(plan, 2, ones, 3, y));
    assert_ok(ferry_copy(queue, result, y, (size_t)rows * sizeof *result));
    for (int32_t row = 0; row < rows; row++)
        assert_true(result[row] == (float)(2 * (offsets[row + 1] - offsets[row]) + 3));
    ferry_spmv_plan_destroy(plan);
    assert_ok(ferry_free(queue, columns));
    assert_ok(ferry_free(queue, ones));
    assert_ok(ferry_free(queue, y));
    free(offsets);
    free(result);
}

TEST(shapes_follow_the_rules)
{
    if (!is_fast() || ferry_queue_device(queue)->max_team_size < 1024)
        skip_because("it needs openmp, or a GPU with teams of 1024");
    for (int k = 0; k < COUNT_OF(choices); k++) {
        if (!is_sampled_build() || choices[k].half_rows < 1 << 16)
            check_choice(&choices[k]);
    }
}
