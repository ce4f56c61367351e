/* Every variant of the matrix product on every device, beside the triple loop. */
#include "dense/gemm.h"
#include "matrices.h"

#include <ferry/gemm.h>
#include <ferry/graph.h>

#include <math.h>
#include <string.h>

static void check_call(ferry_type type, ferry_index m, ferry_index n, ferry_index k, int transposes,
                       uint64_t *seed)
{
    product p = new_product(type, m, n, k, transposes, seed);
    const ferry_operation on_a = (ferry_operation)p.a.is_transposed,
                          on_b = (ferry_operation)p.b.is_transposed;
    const void *a = k ? start_of(&p.a) : NULL, *b = k ? start_of(&p.b) : NULL;
    assert_ok(type == FERRY_F32
                  ? ferry_gemm_f32(queue, on_a, on_b, m, n, k, (float)p.alpha, a, p.a.stride, b,
                                   p.b.stride, (float)p.beta, start_of(&p.c), p.c.stride)
                  : ferry_gemm_f64(queue, on_a, on_b, m, n, k, p.alpha, a, p.a.stride, b,
                                   p.b.stride, p.beta, start_of(&p.c), p.c.stride));
    finish_product(&p);
}

static dense_operand operand_of(const matrix *m, ferry_index rows, ferry_index columns)
{
    return (dense_operand){"matrix", start_of(m), m->is_transposed ? columns : rows,
                           m->is_transposed ? rows : columns, m->stride};
}

static void check_plan(gemm_plan plan, product p)
{
    const gemm_call call = {(ferry_operation)p.a.is_transposed,
                            (ferry_operation)p.b.is_transposed,
                            p.m,
                            p.n,
                            p.k,
                            {p.type, p.alpha, p.beta, operand_of(&p.a, p.m, p.k),
                             operand_of(&p.b, p.k, p.n), operand_of(&p.c, p.m, p.n)}};
    assert_ok(ferry_multiply_matrices(queue, &call, plan));
    finish_product(&p);
}

/* It compiles a version for nearly each round, slowly, and has its own kernel for real work. */
static bool is_opencl_on_a_cpu(void)
{
    const ferry_device *device = ferry_queue_device(queue);
    return device->device_class == FERRY_CPU && strcmp(device->backend, "opencl") == 0;
}

static int count_rounds(void)
{
    if (is_emulated() || is_opencl_on_a_cpu())
        return full_tests() ? 4 : 2;
    return full_tests() ? 16 : ferry_queue_device(queue)->device_class == FERRY_GPU ? 8 : 4;
}

static void check_tiles(gemm_variant variant, ferry_type type, uint64_t *seed)
{
    gemm_plan tile = {.variant = variant, .stages = 2};
    if (!ferry_plan_gemm_tiles(queue, type, 1024, 1024, 1, &tile)) {
        assert_string_not_equal(ferry_queue_device(queue)->backend, "openmp");
        print_message("variant %d of %s does not fit\n", (int)variant, ferry_type_name(type));
        return;
    }
    const bool is_large = variant == GEMM_LARGE_TILES;
    for (int round = 0; round < count_rounds(); round++) {
        /* One side at a time is long, so that the triple loop stays quick. Ten tiles are two bands.
         */
        const ferry_index down = round % 2 || is_emulated() ? 1 : is_large ? 2 : 10;
        ferry_index m = (is_large ? tile.rows : 1) + random_below(seed, down * tile.rows);
        ferry_index n = (is_large ? tile.columns : 1) +
                        random_below(seed, (round % 2 && !is_emulated() ? 3 : 1) * tile.columns);
        ferry_index k = 1 + random_below(seed, is_emulated() ? 70 : 200);
        if (round % 3 == 0) /* whole runs of 16 bytes */
            m = (m + 3) & -4, n = (n + 3) & -4, k = (k + 3) & -4;
        gemm_plan plan = {.variant = variant, .stages = 2 + (int)random_below(seed, 3)};
        assert_true(ferry_plan_gemm_tiles(queue, type, m, n, k, &plan));
        plan.depth = 32 * (1 + random_below(seed, 8));
        check_plan(plan, new_product(type, m, n, k, round / 4 + round + (int)variant, seed));
    }
}

