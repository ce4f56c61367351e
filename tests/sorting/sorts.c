/* Sorts and searches, beside qsort on the keys' indices. */
#include "suite.h"

typedef struct {
    ferry_type type;
    bool has_particles; /* in place of that type */
    size_t key_bytes;
    ferry_index count;
    const char *keys;
    ferry_sort_options options;
} problem;

/* The chosen bits as a number, which is negative if they include a sign that is set. */
static void cut_bits(const problem *p, ferry_index k, int64_t *bits)
{
    uint64_t whole = 0;
    memcpy(&whole, p->keys + (size_t)k * p->key_bytes, p->key_bytes);
    *bits = (int64_t)(whole >> p->options.first_bit
                                   << (64 - p->options.end_bit + p->options.first_bit));
}

static int compare_keys(const problem *p, ferry_index a, ferry_index b)
{
    const void *left = p->keys + (size_t)a * p->key_bytes,
               *right = p->keys + (size_t)b * p->key_bytes;
    if (p->has_particles)
        return compare_numbers(FERRY_I32, &((const particle *)left)->cell,
                               &((const particle *)right)->cell);
    if (!p->options.end_bit)
        return compare_numbers(p->type, left, right);
    int64_t x, y;
    cut_bits(p, a, &x);
    cut_bits(p, b, &y);
    const bool has_sign = (p->type == FERRY_I32 || p->type == FERRY_I64) &&
                          p->options.end_bit == 8 * (int)p->key_bytes;
    return compare_numbers(has_sign ? FERRY_I64 : FERRY_U64, &x, &y);
}

static int compare_indices(const void *left, const void *right, void *context)
{
    const problem *p = context;
    const int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    const int order = compare_keys(p, a, b);
    return !order ? (a > b) - (a < b) : p->options.descending ? -order : order;
}

static int64_t *stable_order(problem *p, const int64_t *offsets, ferry_index segments)
{
    int64_t *order = on_host(p->count, sizeof *order);
    for (ferry_index k = 0; k < p->count; k++)
        order[k] = k;
    for (ferry_index s = 0; s < segments; s++)
        qsort_r(order + offsets[s], (size_t)(offsets[s + 1] - offsets[s]), sizeof *order,
                compare_indices, p);
    return order;
}

/* Without `elements`, the indices themselves. */
static void *permuted(const void *elements, size_t bytes, const int64_t *order, ferry_index count)
{
    char *moved = on_host(count, bytes);
    for (ferry_index k = 0; k < count; k++)
        memcpy(moved + (size_t)k * bytes,
               elements ? (const char *)elements + (size_t)order[k] * bytes
                        : (const void *)&order[k],
               bytes);
    return moved;
}

/* Draws the direction, the values, and which outputs are their inputs. */
static void check_sort(problem p, const segmentation *segments)
{
    static const size_t value_sizes[] = {0, 0, 4, 4, 8, 8, 1, 12};
    const size_t value_bytes = p.options.value_bytes =
        value_sizes[random_below(&seed, COUNT_OF(value_sizes))];
    const bool has_indices = (value_bytes == 4 || value_bytes == 8) && random_below(&seed, 2);
    const void *values = value_bytes && !has_indices ? random_bytes(p.count, value_bytes) : NULL;
    const ferry_index unit = random_below(&seed, 8) ? (ferry_index)value_bytes : 1;
    void *keys = shifted(p.keys, p.count, p.key_bytes);
    void *sorted = random_below(&seed, 2) ? keys : shifted(NULL, p.count, p.key_bytes);
    if (value_bytes && !random_below(&seed, 3))
        sorted = NULL;
    p.options.descending = random_below(&seed, 2);
    p.options.values =
        values ? shifted(values, p.count * (ferry_index)value_bytes / unit, (size_t)unit) : NULL;
    if (value_bytes)
        p.options.sorted_values = values && random_below(&seed, 2)
                                      ? (void *)p.options.values
                                      : shifted(NULL, p.count, value_bytes);
    if (segments)
        p.options.segments = segments->on_device;
    assert_ok(p.has_particles ? sort_particles(queue, p.count, keys, sorted, &p.options)
                              : ferry_sort(queue, p.type, p.count, keys, sorted, &p.options));

    const int64_t *order = segments ? stable_order(&p, segments->offsets, segments->count)
                                    : stable_order(&p, (int64_t[]){0, p.count}, 1);
    if (sorted)
        assert_device_has(sorted, permuted(p.keys, p.key_bytes, order, p.count), p.count,
                          p.key_bytes);
    if (sorted != keys)
        assert_device_has(keys, p.keys, p.count, p.key_bytes);
    if (value_bytes)
        assert_device_has(p.options.sorted_values, permuted(values, value_bytes, order, p.count),
                          p.count, value_bytes);
    if (values && p.options.values != p.options.sorted_values)
        assert_device_has(p.options.values, values, p.count, value_bytes);
}

