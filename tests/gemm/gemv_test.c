/* The matrix-vector product on every device, beside the double loop. */
#include "matrices.h"

#include <ferry/gemv.h>
#include <ferry/graph.h>

#include <math.h>

/* x and y are single columns, whose strides are 1 or more. */
static void check_call(ferry_type type, ferry_index rows, ferry_index columns, bool is_transposed,
                       uint64_t *seed)
{
    product p = new_product(type, is_transposed ? columns : rows, 1, is_transposed ? rows : columns,
                            is_transposed | 2 * (int)random_below(seed, 2), seed);
    const ferry_operation on_a = (ferry_operation)is_transposed;
    const ferry_index x_stride = p.b.is_transposed ? 1 : p.b.stride;
    assert_ok(type == FERRY_F32
                  ? ferry_gemv_f32(queue, on_a, rows, columns, (float)p.alpha, start_of(&p.a),
                                   p.a.stride, start_of(&p.b), x_stride, (float)p.beta,
                                   start_of(&p.c), p.c.stride)
                  : ferry_gemv_f64(queue, on_a, rows, columns, p.alpha, start_of(&p.a), p.a.stride,
                                   start_of(&p.b), x_stride, p.beta, start_of(&p.c), p.c.stride));
    finish_product(&p);
}

/* From one long row to one long column, since each ratio has its own division of the work. */
TEST(gemv_is_exact_at_every_ratio_of_the_sides)
{
    const ferry_device *device = ferry_queue_device(queue);
    const bool is_thorough = full_tests() || (device->device_class == FERRY_GPU && !is_emulated());
    const int most_bits = is_emulated() ? 16 : is_thorough ? 22 : 18;
    uint64_t seed = 1;
    for (int bits = is_thorough ? 4 : most_bits; bits <= most_bits; bits += 6) {
        for (int row_bits = 0; row_bits <= bits; row_bits += is_thorough ? 2 : bits / 2) {
            for (int form = 0; form < 4; form++) {
                const ferry_index unit = random_below(&seed, 2) ? 4 : 1;
                const ferry_index most_rows = 1 << row_bits, most_columns = 1 << (bits - row_bits);
                const ferry_index rows = most_rows - random_below(&seed, most_rows / 2 + 1) / 2;
                const ferry_index columns =
                    most_columns - random_below(&seed, most_columns / 2 + 1) / 2;
                check_call(form & 2 && !is_sampled_driver(device) ? FERRY_F32 : FERRY_F64, rows,
                           (columns + unit - 1) & -unit, form & 1, &seed);
            }
        }
    }
}

TEST(gemv_with_an_empty_side_scales_y)
{
    uint64_t seed = 2;
    for (int sides = 0; sides < 6; sides++)
        check_call(FERRY_F64, sides / 2 == 1 ? 3 : 0, sides / 2 == 2 ? 5 : 0, sides & 1, &seed);
}

/* The last stands in for rows and columns beyond the matrix, and must not count twice. */
TEST(an_infinity_in_gemv_stays_in_its_row_or_column)
{
    const double given[] = {1, 2, 3, 4, 5, INFINITY, 1, 1, 1, NAN, NAN, NAN};
    const double of_rows[] = {6, INFINITY}, of_columns[] = {5, 7, INFINITY};
    double *a, got[3];
    assert_ok(FERRY_NEW(queue, &a, 12));
    assert_ok(ferry_copy(queue, a, given, sizeof given));
    assert_ok(ferry_gemv_f64(queue, FERRY_NO_TRANSPOSE, 2, 3, 1, a, 3, a + 6, 1, 0, a + 9, 1));
    assert_ok(ferry_copy(queue, got, a + 9, sizeof got));
    assert_memory_equal(got, of_rows, sizeof of_rows);
    assert_ok(ferry_gemv_f64(queue, FERRY_TRANSPOSE, 2, 3, 1, a, 3, a + 6, 1, 0, a + 9, 1));
    assert_ok(ferry_copy(queue, got, a + 9, sizeof got));
    assert_memory_equal(got, of_columns, sizeof of_columns);
    assert_ok(ferry_free(queue, a));
}

/* Both directions are split, so they share the queue's buffer. */
TEST(a_split_gemv_is_replayed)
{
    const ferry_index length = is_emulated() ? 1 << 14 : 1 << 17;
    double *ones, *y, got;
    ferry_graph *graph;
    assert_ok(FERRY_NEW(queue, &ones, length));
    assert_ok(FERRY_NEW(queue, &y, 1));
    assert_ok(ferry_fill(queue, ones, length, &(double){1}, sizeof(double)));
    assert_ok(ferry_fill(queue, y, 1, &(double){0}, sizeof(double)));
    assert_ok(ferry_graph_begin(queue));
    assert_ok(
        ferry_gemv_f64(queue, FERRY_NO_TRANSPOSE, 1, length, 1, ones, length, ones, 1, 1, y, 1));
    assert_ok(ferry_gemv_f64(queue, FERRY_TRANSPOSE, length, 1, 2, ones, 1, ones, 1, 1, y, 1));
    assert_ok(ferry_graph_end(queue, &graph));
    for (int replay = 0; replay < 2; replay++)
        assert_ok(ferry_graph_replay(graph));
    ferry_graph_destroy(graph);
    assert_ok(ferry_copy(queue, &got, y, sizeof got));
    assert_true(got == 6.0 * (double)length);
    assert_ok(ferry_free(queue, ones));
    assert_ok(ferry_free(queue, y));
}

TEST(gemv_refuses_bad_arguments)
{
    const ferry_operation plain = FERRY_NO_TRANSPOSE;
    double *d;
    assert_ok(FERRY_NEW(queue, &d, 8));
    assert_refused(ferry_gemv_f64(queue, plain, 2, -1, 1, d, 2, d + 4, 1, 0, d + 6, 1),
                   FERRY_ERROR_ARGUMENT, "ferry_gemv_f64: m and n are 2 and -1");
    assert_refused(ferry_gemv_f64(queue, plain, 2, 2, 1, d, 2, d + 4, 0, 0, d + 6, 1),
                   FERRY_ERROR_ARGUMENT, "must be positive");
    assert_refused(ferry_gemv_f64(queue, plain, 2, 2, 1, d, 1, d + 4, 1, 0, d + 6, 1),
                   FERRY_ERROR_ARGUMENT, "matrix A has rows of 2 elements, but a stride of 1");
    assert_refused(ferry_gemv_f64(queue, plain, 2, 2, 1, d, 2, d + 4, 1, 0, d + 6, 2),
                   FERRY_ERROR_ARGUMENT, "vector y of 24 bytes");
    assert_refused(ferry_gemv_f64(queue, plain, 2, 2, 1, d, 2, d + 4, 1, 0, d + 5, 1),
                   FERRY_ERROR_ARGUMENT, "vector y overlaps the vector x");
    assert_refused(ferry_gemv_f64(queue, (ferry_operation)3, 2, 2, 1, d, 2, d + 4, 1, 0, d + 6, 1),
                   FERRY_ERROR_ARGUMENT, "not an operation");
    assert_refused(ferry_gemv_f64(NULL, plain, 2, 2, 1, d, 2, d + 4, 1, 0, d + 6, 1),
                   FERRY_ERROR_ARGUMENT, "queue");
    assert_ok(ferry_free(queue, d));
}
