/* Every variant of the matrix product on every device, beside the triple loop. The numbers are
 * small and whole, so any order of the sums is exact. */
#include "dense/gemm.h"
#include "support/cases.h"
#include <ferry/graph.h>

#include <ferry/type.h>

#include <ferry/ferry.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static ferry_queue *queue;

/* Its allocation ends with its last element. All that is not an element is NaN. */
typedef struct {
    ferry_type type;
    ferry_index lead, stride, count;
    bool is_transposed;
    double *host;
    char *device;
} matrix;

static double *element(const matrix *m, ferry_index i, ferry_index j)
{
    return &m->host[m->lead + (m->is_transposed ? j * m->stride + i : i * m->stride + j)];
}

static void *start_of(const matrix *m)
{
    return m->device + (size_t)m->lead * ferry_type_bytes(m->type);
}

static matrix new_matrix(ferry_type type, ferry_index rows, ferry_index columns, bool is_transposed,
                         bool has_numbers, uint64_t *seed)
{
    ferry_index stored_rows = is_transposed ? columns : rows,
                length = is_transposed ? rows : columns;
    bool is_aligned = random_below(seed, 2);
    matrix m = {.type = type,
                .lead = is_aligned ? 4 : 1 + random_below(seed, 3),
                .stride = is_aligned ? (length + 3) / 4 * 4 : length + random_below(seed, 3),
                .is_transposed = is_transposed};
    m.count = m.lead + (stored_rows ? (stored_rows - 1) * m.stride + length : 0);
    m.host = malloc((size_t)m.count * sizeof *m.host);
    float *singles = malloc((size_t)m.count * sizeof *singles);
    assert_true(m.host && singles);
    for (ferry_index at = 0; at < m.count; at++)
        m.host[at] = NAN;
    for (ferry_index at = 0; has_numbers && at < rows * columns; at++)
        *element(&m, at / columns, at % columns) = (double)(random_below(seed, 17) - 8);
    for (ferry_index at = 0; at < m.count; at++)
        singles[at] = (float)m.host[at];
    assert_ok(ferry_allocate(queue, &m.device, m.count, ferry_type_bytes(type)));
    assert_ok(ferry_copy(queue, m.device, type == FERRY_F32 ? (void *)singles : m.host,
                         (size_t)m.count * ferry_type_bytes(type)));
    free(singles);
    return m;
}

static void free_matrix(matrix *m)
{
    free(m->host);
    assert_ok(ferry_free(queue, m->device));
}

static void assert_device_agrees(const matrix *m)
{
    void *got = malloc((size_t)m->count * sizeof(double));
    assert_non_null(got);
    assert_ok(ferry_copy(queue, got, m->device, (size_t)m->count * ferry_type_bytes(m->type)));
    for (ferry_index at = 0; at < m->count; at++) {
        double value = m->type == FERRY_F32 ? ((float *)got)[at] : ((double *)got)[at];
        if (isnan(m->host[at]) ? !isnan(value) : value != m->host[at])
            fail_msg("element %ld of %ld is %g, not %g", at, m->count, value, m->host[at]);
    }
    free(got);
}

/* Returns false if the variant does not fit the device. */
static bool check_product(gemm_variant variant, ferry_type type, ferry_index m, ferry_index n,
                          ferry_index k, int transposes, uint64_t *seed)
{
    double alpha = (double)(random_below(seed, 4) * 2 - 3),
           beta = (double)(random_below(seed, 3) * 2);
    matrix a = new_matrix(type, m, k, transposes & 1, true, seed);
    matrix b = new_matrix(type, k, n, transposes & 2, true, seed);
    matrix c = new_matrix(type, m, n, false, beta != 0, seed);
    gemm_operand of_a = {k ? start_of(&a) : NULL, a.stride, (ferry_operation)a.is_transposed};
    gemm_operand of_b = {k ? start_of(&b) : NULL, b.stride, (ferry_operation)b.is_transposed};
    ferry_status status =
        ferry_gemm_as(queue, variant,
                      (gemm_call){type, m, n, k, alpha, beta, of_a, of_b, start_of(&c), c.stride});
    if (status != FERRY_ERROR_UNSUPPORTED || variant == GEMM_BEST) {
        assert_ok(status);
        for (ferry_index at = 0; at < m * n; at++) {
            double sum = 0, *result = element(&c, at / n, at % n);
            for (ferry_index step = 0; step < k; step++)
                sum += *element(&a, at / n, step) * *element(&b, step, at % n);
            *result = alpha * sum + (beta == 0 ? 0 : beta * *result);
        }
        assert_device_agrees(&c);
    }
    free_matrix(&a);
    free_matrix(&b);
    free_matrix(&c);
    return status == FERRY_OK;
}

static void check_variant(gemm_variant variant, ferry_type type, uint64_t *seed)
{
    const ferry_device *device = ferry_queue_device(queue);
    bool is_slow = strcmp(device->backend, "check") == 0;
    bool is_real_gpu = device->device_class == FERRY_GPU && !is_slow;
    int rounds = is_real_gpu ? 48 : (full_tests() ? 16 : 4) / (is_slow ? 2 : 1);
    ferry_index side = is_slow ? 140 : 560, depth = is_slow ? 24 : 300;
    for (int round = 0; round < rounds; round++) {
        /* One side at a time is long, so that the triple loop stays quick. */
        ferry_index m = 1 + random_below(seed, round % 2 ? side : side / 3);
        ferry_index n = 1 + random_below(seed, round % 2 ? side / 3 : side);
        if (!check_product(variant, type, m, n, random_below(seed, depth), round / 4 + round,
                           seed)) {
            assert_string_not_equal(device->backend, "openmp");
            print_message("variant %d of %s does not fit %s\n", (int)variant, ferry_type_name(type),
                          device->name);
            return;
        }
    }
    if (!is_slow)
        check_product(variant, type, 1300, 130, 33, 0, seed); /* several bands of tiles */
}

TEST(every_variant_is_exact)
{
    uint64_t seed = 1;
    for (gemm_variant variant = GEMM_LARGE_TILES; variant <= GEMM_PACKED; variant++) {
        if (!is_sampled_driver(ferry_queue_device(queue)))
            check_variant(variant, FERRY_F32, &seed);
        check_variant(variant, FERRY_F64, &seed);
    }
}

TEST(empty_sides_are_legal)
{
    uint64_t seed = 2;
    for (int sides = 0; sides < 24; sides++)
        check_product(GEMM_BEST, FERRY_F64, sides & 1 ? 3 : 0, sides & 2 ? 5 : 0, sides & 4 ? 1 : 0,
                      sides / 8, &seed);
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
