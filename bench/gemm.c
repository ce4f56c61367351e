/* The dense matrix product beside cuBLAS's and OpenBLAS's. */
#include "parts.h"
#include "peers/nvidia.h"

#include "backends/loader/library.h"
#include "harness/machine.h"
#include "harness/measure.h"
#include "workloads/random.h"
#include <ferry/gemm.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEED_A = 1, SEED_B, SEED_PLACES, CHECKED_ELEMENTS = 4096 };

typedef struct {
    ferry_type type;
    int n;
    bool transposes_a, transposes_b;
    double target; /* or 0 */
} gemm_case;

typedef struct {
    gemm_case is;
    ferry_queue *queue;
    void *a, *b, *c, *host;
} product;

static size_t matrix_bytes(const product *p)
{
    return (size_t)p->is.n * (size_t)p->is.n * ferry_type_bytes(p->is.type);
}

/* Of both signs, so that a lost term shows beside the sum's size. */
static double element(const product *p, uint64_t seed, ferry_index at)
{
    double value = random_real_at(seed, at) - 1;
    return p->is.type == FERRY_F32 ? (float)value : value;
}

static ferry_status make_input(product *p, uint64_t seed, void **matrix)
{
    for (ferry_index at = 0; at < (ferry_index)p->is.n * p->is.n; at++) {
        if (p->is.type == FERRY_F32)
            ((float *)p->host)[at] = (float)element(p, seed, at);
        else
            ((double *)p->host)[at] = element(p, seed, at);
    }
    FERRY_TRY(ferry_allocate(p->queue, matrix, (ferry_index)matrix_bytes(p), 1));
    return ferry_copy(p->queue, *matrix, p->host, matrix_bytes(p));
}

/* All ones is a NaN in both types. */
static ferry_status poison(void *state)
{
    const product *p = state;
    return ferry_fill(p->queue, p->c, (ferry_index)matrix_bytes(p), &(uint8_t){0xff}, 1);
}

static double result_at(const product *p, ferry_index at)
{
    return p->is.type == FERRY_F32 ? ((const float *)p->host)[at] : ((const double *)p->host)[at];
}

/* Every element was written, and a sample of them is right. TF32 would fail the bound. */
static ferry_status check(void *state)
{
    const product *p = state;
    const ferry_index n = p->is.n;
    FERRY_TRY(ferry_copy(p->queue, p->host, p->c, matrix_bytes(p)));
    for (ferry_index at = 0; at < n * n; at++) {
        if (!isfinite(result_at(p, at)))
            return WRONG_RESULT("element %ld is not finite", at);
    }
    double tolerance = (p->is.type == FERRY_F32 ? 0x1p-24 : 0x1p-53) * 2 * (double)n;
    for (ferry_index s = 0; s < CHECKED_ELEMENTS; s++) {
        ferry_index at = (ferry_index)(random_word_at(SEED_PLACES, s) >> 8) % (n * n);
        ferry_index i = at / n, j = at % n;
        long double sum = 0;
        for (ferry_index k = 0; k < n; k++)
            sum += (long double)element(p, SEED_A, p->is.transposes_a ? k * n + i : i * n + k) *
                   element(p, SEED_B, p->is.transposes_b ? j * n + k : k * n + j);
        if (!is_within(result_at(p, at), (double)sum, tolerance))
            return WRONG_RESULT("element %ld is %.9g, not %.9Lg", at, result_at(p, at), sum);
    }
    return FERRY_OK;
}

static ferry_status ours(void *state)
{
    const product *p = state;
    const int n = p->is.n;
    ferry_operation on_a = p->is.transposes_a ? FERRY_TRANSPOSE : FERRY_NO_TRANSPOSE;
    ferry_operation on_b = p->is.transposes_b ? FERRY_TRANSPOSE : FERRY_NO_TRANSPOSE;
    return p->is.type == FERRY_F32
               ? ferry_gemm_f32(p->queue, on_a, on_b, n, n, n, 1, p->a, n, p->b, n, 0, p->c, n)
               : ferry_gemm_f64(p->queue, on_a, on_b, n, n, n, 1, p->a, n, p->b, n, 0, p->c, n);
}