static problem numbers_for_case(int number)
{
    const ferry_type type = type_for_case(number);
    const spread how = random_below(&seed, 3) ? (spread)random_below(&seed, CLUSTERS + 1)
                                              : (spread)random_below(&seed, SPREADS);
    problem p = {type, .key_bytes = ferry_type_bytes(type), .count = count_for_case(number)};
    begin_case("case %d, of type %d with spread %d", number, type, how);
    p.keys = random_numbers(type, p.count, how);
    if (type < FERRY_F32 && !random_below(&seed, 3)) {
        const int width = 8 * (int)p.key_bytes;
        p.options.end_bit = random_below(&seed, 3) ? 1 + (int)random_below(&seed, width) : width;
        p.options.first_bit = (int)random_below(&seed, p.options.end_bit);
    }
    return p;
}

TEST(numbers_sort_stably)
{
    for (int number = 0; number < case_budget(400); number++)
        check_sort(numbers_for_case(number), NULL);
}

TEST(segments_of_numbers_sort_apart)
{
    for (int number = 0; number < case_budget(160); number++) {
        const problem p = numbers_for_case(number);
        const segmentation segments = random_segments(p.count, number);
        check_sort(p, &segments);
    }
}

static particle *random_particles(ferry_index count)
{
    particle *particles = on_host(count, sizeof *particles);
    const int64_t cells = 1 + random_below(&seed, count + 1);
    for (ferry_index k = 0; k < count; k++)
        particles[k] = (particle){(int32_t)random_below(&seed, cells), (int32_t)k, 0};
    return particles;
}

TEST(a_users_type_sorts_stably)
{
    skip_if_sampled();
    for (int number = 0; number < case_budget(128); number++) {
        begin_case("case %d", number);
        problem p = {
            .has_particles = true, .key_bytes = sizeof(particle), .count = count_for_case(number)};
        p.keys = (const char *)random_particles(p.count);
        const segmentation segments = random_segments(p.count, number / 2);
        check_sort(p, number % 2 ? &segments : NULL);
    }
}

TEST(a_type_may_be_aligned_to_a_cache_line)
{
    enum { COUNT = 1009 };
    skip_if_sampled();
    begin_case("shapes");
    static shape shapes[COUNT], expected[COUNT];
    for (int k = 0; k < COUNT; k++)
        shapes[k] = expected[k * 7 % COUNT] = (shape){k * 7 % COUNT, {k, 0, 0, 0, 0, 0, -k}};
    shape *keys = on_device(shapes, COUNT, sizeof *keys);
    assert_ok(sort_shapes(queue, COUNT, keys, keys, NULL));
    assert_device_has(keys, expected, COUNT, sizeof *keys);
}

TEST(a_comparison_that_is_no_order_loses_nothing)
{
    skip_if_sampled();
    for (int number = 2; number < 3 + case_budget(32); number++) {
        begin_case("case %d", number);
        const ferry_index count = count_for_case(number);
        particle *particles = random_particles(count);
        for (ferry_index k = 0; k < count; k += number % 2 ? 1 : 1 + random_below(&seed, 30))
            particles[k].quirk = number % 3 ? (uint32_t)random_bits(&seed) : 1;
        particle *keys = on_device(particles, count, sizeof *keys);
        assert_ok(sort_particles(queue, count, keys, keys, NULL));
        const particle *sorted = fetched(keys, count, sizeof *keys);
        bool *is_seen = on_host(count, sizeof *is_seen);
        for (ferry_index k = 0; k < count; k++) {
            assert_in_range(sorted[k].id, 0, count - 1);
            assert_false(is_seen[sorted[k].id]);
            is_seen[sorted[k].id] = true;
            assert_memory_equal(&sorted[k], &particles[sorted[k].id], sizeof *sorted);
        }
    }
}

TEST(bounds_count_the_numbers_below)
{
    for (int number = 0; number < case_budget(200); number++) {
        problem p = numbers_for_case(number);
        p.count %= 3000;
        p.options = (ferry_sort_options){0};
        const char *sorted =
            permuted(p.keys, p.key_bytes, stable_order(&p, (int64_t[]){0, p.count}, 1), p.count);
        const ferry_index count = random_below(&seed, 70);
        const ferry_bound bound = (ferry_bound)random_below(&seed, 2);
        char *sought = random_numbers(p.type, count, (spread)random_below(&seed, CLUSTERS));
        int64_t *expected = on_host(count, sizeof *expected),
                *places = on_device(NULL, count, sizeof *places);
        for (ferry_index k = 0; k < count; k++) {
            char *one = sought + (size_t)k * p.key_bytes;
            if (k % 2 && k < p.count)
                memcpy(one, p.keys + (size_t)k * p.key_bytes, p.key_bytes);
            for (ferry_index j = 0; j < p.count; j++)
                expected[k] += compare_numbers(p.type, sorted + (size_t)j * p.key_bytes, one) <
                               (bound == FERRY_UPPER_BOUND);
        }
        assert_ok(ferry_find_bounds(queue, p.type, bound, p.count,
                                    on_device(sorted, p.count, p.key_bytes), count,
                                    on_device(sought, count, p.key_bytes), places));
        assert_device_has(places, expected, count, sizeof *places);
    }
}
