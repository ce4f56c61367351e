/* Each mistake gets a status and a message that names it, and changes nothing. */
#include "suite.h"

static const int32_t offsets[] = {0, 2, 2, 4}, columns[] = {0, 3, 1, 2};
static const double values[] = {1, 2, 3, 4};
static const ferry_csr valid = {3, 4, 4, FERRY_I32, FERRY_F64, offsets, columns, values};

static void assert_no_plan(const ferry_csr *matrix, ferry_spmv_options options, const char *words)
{
    ferry_spmv_plan *plan = (void *)&options;
    assert_refused(ferry_spmv_plan_create(queue, matrix, &options, &plan), FERRY_ERROR_ARGUMENT,
                   words);
    assert_null(plan);
}

#define assert_change_refused(change, words)                       \
    do {                                                           \
        ferry_csr matrix = valid;                                  \
        matrix.change;                                             \
        assert_no_plan(&matrix, (ferry_spmv_options){0}, (words)); \
    } while (0)

static void *on_device(const void *data, size_t bytes)
{
    char *copy;
    assert_ok(FERRY_NEW(queue, &copy, (ferry_index)bytes));
    assert_ok(ferry_copy(queue, copy, data, bytes));
    return copy;
}

TEST(bad_descriptions_are_refused)
{
    assert_change_refused(rows = -1, "-1 by 4");
    assert_change_refused(cols = -1, "3 by -1");
    assert_change_refused(rows = INT64_C(1) << 31, "2147483648 by 4");
    assert_change_refused(cols = INT64_C(1) << 31, "3 by 2147483648");
    assert_change_refused(entries = -1, "-1 entries");
    assert_change_refused(entries = INT64_C(1) << 31, "2147483648 entries");
    assert_change_refused(offset_type = FERRY_U32, "offset_type");
    assert_change_refused(value_type = FERRY_I64, "value_type");
    assert_change_refused(value_type = (ferry_type)99, "value_type");
    assert_change_refused(offsets = NULL, "offset array");
    assert_change_refused(columns = NULL, "column array");
    assert_change_refused(values = NULL, "value array");

    void *too_short = on_device(offsets, 3 * sizeof(int32_t));
    assert_change_refused(offsets = too_short, "offset array");
    assert_change_refused(columns = too_short, "column array");
    assert_change_refused(values = too_short, "value array");
    assert_ok(ferry_free(queue, too_short));

    ferry_spmv_plan *plan;
    assert_no_plan(NULL, (ferry_spmv_options){0}, "matrix");
    assert_refused(ferry_spmv_plan_create(NULL, &valid, NULL, &plan), FERRY_ERROR_ARGUMENT,
                   "queue");
    assert_refused(ferry_spmv_plan_create(queue, &valid, NULL, NULL), FERRY_ERROR_ARGUMENT, "plan");
    assert_null(ferry_spmv_plan_report(NULL));
    ferry_spmv_plan_destroy(NULL);
}

TEST(bad_arrays_are_refused)
{
    static const struct {
        int32_t offsets[4], columns[4];
        const char *words;
    } cases[] = {
        {{1, 2, 2, 4}, {0, 3, 1, 2}, "offsets[0] is 1"},
        {{-1, 2, 2, 4}, {0, 3, 1, 2}, "offsets[0] is -1"},
        {{0, -2, 2, 4}, {0, 3, 1, 2}, "offsets[1] is -2"},
        {{0, 3, 2, 4}, {0, 3, 1, 2}, "offsets[2] is 2"},
        {{0, INT32_MAX, 2, 4}, {0, 3, 1, 2}, "offsets[1] is 2147483647"},
        {{0, 2, 2, 3}, {0, 3, 1, 2}, "offsets[3] is 3"},
        {{0, 2, 2, 5}, {0, 3, 1, 2}, "offsets[3] is 5"},
        {{0, 2, 2, 4}, {0, 4, 1, 2}, "columns[1] is 4"},
        {{0, 2, 2, 4}, {0, 3, 1, -1}, "columns[3] is -1"},
        {{0, 2, 2, 4}, {INT32_MIN, 3, 9, 2}, "columns[0] is -2147483648"},
    };
    for (int k = 0; k < COUNT_OF(cases); k++) {
        const int32_t *narrow = cases[k].offsets;
        const int64_t wide[] = {narrow[0], narrow[1], narrow[2], narrow[3]};
        ferry_csr matrix = {3, 4, 4, FERRY_I32, FERRY_F64, narrow, cases[k].columns, values};
        assert_no_plan(&matrix, (ferry_spmv_options){0}, cases[k].words);

        void *wide_on_device = on_device(wide, sizeof wide);
        matrix.offset_type = FERRY_I64;
        matrix.offsets = wide_on_device;
        assert_no_plan(&matrix, (ferry_spmv_options){.operation = FERRY_TRANSPOSE}, cases[k].words);
        assert_ok(ferry_free(queue, wide_on_device));
    }
    const int64_t right_in_32_bits[] = {0, 2 + (INT64_C(1) << 32), 2, 4};
    assert_no_plan(&(ferry_csr){3, 4, 4, FERRY_I64, FERRY_F64, right_in_32_bits, columns, values},
                   (ferry_spmv_options){0}, "offsets[1] is 4294967298");
    assert_change_refused(rows = 0, "offsets[0] is 0");
    assert_change_refused(cols = 0, "columns[0] is 0");
}