TEST(tiles_of_every_size_are_exact)
{
    uint64_t seed = 1;
    if (is_sampled_driver(ferry_queue_device(queue))) {
        print_message("left to the full tests\n");
        return;
    }
    const gemm_variant first = is_opencl_on_a_cpu() ? GEMM_SMALL_TILES : GEMM_LARGE_TILES;
    for (gemm_variant variant = first; variant <= GEMM_SMALL_TILES; variant++) {
        check_tiles(variant, FERRY_F32, &seed);
        check_tiles(variant, FERRY_F64, &seed);
    }
}

TEST(products_of_every_shape_are_exact)
{
    static const ferry_index most[][3] = {{560, 180, 300}, {180, 560, 300}, {20, 20, 9000},
                                          {1, 500, 500},   {500, 1, 500},   {1, 1, 9000}};
    const ferry_index scale = is_emulated() ? 8 : 1;
    uint64_t seed = 3;
    for (int round = 0; round < 6 * count_rounds() / (is_emulated() ? 2 : 1); round++) {
        ferry_index sides[3];
        for (int side = 0; side < 3; side++)
            sides[side] = 1 + random_below(&seed, (most[round % 6][side] + scale - 1) / scale);
        const bool is_single =
            random_below(&seed, 2) && !is_sampled_driver(ferry_queue_device(queue));
        check_call(is_single ? FERRY_F32 : FERRY_F64, sides[0], sides[1], sides[2],
                   round / 6 + round, &seed);
    }
}

TEST(empty_sides_are_legal)
{
    uint64_t seed = 2;
    for (int sides = 0; sides < 24; sides++)
        check_call(FERRY_F64, sides & 1 ? 3 : 0, sides & 2 ? 5 : 0, sides & 4 ? 1 : 0, sides / 8,
                   &seed);
}

TEST(public_calls_multiply_and_refuse)
{
    const ferry_operation plain = FERRY_NO_TRANSPOSE, turned = FERRY_TRANSPOSE;
    const float given[] = {1, 2, 3, 4, 5, 6, 1, 1, 1, 1}, wanted[] = {31, 67, 67, 157};
    float *a, got[4];
    assert_ok(FERRY_NEW(queue, &a, 10));
    assert_ok(ferry_copy(queue, a, given, sizeof given));
    assert_ok(ferry_gemm_f32(queue, plain, turned, 2, 2, 3, 2, a, 3, a, 3, 3, a + 6, 2));
    assert_ok(ferry_copy(queue, got, a + 6, sizeof got));
    assert_memory_equal(got, wanted, sizeof got);

    double *d = (double *)(void *)a;
    assert_refused(ferry_gemm_f64(queue, plain, plain, 1, -1, 1, 1, d, 1, d, 1, 0, d + 1, 1),
                   FERRY_ERROR_ARGUMENT, "ferry_gemm_f64: m, n and k");
    assert_refused(ferry_gemm_f64(queue, turned, plain, 2, 1, 1, 1, d, 1, d, 1, 0, d + 2, 1),
                   FERRY_ERROR_ARGUMENT, "matrix A has rows of 2 elements, but a stride of 1");
    assert_refused(ferry_gemm_f64(queue, plain, plain, 1, 1, 1, 1, d, 1, NULL, 1, 0, d + 1, 1),
                   FERRY_ERROR_ARGUMENT, "matrix B of 8 bytes is NULL");
    assert_refused(ferry_gemm_f64(queue, plain, plain, 2, 1, 1, 1, d, 1, d, 1, 0, d + 2, 3),
                   FERRY_ERROR_ARGUMENT, "matrix C of 32 bytes");
    assert_refused(ferry_gemm_f64(queue, plain, plain, 3, 1, 1, 1, d, INT64_MAX, d, 1, 0, d, 1),
                   FERRY_ERROR_ARGUMENT, "overflows");
    assert_refused(
        ferry_gemm_f64(queue, plain, (ferry_operation)3, 1, 1, 1, 1, d, 1, d, 1, 0, d, 1),
        FERRY_ERROR_ARGUMENT, "not an operation");
    assert_refused(ferry_gemm_f64(NULL, plain, plain, 1, 1, 1, 1, d, 1, d, 1, 0, d + 1, 1),
                   FERRY_ERROR_ARGUMENT, "queue");
    assert_ok(ferry_free(queue, a));
}

