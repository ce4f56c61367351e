#include "dense_race.h"

#include "compare.h"

#include "harness/machine.h"
#include "harness/measure.h"
#include "harness/random.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEED_A = 1, SEED_B, SEED_PLACES, CHECKED_TERMS = 1 << 20, FEWEST_CHECKED = 4 };

typedef struct {
    dense_call call;
    dense_rivals rivals;
    ferry_queue *queue;
    void *host;
} product;

static size_t bytes_of(const product *p, ferry_index count)
{
    return (size_t)count * ferry_type_bytes(p->call.type);
}

/* Of both signs, so that a lost term shows beside the sum's size. */
static double element(const product *p, uint64_t seed, ferry_index at)
{
    double value = random_real_at(seed, at) - 1;
    return p->call.type == FERRY_F32 ? (float)value : value;
}

static ferry_status make_input(product *p, uint64_t seed, ferry_index count, void **matrix)
{
#pragma omp parallel for
    for (ferry_index at = 0; at < count; at++) {
        if (p->call.type == FERRY_F32)
            ((float *)p->host)[at] = (float)element(p, seed, at);
        else
            ((double *)p->host)[at] = element(p, seed, at);
    }
    FERRY_TRY(ferry_allocate(p->queue, matrix, count, bytes_of(p, 1)));
    return ferry_copy(p->queue, *matrix, p->host, bytes_of(p, count));
}

/* All ones is a NaN in both types. */
static ferry_status poison(void *state)
{
    const product *p = state;
    size_t bytes = bytes_of(p, (ferry_index)p->call.m * p->call.n);
    return ferry_fill(p->queue, p->call.c, (ferry_index)bytes, &(uint8_t){0xff}, 1);
}

static double result_at(const product *p, ferry_index at)
{
    return p->call.type == FERRY_F32 ? ((const float *)p->host)[at] : ((const double *)p->host)[at];
}

/* Every element was written, and a sample of them is right. TF32 would fail the bound. */
static ferry_status check(void *state)
{
    const product *p = state;
    const ferry_index m = p->call.m, n = p->call.n, k = p->call.k;
    FERRY_TRY(ferry_copy(p->queue, p->host, p->call.c, bytes_of(p, m * n)));
    for (ferry_index at = 0; at < m * n; at++) {
        if (!isfinite(result_at(p, at)))
            return WRONG_RESULT("element %ld is not finite", at);
    }
    double tolerance = (p->call.type == FERRY_F32 ? 0x1p-24 : 0x1p-53) * 2 * (double)k;
    for (ferry_index s = 0; s < FEWEST_CHECKED + CHECKED_TERMS / k; s++) {
        ferry_index at = (ferry_index)(random_word_at(SEED_PLACES, s) >> 8) % (m * n);
        ferry_index i = at / n, j = at % n;
        long double sum = 0;
        for (ferry_index l = 0; l < k; l++)
            sum += (long double)element(p, SEED_A, p->call.transposes_a ? l * m + i : i * k + l) *
                   element(p, SEED_B, p->call.transposes_b ? j * k + l : l * n + j);
        if (!is_within(result_at(p, at), (double)sum, tolerance))
            return WRONG_RESULT("element %ld is %.9g, not %.9Lg", at, result_at(p, at), sum);
    }
    return FERRY_OK;
}

static ferry_status ours(void *state)
{
    const product *p = state;
    return p->rivals.ours(p->queue, &p->call);
}

static ferry_status theirs(void *state)
{
    const product *p = state;
    return p->rivals.theirs(p->queue, &p->call);
}

static ferry_status race(product *p, dense_size size)
{
    const dense_call *call = &p->call;
    bool is_gemv = size.n == 1;
    const char *type = ferry_type_name(call->type), *on_a = call->transposes_a ? "'" : "";
    short_text name = is_gemv ? format_text("%s, %dx%d, A%s x", type, size.m, size.k, on_a)
                              : format_text("%s, %dx%dx%d, A%s B%s", type, size.m, size.n, size.k,
                                            on_a, call->transposes_b ? "'" : "");
    entrant both[] = {{.who = {"Ferry", ours, NULL}, .state = p},
                      {.who = {p->rivals.peer, theirs, NULL}, .state = p}};
    comparison rules = {
        .name = name.text, .queue = p->queue, .state = p, .poison = poison, .check = check};
    FERRY_TRY(time_entrants(&rules, both, 2, 0));
    double work = 1e-9 * size.m * size.k * (is_gemv ? (double)bytes_of(p, 1) : 2.0 * size.n);
    double ratio = both[1].median / both[0].median;
    printf("  %s: Ferry %.0f, %s %.0f %s, ratio %.3f", name.text, work / both[0].median,
           p->rivals.peer, work / both[1].median, is_gemv ? "GB/s" : "GFLOP/s", ratio);
    if (size.target > 0)
        printf(", target at least %.2f: %s", size.target, verdict(ratio >= size.target));
    putchar('\n');
    return FERRY_OK;
}

static ferry_status race_transpositions(product *p, dense_size size)
{
    const ferry_index m = size.m, n = size.n, k = size.k;
    /* Transposing gemv's matrix swaps the lengths of its vectors. */
    const ferry_index longer = m > k ? m : k, of_b = n == 1 ? longer : k * n,
                      of_c = n == 1 ? longer : m * n;
    p->host = malloc(bytes_of(p, (ferry_index)fmax((double)(m * k), (double)(longer * n))));
    if (!p->host)
        return out_of_host_memory();
    FERRY_TRY(make_input(p, SEED_A, m * k, &p->call.a));
    FERRY_TRY(make_input(p, SEED_B, of_b, &p->call.b));
    FERRY_TRY(ferry_allocate(p->queue, &p->call.c, of_c, bytes_of(p, 1)));
    for (int form = 0; form < (n == 1 ? 2 : 4); form++) {
        p->call.transposes_a = form & 1;
        p->call.transposes_b = form & 2;
        bool swaps = n == 1 && p->call.transposes_a;
        p->call.m = swaps ? size.k : size.m;
        p->call.n = size.n;
        p->call.k = swaps ? size.m : size.k;
        FERRY_TRY(race(p, size));
    }
    return FERRY_OK;
}

ferry_status race_dense_sizes(ferry_queue *queue, dense_rivals rivals, const dense_size *sizes)
{
    for (ferry_type type = FERRY_F32; type <= FERRY_F64; type++) {
        for (const dense_size *size = sizes; size->m; size++) {
            product p = {.call.type = type, .rivals = rivals, .queue = queue};
            ferry_status status = race_transpositions(&p, *size);
            ferry_free(queue, p.call.a);
            ferry_free(queue, p.call.b);
            ferry_free(queue, p.call.c);
            free(p.host);
            FERRY_TRY(status);
        }
    }
    return FERRY_OK;
}