static ferry_status race(product *p, contender peer)
{
    FERRY_TRY(make_input(p, SEED_A, &p->a));
    FERRY_TRY(make_input(p, SEED_B, &p->b));
    FERRY_TRY(ferry_allocate(p->queue, &p->c, (ferry_index)matrix_bytes(p), 1));
    short_text name = format_text("%s, %d^3, A%s B%s", ferry_type_name(p->is.type), p->is.n,
                                  p->is.transposes_a ? "'" : "", p->is.transposes_b ? "'" : "");
    entrant both[] = {{.who = {"Ferry", ours, NULL}, .state = p}, {.who = peer, .state = p}};
    comparison rules = {
        .name = name.text, .queue = p->queue, .state = p, .poison = poison, .check = check};
    FERRY_TRY(time_entrants(&rules, both, 2, 0));
    double gigaflop = 2e-9 * pow(p->is.n, 3), ratio = both[1].median / both[0].median;
    printf("  %s: Ferry %.0f, %s %.0f GFLOP/s, ratio %.3f", name.text, gigaflop / both[0].median,
           peer.name, gigaflop / both[1].median, ratio);
    if (p->is.target > 0)
        printf(", target at least %.2f: %s", p->is.target, verdict(ratio >= p->is.target));
    putchar('\n');
    return FERRY_OK;
}

static ferry_status run_cases(ferry_queue *queue, const gemm_case *cases, contender peer)
{
    ferry_status status = FERRY_OK;
    for (; cases->n && status == FERRY_OK; cases++) {
        product p = {.is = *cases, .queue = queue};
        p.host = malloc(matrix_bytes(&p));
        status = p.host ? race(&p, peer) : out_of_host_memory();
        ferry_free(queue, p.a);
        ferry_free(queue, p.b);
        ferry_free(queue, p.c);
        free(p.host);
    }
    return status;
}

#define CBLAS_GEMM(T)                                                                       \
    (int order, int on_a, int on_b, int m, int n, int k, T alpha, const T *a, int a_stride, \
     const T *b, int b_stride, T beta, T *c, int c_stride)
static void(*sgemm) CBLAS_GEMM(float);
static void(*dgemm) CBLAS_GEMM(double);

static ferry_status by_openblas(void *state)
{
    enum { ROW_MAJOR = 101, PLAIN = 111 };
    const product *p = state;
    int n = p->is.n, on_a = PLAIN + p->is.transposes_a, on_b = PLAIN + p->is.transposes_b;
    if (p->is.type == FERRY_F32)
        sgemm(ROW_MAJOR, on_a, on_b, n, n, n, 1, p->a, n, p->b, n, 0, p->c, n);
    else
        dgemm(ROW_MAJOR, on_a, on_b, n, n, n, 1, p->a, n, p->b, n, 0, p->c, n);
    return FERRY_OK;
}

static ferry_status on_cpu(ferry_queue *queue)
{
    const ferry_device *device = ferry_queue_device(queue);
    /* Its own choice falls back to older instructions on processors that it does not know. */
    if (strcmp(device->target, "avx512") == 0)
        setenv("OPENBLAS_CORETYPE", "SkylakeX", 1);
    void (*set_threads)(int threads);
    const char *(*configuration)(void);
    const ferry_symbol symbols[] = {{"cblas_sgemm", &sgemm},
                                    {"cblas_dgemm", &dgemm},
                                    {"openblas_set_num_threads", &set_threads},
                                    {"openblas_get_config", &configuration},
                                    {0}};
    if (ferry_load_library("OpenBLAS", (const char *[]){"libopenblas.so.0", NULL}, symbols)) {
        printf("  skipped: %s\n", ferry_error());
        return FERRY_OK;
    }
    set_threads(device->compute_units);
    printf("  %s\n", configuration());
    static const gemm_case cases[] = {{FERRY_F64, 2000, .target = 0.85},
                                      {FERRY_F64, 1000, .transposes_a = true},
                                      {FERRY_F64, 1000, .transposes_b = true},
                                      {FERRY_F64, .n = 128},
                                      {FERRY_F32, .n = 2000},
                                      {0}};
    return run_cases(queue, cases, (contender){"OpenBLAS", by_openblas, NULL});
}

#if HAS_CUDA_PEERS
static ferry_status by_cublas(void *state)
{
    const product *p = state;
    return cublas_gemm(p->queue, p->is.type, p->is.transposes_a, p->is.transposes_b, p->is.n, p->a,
                       p->b, p->c);
}

static ferry_status on_gpu(ferry_queue *queue)
{
    static const gemm_case cases[] = {{FERRY_F32, 4096, .target = 0.8},
                                      {FERRY_F32, 4096, .transposes_a = true},
                                      {FERRY_F32, 4096, .transposes_b = true},
                                      {FERRY_F32, .n = 2001},
                                      {FERRY_F32, .n = 1024},
                                      {FERRY_F64, 4096, .target = 0.7},
                                      {FERRY_F64, 4096, .transposes_a = true},
                                      {FERRY_F64, 4096, .transposes_b = true},
                                      {FERRY_F64, .n = 2001},
                                      {FERRY_F64, .n = 1024},
                                      {0}};
    return run_cases(queue, cases, (contender){"cuBLAS", by_cublas, NULL});
}
#endif

ferry_status bench_gemm(void)
{
    FERRY_TRY(on_device("openmp", on_cpu));
    return ON_CUDA(on_gpu);
}
