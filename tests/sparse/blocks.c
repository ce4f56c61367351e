/* Products with several vectors, each beside the product's definition. */
#include "blocks.h"

#include <ferry/graph.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Gaps and margins are all ones, a NaN in every type. */
enum { MARGIN_BYTES = 256, GAP_FILL = 0xff };

typedef struct {
    numbers all; /* one vector after the other */
    ferry_index length, vectors, stride;
    ferry_storage_order order;
    size_t start, total; /* bytes */
    char *device;
} block;

static numbers vector_of(const block *b, ferry_index k)
{
    return (numbers){b->all.type, b->length,
                     (char *)b->all.data + bytes_of(b->all.type, k * b->length)};
}

static size_t place_of(const block *b, ferry_index i, ferry_index k)
{
    return b->start + bytes_of(b->all.type,
                               b->order == FERRY_ROW_MAJOR ? i * b->stride + k : k * b->stride + i);
}

/* Without a margin the allocation ends with the last element, so a checker sees reads beyond it. */
static block new_block(numbers like, ferry_index vectors, ferry_storage_order order, int shift,
                       size_t margin, uint64_t *seed)
{
    block b = {new_numbers(like.type, like.count * vectors), like.count, vectors, .order = order,
               .start = MARGIN_BYTES + (size_t)shift};
    b.stride = (order == FERRY_ROW_MAJOR ? vectors : b.length) +
               (random_below(seed, 2) ? 0 : random_below(seed, 6));
    b.total =
        margin +
        (b.all.count ? place_of(&b, b.length - 1, vectors - 1) + bytes_of(like.type, 1) : b.start);
    assert_ok(FERRY_NEW(queue, &b.device, (ferry_index)b.total));
    return b;
}

static void free_block(block *b)
{
    assert_ok(ferry_free(queue, b->device));
    free(b->all.data);
}

static char *new_image(const block *b)
{
    char *image = malloc(b->total);
    assert_non_null(image);
    return memset(image, GAP_FILL, b->total);
}

static void upload(const block *b)
{
    const size_t each = bytes_of(b->all.type, 1);
    char *image = new_image(b), *from = b->all.data;
    for (ferry_index k = 0; k < b->vectors; k++)
        for (ferry_index i = 0; i < b->length; i++, from += each)
            memcpy(image + place_of(b, i, k), from, each);
    assert_ok(ferry_copy(queue, b->device, image, b->total));
    free(image);
}

/* The device's elements, once it is known that nothing around them has changed. */
static block download(const block *b)
{
    const size_t each = bytes_of(b->all.type, 1);
    block found = *b;
    found.all = new_numbers(b->all.type, b->all.count);
    char *image = new_image(b), *blank = new_image(b), *to = found.all.data;
    assert_ok(ferry_copy(queue, image, b->device, b->total));
    for (ferry_index k = 0; k < b->vectors; k++) {
        for (ferry_index i = 0; i < b->length; i++, to += each) {
            memcpy(to, image + place_of(b, i, k), each);
            memset(image + place_of(b, i, k), GAP_FILL, each);
        }
    }
    assert_true(memcmp(image, blank, b->total) == 0);
    free(image);
    free(blank);
    return found;
}

static ferry_status multiply(const trial *t, const block *x, const block *y)
{
    const number alpha = t->product.alpha, beta = t->product.beta;
    return ferry_spmm(
        t->plan, y->order, y->vectors, (ferry_c64){(double)alpha.re, (double)alpha.im},
        x->all.count ? x->device + x->start : NULL, x->stride,
        (ferry_c64){(double)beta.re, (double)beta.im}, y->device + y->start, y->stride);
}

static void draw_operands(const trial *t, const block *x, const block *y, uint64_t *seed)
{
    randomize(x->all, t->product.whole, seed);
    randomize(y->all, t->product.whole, seed);
    /* Padding in a plan most likely points to the first or the last column. */
    for (int left = x->all.count && random_below(seed, 2) ? 3 : 0; left > 0; left--) {
        ferry_index i = left == 3 ? 0 : left == 2 ? x->length - 1 : random_below(seed, x->length);
        set_number(vector_of(x, random_below(seed, x->vectors)), i, (number){INFINITY, 0});
    }
    if (t->product.beta.re == 0 && t->product.beta.im == 0)
        memset(y->all.data, GAP_FILL, bytes_of(y->all.type, y->all.count));
}

