/* Counts beyond 2^31, where the device has the memory. */
#include "suite.h"

TEST(more_than_two_billion_keys_sort_select_and_reduce)
{
    const ferry_index count = (INT64_C(1) << 31) + 12345;
    const ferry_device *device = ferry_queue_device(queue);
    if (!full_tests() || device->memory_bytes < 30 * (size_t)count ||
        device->max_allocation_bytes < 13 * (size_t)count || device->compute_units < 8)
        skip_because("it takes FERRY_TEST_FULL=1, 8 threads and 65 GB");
    begin_case("2^31 keys");
    uint32_t *keys = on_device(NULL, count, sizeof *keys);
    int64_t *sources = on_device(NULL, count, sizeof *sources), faults = -1;
    assert_ok(make_keys(queue, ferry_range(count), keys));
    assert_ok(ferry_sort(
        queue, FERRY_U32, count, keys, keys,
        &(ferry_sort_options){.sorted_values = sources, .value_bytes = sizeof *sources}));
    assert_ok(count_misplaced(queue, ferry_range(count), count, keys, sources, &faults));
    assert_int_equal(faults, 0);

    /* The same as one segment, for the merge sort. */
    const int64_t *offsets = on_device((int64_t[]){0, count, count}, 3, sizeof *offsets);
    const ferry_segments whole = ferry_by_offsets(FERRY_I64, offsets, 2);
    assert_ok(make_keys(queue, ferry_range(count), keys));
    assert_ok(ferry_sort(queue, FERRY_U32, count, keys, keys,
                         &(ferry_sort_options){.sorted_values = sources,
                                               .value_bytes = sizeof *sources,
                                               .segments = whole}));
    assert_ok(count_misplaced(queue, ferry_range(count), count, keys, sources, &faults));
    assert_int_equal(faults, 0);

    int64_t *found = on_device(NULL, 2, sizeof *found);
    assert_ok(ferry_find_bounds(queue, FERRY_U32, FERRY_UPPER_BOUND, count, keys, 1,
                                keys + count - 1, found));
    assert_device_has(found, &count, 1, sizeof *found);

    /* The sources are all the indices, whose sum is known. */
    assert_ok(ferry_segments_reduce(queue, FERRY_I64, whole, count, sources, found));
    assert_device_has(found, ((int64_t[]){count * (count - 1) / 2, 0}), 2, sizeof *found);

    /* These flags keep all but the first. */
    ferry_index runs = -1;
    assert_ok(ferry_fill(queue, keys, count, &(uint8_t){1}, 1));
    assert_ok(ferry_fill(queue, keys, 1, &(uint8_t){0}, 1));
    const int64_t last = *(int64_t *)fetched(sources + count - 1, 1, sizeof last);
    assert_ok(
        ferry_select(queue, FERRY_KEEP, count, keys, sources, sources, sizeof *sources, &runs));
    assert_int_equal(runs, count - 1);
    assert_device_has(sources + count - 2, &last, 1, sizeof last);

    /* So the last is now there twice. */
    assert_ok(ferry_unique(queue, FERRY_I64, count, sources, NULL, NULL, &runs));
    assert_int_equal(runs, count - 1);
    assert_ok(ferry_fill(queue, keys, count, &(uint32_t){5}, sizeof *keys));
    assert_ok(ferry_fill(queue, keys + count - 3, 3, &(uint32_t){6}, sizeof *keys));
    assert_ok(ferry_fill(queue, sources, count, &(int64_t){1}, sizeof *sources));
    assert_ok(ferry_segments_scan(queue, FERRY_I64, FERRY_EXCLUSIVE,
                                  ferry_by_keys(FERRY_U32, keys, NULL, NULL), count, sources,
                                  sources));
    assert_device_has(sources + count - 5, ((int64_t[]){count - 5, count - 4, 0, 1, 2}), 5,
                      sizeof *sources);
    assert_ok(ferry_unique(queue, FERRY_U32, count, keys, NULL, found, &runs));
    assert_int_equal(runs, 2);
    assert_device_has(found, ((int64_t[]){count - 3, 3}), 2, sizeof *found);
}
