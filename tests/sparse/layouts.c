/* `auto` finds what a matrix allows, tells so, and is right in that layout. */
#include "blocks.h"
#include "sparse/diagonal.h"
#include "sparse/product.h"

#include <math.h>
#include <stdlib.h>

enum { ENTRIES = 48 << 10, FAR = 1 << 17 };

typedef struct {
    int32_t row, k, length, cols;
} entry;

/* A column from the k-th of a row's equal parts of `span`, so that the row is sorted. */
static int32_t scattered(entry e, int32_t row, int32_t span)
{
    uint64_t seed = (uint64_t)row * (uint64_t)e.length + (uint64_t)e.k;
    return e.k * (span / e.length) + (int32_t)random_below(&seed, span / e.length);
}

static int32_t on_diagonals(entry e)
{
    return e.row + e.k * e.k;
}

static int32_t on_far_diagonals(entry e)
{
    return e.row + e.k * 5000;
}

static int32_t in_blocks_of_six(entry e)
{
    return scattered(e, e.row / 6, 3000);
}

static int32_t near_the_row(entry e)
{
    return e.row + scattered(e, e.row, 60000);
}

static int32_t in_far_bands(entry e)
{
    return e.row + 4 * e.k / e.length * (FAR / 4) + scattered(e, e.row, 500);
}

static int32_t anywhere(entry e)
{
    return e.row / (e.cols / e.length) == e.k ? e.row : scattered(e, e.row, e.cols);
}

static int32_t anywhere_backwards(entry e)
{
    e.k = e.length - 1 - e.k;
    return anywhere(e);
}

/* Two sorted runs, as in a sum of matrices that was not merged. Each may have the diagonal. */
static int32_t anywhere_twice(entry e)
{
    e.length /= 2;
    const bool is_second = e.k >= e.length;
    e.k %= e.length;
    return e.row / (e.cols / e.length) == e.k ? e.row : scattered(e, 2 * e.row + is_second, e.cols);
}

static int32_t in_a_few_places(entry e)
{
    return scattered(e, e.row % 7, e.cols);
}

typedef struct {
    int32_t (*column)(entry e);
    int32_t length, cols;
    size_t cache_bytes;
    const char *on_cpu, *on_gpu;
    double most_bytes; /* an entry of f64, all told */
} layout;

#define HALF_OF_X (FAR * sizeof(double) / 2)

static const layout layouts[] = {
    {on_diagonals, 24, FAR, SIZE_MAX, "sliced/diagonal", "sliced/diagonal", 9.25},
    {on_far_diagonals, 24, FAR, SIZE_MAX, "sliced/diagonal", "sliced/diagonal", 9.25},
    {on_diagonals, 3, FAR, SIZE_MAX, "sliced/diagonal", "tiled/16-bit", 12},
    {in_blocks_of_six, 24, FAR, SIZE_MAX, "sliced/shared", "sliced/shared", 9.75},
    {in_blocks_of_six, 4, FAR, SIZE_MAX, "sliced/shared", "tiled/16-bit", 11.5},
    {near_the_row, 24, FAR, SIZE_MAX, "sliced/16-bit", "tiled/16-bit", 11.25},
    {near_the_row, 48, FAR, SIZE_MAX, "sliced/16-bit", "sliced/16-bit", 11},
    {in_far_bands, 16, FAR, SIZE_MAX, "sliced/16-bit", "tiled/16-bit", 11},
    {anywhere, 16, FAR, SIZE_MAX, "sliced/32-bit", "tiled/32-bit", 13},
    {anywhere, 48, FAR, SIZE_MAX, "sliced/32-bit", "sliced/32-bit", 13},
    {anywhere, 24, FAR, HALF_OF_X, "sliced/panels", "tiled/panels", 17},
    {anywhere, 48, FAR, HALF_OF_X, "sliced/panels", "sliced/panels", 17},
    {anywhere_backwards, 16, FAR, HALF_OF_X, "sliced/32-bit", "sliced/32-bit", 13},
    {in_a_few_places, 24, FAR, HALF_OF_X, "sliced/32-bit", "tiled/32-bit", 14},
    {anywhere, 96, ENTRIES / 2, SIZE_MAX, "sliced/16-bit", "tiled/stacked", 12},
    {anywhere_twice, 96, ENTRIES / 2, SIZE_MAX, "sliced/16-bit", "tiled/stacked", 12},
    {anywhere, 6144, ENTRIES / 2, SIZE_MAX, "sliced/pieces", "tiled/stacked", 12},
    {anywhere_backwards, 96, ENTRIES / 2, SIZE_MAX, "sliced/16-bit", "sliced/16-bit", 11},
};