/* A replay must give the bits of the call itself. */
static void check_replay(const trial *t, const block *x, const block *y, numbers first)
{
    ferry_graph *graph;
    upload(y);
    assert_ok(ferry_graph_begin(queue));
    assert_ok(multiply(t, x, y));
    assert_ok(ferry_graph_end(queue, &graph));
    assert_ok(ferry_graph_replay(graph));
    block again = download(y);
    assert_true(memcmp(again.all.data, first.data, bytes_of(first.type, first.count)) == 0);
    free(again.all.data);
    ferry_graph_destroy(graph);
}

void check_block_product(const trial *t, ferry_index vectors, ferry_storage_order order,
                         uint64_t *seed)
{
    block x = new_block(t->product.x, vectors, order, t->settings.x_shift, 0, seed);
    block y = new_block(t->product.y, vectors, order, t->settings.y_shift, MARGIN_BYTES, seed);
    char step[128];
    snprintf(step, sizeof step, "multiplying %d vectors by %s, with strides %lld and %lld",
             (int)vectors, order == FERRY_ROW_MAJOR ? "rows" : "columns", (long long)x.stride,
             (long long)y.stride);
    note_step(t, step);
    draw_operands(t, &x, &y, seed);
    upload(&x);
    upload(&y);
    assert_ok(multiply(t, &x, &y));
    block result = download(&y);
    for (ferry_index k = 0; k < vectors; k++) {
        product one = t->product;
        one.x = vector_of(&x, k);
        one.y = vector_of(&y, k);
        assert_product(&one, vector_of(&result, k));
    }
    if (!t->product.whole) /* whole numbers would hide the order of sums */
        check_replay(t, &x, &y, result.all);
    free(result.all.data);
    free_block(&x);
    free_block(&y);
}

/* Entries times vectors. */
static ferry_index most_work(void)
{
    if (is_simulated())
        return 3000;
    if (is_sampled_driver(ferry_queue_device(queue)))
        return 20000;
    return runs_everything() && is_fast() ? 1500000 : 150000;
}

static void check_random_block(int family, settings chosen, ferry_storage_order order,
                               uint64_t *seed)
{
    static const int counts[] = {1, 2, 3, 4, 5, 8, 12, 16, 17, 32, 33, 64, 70};
    ferry_index vectors = counts[random_below(seed, COUNT_OF(counts))];
    const double size = (double)most_work() / (double)vectors * pow(0.1, random_real(seed));
    pattern p = random_pattern(family, (ferry_index)fmax(size, 300), seed);
    /* Some families are wide whatever their size. */
    while (vectors > 2 && (p.rows + p.cols) * vectors > 8 * most_work())
        vectors = (vectors + 1) / 2;
    if (is_simulated() && !full_tests())
        chosen.options.operation = FERRY_NO_TRANSPOSE; /* sorting is slow there */
    trial t = begin_trial(&p, chosen, seed);
    check_block_product(&t, vectors, order, seed);
    if (random_below(seed, 4) == 0) {
        refresh_trial(&t, NULL, seed);
        check_block_product(&t, random_below(seed, 4) ? vectors : 0, !order, seed);
    }
    end_trial(&t);
    free_pattern(&p);
}

/* A round has every family, and 8 rounds give each every type and order. */
TEST(random_blocks)
{
    if (is_sampled_driver(ferry_queue_device(queue)))
        skip_because("on a CPU's OpenCL it is one of the full tests");
    uint64_t seed = first_seed + 2;
    const int rounds = runs_everything() ? 16 : is_fast() && !is_sampled_build() ? 8 : 1;
    for (int round = 0; round < rounds; round++)
        for (int family = 0; family < family_count; family++)
            check_random_block(family, random_settings("auto", type_in_turn(round + family), &seed),
                               (ferry_storage_order)((round / 4 + family / 4) % 2), &seed);
}

