/* Every strategy on every device against a serial loop. Values are small whole numbers, so any
 * order of addition gives the same bits. */
#include "sparse/spmv.h"
#include "support/support.h"

#include <ferry/ferry.h>

#include <math.h>
#include <stdlib.h>

typedef struct {
    ferry_matrix matrix;
    double alpha, beta, *x, *y;
} product;

static uint64_t seed;

static double small_number(void)
{
    return (double)(random_below(&seed, 17) - 8);
}

static double *small_numbers(ferry_index count)
{
    double *numbers = test_calloc((size_t)count + 1, sizeof *numbers);
    for (ferry_index k = 0; k < count; k++)
        numbers[k] = small_number();
    return numbers;
}

static product make_product(ferry_index rows, ferry_index cols, const int64_t *lengths)
{
    int64_t *offsets = test_calloc((size_t)rows + 1, sizeof *offsets);
    for (ferry_index row = 0; row < rows; row++)
        offsets[row + 1] = offsets[row] + lengths[row];
    int32_t *columns = test_calloc((size_t)offsets[rows] + 1, sizeof *columns);
    for (ferry_index row = 0; row < rows; row++) {
        for (int64_t k = 0; k < lengths[row]; k++) {
            int64_t gap = cols / lengths[row];
            columns[offsets[row] + k] = (int32_t)(k * gap + random_below(&seed, gap));
        }
    }
    ferry_matrix matrix = {rows,    cols,    offsets[rows],
                           offsets, columns, small_numbers(offsets[rows])};
    return (product){matrix, small_number(), small_number(), small_numbers(cols),
                     small_numbers(rows)};
}

static double expected_at(const product *p, ferry_index row)
{
    double sum = 0;
    for (int64_t k = p->matrix.row_offsets[row]; k < p->matrix.row_offsets[row + 1]; k++)
        sum += p->matrix.values[k] * p->x[p->matrix.columns[k]];
    return p->alpha * sum + (p->beta == 0 ? 0 : p->beta * p->y[row]);
}

/* The vector starts 8 bytes past a 16-byte boundary. */
static double *send_vector(ferry_queue *queue, const double *host, ferry_index count)
{
    double *block;
    assert_ok(FERRY_NEW(queue, &block, count + 1));
    assert_ok(ferry_copy(queue, block + 1, host, (size_t)count * sizeof *host));
    return block + 1;
}

static void check_strategy(ferry_queue *queue, const product *p, const char *strategy)
{
    ferry_index rows = p->matrix.rows;
    double *x = send_vector(queue, p->x, p->matrix.cols), *y = send_vector(queue, p->y, rows);
    double *got = small_numbers(rows);
    ferry_spmv_plan *plan;
    assert_ok(ferry_spmv_plan_create(queue, &p->matrix, strategy, &plan));
    assert_ok(ferry_spmv(plan, p->alpha, x, p->beta, y));
    assert_ok(ferry_copy(queue, got, y, (size_t)rows * sizeof *got));
    for (ferry_index row = 0; row < rows; row++) {
        double expected = expected_at(p, row);
        if (got[row] != expected && !(isnan(expected) && isnan(got[row])))
            fail_msg("%s on %s: row %ld is %g, not %g", strategy, ferry_queue_device(queue)->name,
                     (long)row, got[row], expected);
    }
    ferry_spmv_plan_destroy(plan);
    test_free(got);
    assert_ok(ferry_free(queue, x - 1));
    assert_ok(ferry_free(queue, y - 1));
}

static void check_everywhere_and_free(product p)
{
    const ferry_device *device;
    for (int d = 0; (device = ferry_device_at(d)); d++) {
        ferry_queue *queue;
        assert_ok(ferry_open(device->name, &queue));
        for (int s = 0; ferry_spmv_strategy_at(s); s++)
            check_strategy(queue, &p, ferry_spmv_strategy_at(s));
        assert_ok(ferry_close(queue));
    }
    test_free(p.matrix.row_offsets);
    test_free(p.matrix.columns);
    test_free(p.matrix.values);
    test_free(p.x);
    test_free(p.y);
}

/* Most rows have up to `usual` entries, and one in `rarity` up to `longest`. */
static product random_product(ferry_index rows, int64_t usual, int64_t rarity, int64_t longest)
{
    int64_t *lengths = test_calloc((size_t)rows + 1, sizeof *lengths);
    for (ferry_index row = 0; row < rows; row++)
        lengths[row] = random_below(&seed, 1 + (random_below(&seed, rarity) ? usual : longest));
    product made = make_product(rows, usual + longest + 1, lengths);
    test_free(lengths);
    return made;
}

static void random_matrices_match_a_serial_loop(void **state)
{
    (void)state;
    for (int k = 0; k < (full_tests() ? 300 : 30); k++) {
        ferry_index rows = 1 + random_below(&seed, 1 << random_below(&seed, 13));
        int64_t usual = random_below(&seed, 1 << random_below(&seed, 8));
        check_everywhere_and_free(random_product(rows, usual, 100, 1 << random_below(&seed, 14)));
    }
}

static void rows_around_the_size_of_a_tile_are_whole(void **state)
{
    (void)state;
    int64_t lengths[] = {2047, 1, 2048, 0, 2049, 3, 46500, 3, 4096, 128, 129, 0, 0};
    check_everywhere_and_free(make_product(sizeof lengths / sizeof *lengths, 50000, lengths));
}

static void y_is_not_read_when_beta_is_zero(void **state)
{
    (void)state;
    product p = random_product(500, 3, 100, 9000);
    p.beta = 0;
    for (ferry_index row = 0; row < p.matrix.rows; row++)
        p.y[row] = NAN;
    check_everywhere_and_free(p);
}

static void an_infinity_reaches_only_the_rows_that_use_it(void **state)
{
    (void)state;
    product p = random_product(500, 9, 100, 300);
    p.x[0] = p.x[p.matrix.cols - 1] = INFINITY;
    check_everywhere_and_free(p);
}

static void matrices_may_lack_rows_columns_or_entries(void **state)
{
    (void)state;
    check_everywhere_and_free(make_product(0, 5, NULL));
    check_everywhere_and_free(make_product(1, 0, (int64_t[]){0}));
    check_everywhere_and_free(random_product(5000, 0, 1, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_matrices_match_a_serial_loop),
        cmocka_unit_test(rows_around_the_size_of_a_tile_are_whole),
        cmocka_unit_test(y_is_not_read_when_beta_is_zero),
        cmocka_unit_test(an_infinity_reaches_only_the_rows_that_use_it),
        cmocka_unit_test(matrices_may_lack_rows_columns_or_entries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