static void check_diagonal(const trial *t)
{
    const pattern *p = t->product.pattern;
    static double found[ENTRIES]; /* no pattern has more rows */
    double *diagonal;
    assert_ok(FERRY_NEW(queue, &diagonal, p->rows));
    assert_ok(ferry_plan_diagonal(t->plan, diagonal));
    assert_ok(ferry_copy(queue, found, diagonal, (size_t)p->rows * sizeof *found));
    assert_ok(ferry_free(queue, diagonal));
    for (int32_t row = 0; row < p->rows; row++) {
        double wanted = 0;
        for (int64_t k = p->offsets[row]; k < p->offsets[row + 1]; k++)
            wanted += p->columns[k] == row ? (double)number_at(t->product.values, k).re : 0;
        assert_true(found[row] == wanted); /* two terms have one order */
    }
}

/* What conjugate gradients take from a product. Whole numbers make it exact. */
static void check_dots(const trial *t)
{
    const pattern *p = t->product.pattern;
    const ferry_index parts = t->plan->dot_parts;
    double *x, *y, *dots, *found = calloc((size_t)parts + 1, sizeof *found), total = 0, wanted = 0;
    assert_non_null(found);
    assert_ok(FERRY_NEW(queue, &x, p->cols));
    assert_ok(FERRY_NEW(queue, &y, p->rows));
    assert_ok(FERRY_NEW(queue, &dots, parts));
    assert_ok(ferry_copy(queue, x, t->product.x.data, (size_t)p->cols * sizeof *x));
    assert_ok(ferry_fill(queue, dots, parts, &total, sizeof total));
    assert_ok(ferry_spmv_with_dots(t->plan, x, y, dots));
    assert_ok(ferry_copy(queue, found, dots, (size_t)parts * sizeof *found));
    for (ferry_index part = 0; part < parts; part++)
        total += found[part];
    const double *of_x = t->product.x.data, *values = t->product.values.data;
    for (int32_t row = 0; row < p->rows; row++) {
        for (int64_t k = p->offsets[row]; k < p->offsets[row + 1]; k++)
            wanted += of_x[row] * values[k] * of_x[p->columns[k]];
    }
    assert_true(total == wanted);
    free(found);
    assert_ok(ferry_free(queue, x));
    assert_ok(ferry_free(queue, y));
    assert_ok(ferry_free(queue, dots));
}

static void check_layout(const layout *l, const pattern *p, ferry_type type, uint64_t *seed)
{
    const settings s = {
        .options = {.strategy = "auto", .compute_units = 1, .cache_bytes = l->cache_bytes},
        .type = type,
        .whole = type == FERRY_F64,
        .wide_offsets = type != FERRY_F64};
    trial t = begin_trial(p, s, seed);
    const ferry_spmv_report *report = ferry_spmv_plan_report(t.plan);
    if (type == FERRY_F64) {
        assert_string_equal(report->variant, p->family);
        assert_in_range(report->bytes, 8 * p->entries, (double)p->entries * l->most_bytes);
        if (t.plan->dot_parts > 0)
            check_dots(&t);
    }
    assert_true(report->seconds > 0);
    if (type != FERRY_C64)
        check_diagonal(&t);
    /* Padding points to a low column, which no other row may then feel. */
    set_number(t.product.x, p->columns[0], (number){INFINITY, 0});
    check_product(&t);
    check_same_bits(&t);
    check_block_product(&t, is_fast() ? 11 : 2, FERRY_ROW_MAJOR, seed);
    if (runs_everything()) {
        refresh_trial(&t, NULL, seed);
        check_product(&t);
        plan_again(&t);
        check_same_bits(&t);
    }
    end_trial(&t);
}