TEST(every_strategy_takes_blocks)
{
    uint64_t seed = first_seed + 3;
    const char *strategy;
    for (int k = 1; (strategy = ferry_spmv_strategy_at(k)); k++)
        for (int order = 0; order < 2 && (is_fast() || k % 6 == 0); order++)
            check_random_block((int)random_below(&seed, family_count),
                               random_settings(strategy, type_in_turn(k), &seed),
                               (ferry_storage_order)order, &seed);
}

TEST(bad_blocks_are_refused_and_neighbours_are_not)
{
    static const int32_t offsets[] = {0, 2, 2}, columns[] = {0, 2};
    static const double values[] = {1, 10};
    const ferry_csr matrix = {2, 3, 2, FERRY_I32, FERRY_F64, offsets, columns, values};
    const ferry_storage_order rows = FERRY_ROW_MAJOR, cols = FERRY_COLUMN_MAJOR;
    const ferry_c64 one = {1, 7}, zero = {0, 7}; /* a real plan drops the imaginary parts */
    const ferry_status bad = FERRY_ERROR_ARGUMENT;
    double both[] = {1, 2, -1, -1, 3, 4, -1, -1, 5, 6, -1, -1}, *x;
    ferry_spmv_plan *plan;
    assert_ok(ferry_spmv_plan_create(queue, &matrix, NULL, &plan));
    assert_ok(FERRY_NEW(queue, &x, COUNT_OF(both)));
    assert_ok(ferry_copy(queue, x, both, sizeof both));
    double *y = x + 2;

    assert_refused(ferry_spmm(NULL, rows, 2, one, x, 4, zero, y, 4), bad, "plan is NULL");
    assert_refused(ferry_spmm(plan, (ferry_storage_order)2, 2, one, x, 4, zero, y, 4), bad,
                   "storage order");
    assert_refused(ferry_spmm(plan, rows, -1, one, x, 4, zero, y, 4), bad, "vectors is -1");
    assert_refused(ferry_spmm(plan, rows, 2, one, x, 1, zero, y, 4), bad,
                   "X has rows of 2 elements, but a stride of 1");
    assert_refused(ferry_spmm(plan, cols, 2, one, x, 3, zero, y, -2), bad,
                   "Y has columns of 2 elements, but a stride of -2");
    assert_refused(ferry_spmm(plan, rows, 2, one, NULL, 4, zero, y, 4), bad, "block X");
    assert_refused(ferry_spmm(plan, rows, 2, one, x, 4, zero, NULL, 4), bad, "block Y");
    assert_refused(ferry_spmm(plan, rows, 2, one, x, 6, zero, y, 4), bad, "block X");
    assert_refused(ferry_spmm(plan, rows, 2, one, x, 4, zero, y, 9), bad, "block Y");
    assert_refused(ferry_spmm(plan, rows, 2, one, x, INT64_MAX / 4, zero, y, 4), bad, "overflows");
    assert_refused(ferry_spmm(plan, rows, 2, one, x, 4, zero, y + 1, 4), bad, "overlap");
    assert_refused(ferry_spmm(plan, cols, 2, one, x, 4, zero, y, 4), bad, "overlap");
    assert_ok(ferry_spmm(plan, rows, 0, one, NULL, 0, zero, NULL, 0));
    assert_ok(ferry_spmm(plan, rows, 2, zero, NULL, 4, one, y, 4));

    ferry_graph *graph;
    assert_ok(ferry_graph_begin(queue));
    assert_ok(ferry_spmm(plan, rows, 2, one, x, 4, one, y, 4));
    assert_ok(ferry_graph_end(queue, &graph));
    assert_ok(ferry_graph_replay(graph));
    assert_ok(ferry_copy(queue, both, x, sizeof both));
    assert_memory_equal(both, ((double[]){1, 2, 50, 61, 3, 4, -1, -1, 5, 6, -1, -1}), sizeof both);
    ferry_spmv_plan_destroy(plan);
    assert_refused(ferry_graph_replay(graph), bad, "has been destroyed");
    ferry_graph_destroy(graph);
    assert_ok(ferry_free(queue, x));
}