TEST(without_a_product_c_is_only_scaled)
{
    const ferry_operation plain = FERRY_NO_TRANSPOSE;
    const double given[] = {NAN, INFINITY, NAN, NAN, 1, 2, -0.0, 4}, wanted[] = {8, 16, -0.0, 32};
    const double zeros[4] = {0};
    double *a, got[4];
    assert_ok(FERRY_NEW(queue, &a, 8));
    assert_ok(ferry_copy(queue, a, given, sizeof given));
    double *c = a + 4;
    assert_ok(ferry_gemm_f64(queue, plain, plain, 2, 2, 2, 0, a, 2, a, 2, 2, c, 2));
    assert_ok(ferry_gemm_f64(queue, plain, plain, 2, 2, 2, 0, NULL, 2, c, 2, 2, c, 2));
    assert_ok(ferry_gemm_f64(queue, plain, plain, 2, 2, 0, INFINITY, a, 2, a, 2, 2, c, 2));
    assert_ok(ferry_copy(queue, got, c, sizeof got));
    assert_memory_equal(got, wanted, sizeof got);
    assert_ok(ferry_gemm_f64(queue, plain, plain, 2, 2, 2, 0, a, 2, a, 2, 0, a, 2));
    assert_ok(ferry_copy(queue, got, a, sizeof got));
    assert_memory_equal(got, zeros, sizeof got);
    assert_ok(ferry_free(queue, a));
}

/* The update of a blocked LU, on the quarters of one matrix. */
TEST(blocks_of_one_matrix_are_refused_only_if_they_overlap)
{
    const ferry_operation plain = FERRY_NO_TRANSPOSE, turned = FERRY_TRANSPOSE;
    const double given[] = {0, 0, 1, 2, 0, 0, 3, 4, 5, 6, 1, 1, 7, 8, 1, 1};
    const double wanted[] = {0, 0, 1, 2, 0, 0, 3, 4, 5, 6, -22, -33, 7, 8, -30, -45};
    double *m, got[16];
    assert_ok(FERRY_NEW(queue, &m, 16));
    assert_ok(ferry_copy(queue, m, given, sizeof given));
    double *a = m + 8, *b = m + 2, *c = m + 10;
    assert_ok(ferry_gemm_f64(queue, plain, plain, 2, 2, 2, -1, a, 4, b, 4, 1, c, 4));
    assert_refused(ferry_gemm_f64(queue, plain, plain, 2, 2, 2, 1, a, 4, b, 4, 0, a, 4),
                   FERRY_ERROR_ARGUMENT, "C overlaps the matrix A");
    assert_refused(ferry_gemm_f64(queue, plain, plain, 2, 2, 2, 1, a, 4, m + 5, 4, 0, c, 4),
                   FERRY_ERROR_ARGUMENT, "C overlaps the matrix B");
    assert_refused(ferry_gemm_f64(queue, turned, plain, 1, 2, 3, 1, b, 4, m, 4, 0, c, 4),
                   FERRY_ERROR_ARGUMENT, "C overlaps the matrix A");
    assert_ok(ferry_copy(queue, got, m, sizeof got));
    assert_memory_equal(got, wanted, sizeof got);
    assert_ok(ferry_free(queue, m));
}

TEST(a_product_is_replayed)
{
    const ferry_operation plain = FERRY_NO_TRANSPOSE;
    const double given[] = {1, 2, 3, 4, 0, 0, 0, 0}, wanted[] = {1, 2, 3, 4, 14, 20, 30, 44};
    double *m, got[8];
    ferry_graph *graph;
    assert_ok(FERRY_NEW(queue, &m, 8));
    assert_ok(ferry_copy(queue, m, given, sizeof given));
    assert_ok(ferry_graph_begin(queue));
    assert_ok(ferry_gemm_f64(queue, plain, plain, 2, 2, 2, 1, m, 2, m, 2, 1, m + 4, 2));
    assert_ok(ferry_graph_end(queue, &graph));
    for (int replay = 0; replay < 2; replay++)
        assert_ok(ferry_graph_replay(graph));
    ferry_graph_destroy(graph);
    assert_ok(ferry_copy(queue, got, m, sizeof got));
    assert_memory_equal(got, wanted, sizeof got);
    assert_ok(ferry_free(queue, m));
}

int main(int argc, char **argv)
{
    (void)argc;
    return run_cases_on_devices(argv + 1, &queue);
}
