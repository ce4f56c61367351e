/* Planned scatters, and matrices from triplets, beside serial loops. */
#include "suite.h"

#include <ferry/gather.h>
#include <ferry/sparse.h>

/* With a hot spot, a third of them are one index. */
static int32_t *random_indices(ferry_index count, ferry_index limit, bool has_hot_spot)
{
    int32_t *indices = on_host(count, sizeof *indices);
    for (ferry_index k = 0; k < count; k++)
        indices[k] = (int32_t)(has_hot_spot && k % 3 == 1 ? limit - 1 : random_below(&seed, limit));
    return indices;
}

static ferry_scatter_plan *plan_for(const int32_t *indices, ferry_index count, ferry_index limit)
{
    int64_t *wide = on_host(count, sizeof *wide);
    for (ferry_index k = 0; k < count; k++)
        wide[k] = indices[k];
    ferry_scatter_plan *plan;
    assert_ok(ferry_scatter_plan_create(
        queue,
        random_below(&seed, 2)
            ? ferry_indices_i64(on_device(wide, count, sizeof *wide), count, limit)
            : ferry_indices_i32(on_device(indices, count, sizeof *indices), count, limit),
        &plan));
    return plan;
}

static void check_scatter(const ferry_scatter_plan *plan, const int32_t *indices, ferry_index count,
                          ferry_index limit, ferry_type type, const void *terms)
{
    const size_t bytes = ferry_type_bytes(type);
    void *sums = small_numbers(type, limit), *out = on_device(sums, limit, bytes);
    assert_ok(ferry_scatter_add(plan, type, on_device(terms, count, bytes), out));
    for (ferry_index k = 0; k < count; k++)
        add_number(type, sums, indices[k], terms, k);
    assert_device_has(out, sums, limit, bytes);
}

TEST(a_plan_adds_any_type)
{
    skip_if_sampled();
    for (int number = 0; number < case_budget(100); number++) {
        begin_case("case %d", number);
        const ferry_index count = count_for_case(number), limit = 1 + count_for_case(3);
        const int32_t *indices = random_indices(count, limit, number % 2 == 0);
        ferry_scatter_plan *plan = plan_for(indices, count, limit);
        for (int type = number % 4; type <= FERRY_C64; type += 4)
            check_scatter(plan, indices, count, limit, (ferry_type)type,
                          small_numbers((ferry_type)type, count));
        ferry_scatter_plan_destroy(plan);
    }
}

TEST(short_sums_round_as_the_serial_loop_does)
{
    enum { COUNT = 3000, LIMIT = 60 };
    begin_case("random reals");
    const int32_t *indices = random_indices(COUNT, LIMIT, false);
    double *terms = on_host(COUNT, sizeof *terms);
    for (int k = 0; k < COUNT; k++)
        terms[k] = exp(20 * random_real(&seed));
    ferry_scatter_plan *plan = plan_for(indices, COUNT, LIMIT);
    check_scatter(plan, indices, COUNT, LIMIT, FERRY_F64, terms);
    ferry_scatter_plan_destroy(plan);
}

static int compare_places(const void *a, const void *b)
{
    return compare_numbers(FERRY_I64, a, b);
}

static void check_triplets(ferry_coo given)
{
    const ferry_index count = given.entries;
    const size_t bytes = ferry_type_bytes(given.value_type);
    const int32_t *rows = random_indices(count, given.rows, count % 2),
                  *columns = random_indices(count, given.cols, count % 2);
    const void *terms = small_numbers(given.value_type, count);
    given.row_indices = on_device(rows, count, sizeof *rows);
    given.columns = on_device(columns, count, sizeof *columns);
    given.values = on_device(terms, count, bytes);
    ferry_csr made;
    assert_ok(ferry_csr_from_coo(queue, &given, &made));

    struct {
        int64_t place, source;
    } *order = on_host(count, sizeof *order);
    for (ferry_index k = 0; k < count; k++) {
        order[k].place = rows[k] * given.cols + columns[k];
        order[k].source = k;
    }
    qsort(order, (size_t)count, sizeof *order, compare_places);
    int32_t *offsets = on_host(given.rows + 1, sizeof *offsets),
            *merged = on_host(count, sizeof *merged), entries = 0;
    void *sums = on_host(count, bytes);
    for (ferry_index k = 0; k < count; k++) {
        if (k == 0 || order[k].place != order[k - 1].place) {
            merged[entries++] = columns[order[k].source];
            offsets[rows[order[k].source] + 1]++;
        }
        add_number(given.value_type, sums, entries - 1, terms, order[k].source);
    }
    for (ferry_index row = 0; row < given.rows; row++)
        offsets[row + 1] += offsets[row];
    assert_true(made.rows == given.rows && made.cols == given.cols && made.entries == entries);
    assert_true(made.offset_type == FERRY_I32 && made.value_type == given.value_type);
    assert_device_has(made.offsets, offsets, given.rows + 1, sizeof *offsets);
    assert_device_has(made.columns, merged, entries, sizeof *merged);
    assert_device_has(made.values, sums, entries, bytes);
    assert_ok(ferry_csr_free(queue, &made));
    assert_null(made.offsets);
}

TEST(triplets_become_sorted_rows_with_repeats_summed)
{
    skip_if_sampled();
    for (int number = 0; number < case_budget(100); number++) {
        begin_case("case %d", number);
        check_triplets((ferry_coo){
            1 + random_below(&seed, 300), number % 3 ? 1 + random_below(&seed, 300) : INT32_MAX,
            count_for_case(number), .value_type = (ferry_type)(FERRY_F32 + number % 4)});
    }
    check_triplets((ferry_coo){.value_type = FERRY_F64});
}