TEST(auto_finds_each_layout)
{
    static int64_t offsets[ENTRIES + 1];
    static int32_t columns[ENTRIES];
    const bool is_gpu = ferry_queue_device(queue)->device_class == FERRY_GPU;
    uint64_t seed = first_seed;
    /* Slow devices, and the sanitizers, take up to a second for each. */
    const size_t step = full_tests() || (is_fast() && !is_sampled_build()) ? 1 : 3;
    for (size_t which = 0; which < COUNT_OF(layouts); which += step) {
        const layout *l = &layouts[which];
        const int32_t rows = ENTRIES / l->length;
        for (int32_t row = 0; row <= rows; row++)
            offsets[row] = row * l->length;
        for (int32_t k = 0; k < ENTRIES; k++)
            columns[k] = l->column((entry){k / l->length, k % l->length, l->length, l->cols});
        const pattern p = {
            is_gpu ? l->on_gpu : l->on_cpu, rows, l->cols, ENTRIES, offsets, columns};
        check_layout(l, &p, FERRY_F64, &seed);
        if (runs_everything())
            check_layout(l, &p, l->length % 48 ? FERRY_F32 : FERRY_C64, &seed);
    }
}

enum { SIDE = 160, NODES = SIDE * SIDE, NEIGHBOURS = 7 };

/* Triangles on a torus, whose nodes have random numbers. */
static void list_neighbours(int32_t *columns, uint64_t *seed)
{
    static const int steps[NEIGHBOURS][2] = {{0, 0},  {0, 1},  {1, 0},  {1, 1},
                                             {0, -1}, {-1, 0}, {-1, -1}};
    static int32_t numbers_of[NODES];
    for (int32_t node = 0; node < NODES; node++) {
        const int64_t other = random_below(seed, node + 1);
        numbers_of[node] = numbers_of[other];
        numbers_of[other] = node;
    }
    for (int32_t node = 0; node < NODES; node++) {
        for (int k = 0; k < NEIGHBOURS; k++)
            columns[numbers_of[node] * NEIGHBOURS + k] =
                numbers_of[(node / SIDE + SIDE + steps[k][0]) % SIDE * SIDE +
                           (node + SIDE + steps[k][1]) % SIDE];
    }
}

TEST(auto_reorders_a_shuffled_mesh_but_not_a_random_graph)
{
    static int64_t offsets[NODES + 1];
    static int32_t columns[NODES * NEIGHBOURS];
    const bool is_gpu = ferry_queue_device(queue)->device_class == FERRY_GPU;
    const layout l = {.cache_bytes = 1 << 20, .most_bytes = 18};
    uint64_t seed = first_seed;
    for (int32_t row = 0; row <= NODES; row++)
        offsets[row] = row * NEIGHBOURS;
    list_neighbours(columns, &seed);
    pattern p = {is_gpu ? "tiled/reordered" : "sliced/reordered",
                 NODES,
                 NODES,
                 NODES * NEIGHBOURS,
                 offsets,
                 columns};
    check_layout(&l, &p, FERRY_F64, &seed);
    if (runs_everything())
        check_layout(&l, &p, FERRY_C64, &seed);
    if (!is_fast() || is_sampled_build())
        return;
    for (int32_t k = 0; k < NODES * NEIGHBOURS; k++)
        columns[k] = anywhere((entry){k / NEIGHBOURS, k % NEIGHBOURS, NEIGHBOURS, NODES});
    p.family = is_gpu ? "tiled/16-bit" : "sliced/16-bit";
    check_layout(&l, &p, FERRY_F64, &seed);
}

/* Each long row would leave a tile half empty. */
TEST(a_few_long_rows_among_empty_ones_are_not_padded)
{
    enum { LENGTH = 129, SPACING = 50, ROWS = 100 * SPACING, COUNT = 100 * LENGTH };
    static int64_t offsets[ROWS + 1];
    static int32_t columns[COUNT];
    uint64_t seed = first_seed;
    for (int32_t row = 0; row <= ROWS; row++)
        offsets[row] = row / SPACING * LENGTH;
    for (int32_t k = 0; k < COUNT; k++)
        columns[k] = anywhere((entry){k / LENGTH, k % LENGTH, LENGTH, ROWS});
    const pattern p = {"sliced/16-bit", ROWS, ROWS, COUNT, offsets, columns};
    check_layout(&(layout){.cache_bytes = SIZE_MAX, .most_bytes = 17}, &p, FERRY_F64, &seed);
}