TEST(bad_options_are_refused)
{
    static const struct {
        ferry_spmv_options options;
        const char *words;
    } cases[] = {
        {{.strategy = "fastest"}, "\"fastest\""},
        {{.strategy = ""}, "no strategy"},
        {{.operation = (ferry_operation)3}, "not an operation"},
        {{.group_width = -1}, "group width is -1"},
        {{.group_width = 24}, "group width is 24"},
        {{.group_width = 128}, "group width is 128"},
        {{.compute_units = -1}, "compute units are -1"},
        {{.compute_units = INT32_MAX}, "compute units are 2147483647"},
    };
    for (int k = 0; k < COUNT_OF(cases); k++)
        assert_no_plan(&valid, cases[k].options, cases[k].words);
    assert_null(ferry_spmv_strategy_at(-1));
}

TEST(bad_operands_are_refused)
{
    ferry_spmv_plan *plan;
    assert_ok(ferry_spmv_plan_create(queue, &valid, NULL, &plan));
    assert_string_equal(ferry_spmv_plan_report(plan)->strategy, "auto");
    double both[] = {1, 10, 100, 1000, 5, 6, 7};
    double *x = on_device(both, sizeof both), *y = x + 4;
    const struct {
        const double *x;
        double *y;
        const char *words;
    } cases[] = {
        {NULL, y, "vector x"}, {x, NULL, "vector y"}, {y, x, "vector x"},    {x, y + 1, "vector y"},
        {x, x, "overlap"},     {x, y - 1, "overlap"}, {x + 2, x, "overlap"},
    };
    for (int k = 0; k < COUNT_OF(cases); k++)
        assert_refused(ferry_spmv_f64(plan, 1, cases[k].x, 0, cases[k].y), FERRY_ERROR_ARGUMENT,
                       cases[k].words);
    if (!ferry_queue_device(queue)->uses_host_memory) {
        assert_refused(ferry_spmv_f64(plan, 1, both, 0, y), FERRY_ERROR_ARGUMENT, "vector x");
        assert_refused(ferry_spmv_f64(plan, 1, x, 0, both), FERRY_ERROR_ARGUMENT, "vector y");
    }
    assert_refused(ferry_spmv_f32(plan, 1, (float *)x, 0, (float *)y), FERRY_ERROR_ARGUMENT,
                   "of type f64");
    assert_refused(ferry_spmv_f64(NULL, 1, x, 0, y), FERRY_ERROR_ARGUMENT, "plan");
    assert_refused(ferry_spmv_refresh(NULL, values), FERRY_ERROR_ARGUMENT, "plan");
    assert_refused(ferry_spmv_refresh(plan, NULL), FERRY_ERROR_ARGUMENT, "value array");
    assert_refused(ferry_spmv_refresh(plan, y), FERRY_ERROR_ARGUMENT, "value array");

    const double wanted[] = {1, 10, 100, 1000, 2006, 6, 437};
    assert_ok(ferry_spmv_f64(plan, 1, x, 1, y));
    assert_ok(ferry_copy(queue, both, x, sizeof both));
    assert_memory_equal(both, wanted, sizeof wanted);
    ferry_spmv_plan_destroy(plan);
    assert_ok(ferry_free(queue, x));
}

/* The plan's copy of the new values is likely to get the address of the freed ones. */
TEST(freed_values_can_be_replaced)
{
    double both[] = {1, 10, 100, 1000, 0, 0, 0};
    double *x = on_device(both, sizeof both);
    ferry_csr matrix = valid;
    void *old_values = on_device(both, sizeof values);
    matrix.values = old_values;
    ferry_spmv_plan *plan;
    assert_ok(
        ferry_spmv_plan_create(queue, &matrix, &(ferry_spmv_options){.strategy = "flat"}, &plan));
    assert_ok(ferry_free(queue, old_values));
    assert_ok(ferry_spmv_refresh(plan, values));

    assert_ok(ferry_spmv_f64(plan, 1, x, 0, x + 4));
    assert_ok(ferry_copy(queue, both, x, sizeof both));
    assert_true(both[4] == 2001 && both[5] == 0 && both[6] == 430);
    ferry_spmv_plan_destroy(plan);
    assert_ok(ferry_free(queue, x));
}

TEST(a_product_of_any_type_takes_real_parts_and_known_phases)
{
    ferry_spmv_plan *plan;
    assert_ok(ferry_spmv_plan_create(queue, &valid, NULL, &plan));
    double got[] = {1, 1, 1};
    double *x = on_device((const double[]){1, 10, 100, 1000}, 4 * sizeof *x),
           *y = on_device(got, sizeof got);
    const ferry_c64 alpha = {2, 5}, beta = {3, 7};
    assert_refused(ferry_spmv_run(NULL, FERRY_SPMV_WHOLE, alpha, x, beta, y), FERRY_ERROR_ARGUMENT,
                   "plan is NULL");
    assert_refused(ferry_spmv_run(plan, (ferry_spmv_phases)0, alpha, x, beta, y),
                   FERRY_ERROR_ARGUMENT, "phases");
    assert_ok(ferry_spmv_run(plan, FERRY_SPMV_MULTIPLY, alpha, x, beta, y));
    assert_ok(ferry_spmv_run(plan, FERRY_SPMV_FIX_UP, alpha, x, beta, y));
    assert_ok(ferry_copy(queue, got, y, sizeof got));
    assert_true(got[0] == 2 * 2001 + 3 && got[1] == 3 && got[2] == 2 * 430 + 3);
    ferry_spmv_plan_destroy(plan);
    assert_ok(ferry_free(queue, x));
    assert_ok(ferry_free(queue, y));
}
