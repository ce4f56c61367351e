/* The gather and scatter calls on every device, beside serial loops. */
#include "support/cases.h"

#include <ferry/ferry.h>
#include <ferry/gather.h>

enum { LARGEST = 1031 };

static ferry_queue *queue;

typedef struct {
    ferry_index count, limit;
    bool repeats;
    int64_t entries[LARGEST];
    ferry_indices indices;
} problem;

static void *sent_to(const void *data, size_t bytes)
{
    char *copy;
    assert_ok(FERRY_NEW(queue, &copy, (ferry_index)bytes));
    assert_ok(ferry_copy(queue, copy, data, bytes));
    return copy;
}

#define T int32_t
#define NAME(name) name##_i32
#include "typed_test.h"
#define T uint32_t
#define NAME(name) name##_u32
#include "typed_test.h"
#define T int64_t
#define NAME(name) name##_i64
#include "typed_test.h"
#define T uint64_t
#define NAME(name) name##_u64
#include "typed_test.h"
#define T float
#define NAME(name) name##_f32
#include "typed_test.h"
#define T double
#define NAME(name) name##_f64
#include "typed_test.h"

static void check_every_type(const problem *p, uint64_t *seed)
{
    check_i32(p, seed);
    check_u32(p, seed);
    check_i64(p, seed);
    check_u64(p, seed);
    check_f32(p, seed);
    check_f64(p, seed);
}

static void check_sizes(ferry_index count, ferry_index limit, uint64_t *seed)
{
    problem p = {.count = count, .limit = limit, .repeats = count > limit};
    int32_t narrow[LARGEST] = {0};
    for (ferry_index k = 0; k < count; k++) {
        /* LARGEST is prime, so its multiples wrap around any smaller limit without repeating. */
        p.entries[k] = p.repeats ? random_below(seed, limit) : (k * LARGEST + 5) % limit;
        narrow[k] = (int32_t)p.entries[k];
    }
    int32_t *on_narrow = sent_to(narrow, sizeof narrow);
    int64_t *on_wide = sent_to(p.entries, sizeof p.entries);
    p.indices = ferry_indices_i32(on_narrow, count, limit);
    check_every_type(&p, seed);
    p.indices = ferry_indices_i64(on_wide, count, limit);
    check_every_type(&p, seed);
    assert_ok(ferry_free(queue, on_narrow));
    assert_ok(ferry_free(queue, on_wide));
}

TEST(results_match_the_serial_loops)
{
    static const ferry_index sizes[][2] = {{0, 9},     {1, 1},       {257, 1000},
                                           {700, 700}, {LARGEST, 1}, {LARGEST, 300}};
    uint64_t seed = 1;
    for (size_t k = 0; k < sizeof sizes / sizeof *sizes; k++)
        check_sizes(sizes[k][0], sizes[k][1], &seed);
    assert_ok(ferry_gather_f64(queue, ferry_indices_i32(NULL, 0, 0), NULL, NULL));
}

TEST(a_stray_index_fails_and_touches_nothing)
{
    const double values[] = {1, 2, 3, 4};
    static const int64_t strays[] = {-1, 2, INT64_C(1) << 32, INT64_MIN};
    double *in = sent_to(values, sizeof values), *out = sent_to(values, sizeof values);
    for (size_t k = 0; k < sizeof strays / sizeof *strays; k++) {
        int64_t *index = sent_to(&strays[k], sizeof *strays);
        ferry_indices indices = ferry_indices_i64(index, 1, 2);
        assert_ok(ferry_gather_f64(queue, indices, in + 1, out + 1));
        assert_refused(ferry_wait(queue), FERRY_ERROR_KERNEL, "an index is");
        assert_ok(ferry_scatter_f64(queue, FERRY_SCATTER_ATOMIC_ADD, indices, in + 1, out + 1));
        assert_refused(ferry_wait(queue), FERRY_ERROR_KERNEL, "an index is");
        assert_ok(ferry_free(queue, index));
    }
    double after[4];
    assert_ok(ferry_copy(queue, after, out, sizeof after));
    assert_memory_equal(after, values, sizeof values);
    assert_ok(ferry_free(queue, in));
    assert_ok(ferry_free(queue, out));
}

TEST(bad_arguments_are_refused)
{
    const int32_t zeros[8] = {0};
    int32_t *index = sent_to(zeros, sizeof zeros);
    int32_t *a = sent_to(zeros, sizeof zeros), *b = sent_to(zeros, sizeof zeros);
    const struct {
        ferry_indices indices;
        int32_t *in, *out;
        const char *words;
    } cases[] = {
        {ferry_indices_i32(index, -1, 8), a, b, "negative"},
        {ferry_indices_i32(index, 1, -8), a, b, "negative"},
        {ferry_indices_i64(NULL, 1, 8), a, b, "the index array is NULL"},
        {ferry_indices_i32(index, 1, 8), NULL, b, "in is NULL"},
        {ferry_indices_i32(index, 9, 8), a, b, "the index array needs 9"},
        {ferry_indices_i32(index, 8, INT64_MAX), a, b, "in needs"},
        {ferry_indices_i32(index, 8, 8), a, b + 1, "out needs 8"},
        {ferry_indices_i32(index, 4, 5), a, a + 4, "out overlaps in"},
        {ferry_indices_i32(index + 3, 4, 8), a, index, "out overlaps the index array"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_refused(ferry_gather_i32(queue, cases[k].indices, cases[k].in, cases[k].out),
                       FERRY_ERROR_ARGUMENT, cases[k].words);
    ferry_indices four = ferry_indices_i32(index, 4, 4);
    assert_ok(ferry_gather_i32(queue, four, a, a + 4));
    assert_refused(
        ferry_scatter_i32(queue, FERRY_SCATTER_STORE, ferry_indices_i32(index, 1, 9), a, b),
        FERRY_ERROR_ARGUMENT, "ferry_scatter_i32: out needs 9");
    assert_refused(ferry_scatter_i32(queue, (ferry_scatter_kind)3, four, a, b),
                   FERRY_ERROR_ARGUMENT, "ferry_scatter_kind");
    assert_refused(ferry_gather_i32(NULL, four, a, b), FERRY_ERROR_ARGUMENT, "queue");
    assert_ok(ferry_free(queue, index));
    assert_ok(ferry_free(queue, a));
    assert_ok(ferry_free(queue, b));
}

int main(int argc, char **argv)
{
    (void)argc;
    return run_cases_on_devices(argv + 1, &queue);
}
