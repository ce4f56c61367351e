/* Allocations, copies and fills. */
#include "harness/steps.h"
#include "harness/suite.h"

#include <string.h>

TEST(allocations_are_aligned_and_apart)
{
    static const ferry_index counts[] = {1, 3, 127, 128, 4097, 1, 100003};
    uint8_t *arrays[COUNT_OF(counts)];
    for (int k = 0; k < COUNT_OF(counts); k++) {
        assert_ok(FERRY_NEW(queue, &arrays[k], counts[k]));
        assert_non_null(arrays[k]);
        assert_int_equal((uintptr_t)arrays[k] % 128, 0);
        for (int other = 0; other < k; other++)
            assert_true((uintptr_t)(arrays[k] + counts[k]) <= (uintptr_t)arrays[other] ||
                        (uintptr_t)(arrays[other] + counts[other]) <= (uintptr_t)arrays[k]);
    }
    for (int k = 0; k < COUNT_OF(counts); k++)
        assert_ok(ferry_free(queue, arrays[k]));
}

TEST(nothing_is_a_legal_size)
{
    double value = 1, *none = &value, *x = new_output(double, 4);
    assert_ok(FERRY_NEW(queue, &none, 0));
    assert_null(none);
    assert_ok(ferry_copy(queue, none, none, 0));
    assert_ok(ferry_copy(queue, none, &value, 0));
    assert_ok(ferry_copy(queue, twin(x), &value, 0));
    assert_ok(ferry_copy(queue, new_bare(double, 4) + 4, twin(x), 0));
    assert_ok(ferry_fill(queue, none, 0, &value, sizeof value));
    assert_ok(ferry_fill(queue, twin(x), 0, &value, sizeof value));
    assert_ok(ferry_free(queue, none));
    assert_twins_agree();
}

static void check_copies(size_t bytes)
{
    describe_case("%zu bytes", bytes);
    ferry_index room = (ferry_index)bytes + 20;
    uint8_t *source = random_array(uint8_t, room);
    uint8_t *first = new_output(uint8_t, room), *second = new_output(uint8_t, room);
    uint8_t *staged = new_input(uint8_t, room), *back = new_input(uint8_t, room);
    uint8_t *wanted = new_input(uint8_t, room);

    assert_ok(ferry_copy(queue, staged + 2, source + 1, bytes));
    assert_ok(ferry_copy(queue, twin(first + 3), staged + 2, bytes));
    memset(staged, 0, (size_t)room); /* the copy was complete on return */
    assert_ok(ferry_copy(queue, twin(second + 17), twin(first + 3), bytes));
    assert_ok(ferry_copy(queue, twin(second + 17), twin(second + 17), bytes));
    assert_ok(ferry_copy(queue, back + 5, twin(second + 17), bytes));

    memcpy(wanted + 5, source + 1, bytes);
    assert_memory_equal(back, wanted, (size_t)room);
    memcpy(first + 3, source + 1, bytes);
    memcpy(second + 17, source + 1, bytes);
    assert_twins_agree();
}

TEST(copies_go_in_every_direction_at_any_offset)
{
    check_copies(1);
    check_copies(127);
    check_copies((size_t)range_length() * 41);
}

TEST(a_copy_may_stay_within_one_allocation)
{
    ferry_index n = range_length();
    uint32_t *x = random_array(uint32_t, 2 * n);
    assert_ok(ferry_copy(queue, twin(x + n), twin(x), (size_t)n * sizeof *x));
    memcpy(x + n, x, (size_t)n * sizeof *x);
    assert_twins_agree();
}

static void check_round_trip(ferry_queue *other, bool through_other)
{
    ferry_index n = range_length();
    size_t bytes = (size_t)n * sizeof(uint32_t);
    uint32_t *x = random_array(uint32_t, n + 1), *out = new_output(uint32_t, n + 2), *abroad;
    assert_ok(FERRY_NEW(other, &abroad, n + 3));
    ferry_queue *copier = through_other ? other : queue;

    assert_ok(finished(step_range(queue, ferry_range(n), 1, twin(x + 1))));
    assert_ok(ferry_copy(copier, abroad + 3, twin(x + 1), bytes));
    assert_ok(step_range(other, ferry_range(n), 2, abroad + 3));
    if (!through_other)
        assert_ok(ferry_wait(other));
    assert_ok(ferry_copy(copier, twin(out + 2), abroad + 3, bytes));

    step_on_host(x + 1, n, 1);
    memcpy(out + 2, x + 1, bytes);
    step_on_host(out + 2, n, 2);
    assert_twins_agree();
    assert_ok(ferry_free(other, abroad));
}

static void check_copies_with(const char *name)
{
    describe_case("with %s", name);
    ferry_queue *other;
    assert_ok(ferry_open(name, &other));
    check_round_trip(other, false);
    check_round_trip(other, true);
    assert_ok(ferry_close(other));
}

TEST(copies_go_between_devices)
{
    int partners = 0;
    for (const ferry_device **other = devices_under_test; *other; other++) {
        if (*other != device) {
            check_copies_with((*other)->name);
            partners++;
        }
    }
    if (partners == 0)
        check_copies_with(strcmp(device->name, "serial") == 0 ? "openmp" : "serial");
}

static void check_fill(size_t element_bytes, ferry_index count, ferry_index offset)
{
    describe_case("%ld elements of %zu bytes at byte %ld", count, element_bytes, offset);
    uint8_t *value = random_array(uint8_t, 128), passed[128];
    uint8_t *out = new_output(uint8_t, offset + count * (ferry_index)element_bytes);
    memcpy(passed, value, sizeof passed);
    assert_ok(ferry_fill(queue, twin(out + offset), count, passed, element_bytes));
    memset(passed, 0, sizeof passed); /* the value was read at once */
    for (size_t k = 0; k < (size_t)count * element_bytes; k++)
        out[(size_t)offset + k] = value[k % element_bytes];
    assert_twins_agree();
    release_arrays();
}

TEST(fills_take_any_element_size_at_any_offset)
{
    static const size_t sizes[] = {1, 2, 3, 4, 8, 16, 24, 128};
    for (int k = 0; k < COUNT_OF(sizes); k++) {
        check_fill(sizes[k], 1, 7);
        check_fill(sizes[k], range_length() / 8, 0);
        check_fill(sizes[k], range_length() / 8, 4);
        check_fill(sizes[k], range_length() / 8, 13);
    }
}

TEST(memory_outlives_its_queue_and_a_free_waits_for_work)
{
    ferry_index n = range_length();
    uint32_t *out = new_output(uint32_t, n), *x, start = 5;
    ferry_queue *other;
    assert_ok(ferry_open(device->name, &other));
    assert_ok(FERRY_NEW(other, &x, n));
    assert_ok(ferry_fill(other, x, n, &start, sizeof start));
    assert_ok(step_range(other, ferry_range(n), 1, x));
    assert_ok(ferry_close(other));

    assert_ok(step_range(queue, ferry_range(n), 2, x));
    assert_ok(ferry_copy(queue, twin(out), x, (size_t)n * sizeof *x));
    assert_ok(ferry_free(queue, x));

    for (ferry_index i = 0; i < n; i++)
        out[i] = stepped(stepped(start, 1), 2);
    assert_twins_agree();
}
