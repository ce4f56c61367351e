/* Other code's memory right behind an allocation, where jemalloc and GPUs' drivers put it. */
#include "support/support.h"

#include <ferry/backend.h>
#include <ferry/scan.h>

#include <errno.h>

enum { BYTES = 4096, COUNT = BYTES / sizeof(uint32_t) };

/* Where an allocator without headers would start its next block. */
static void *next_block;

/* The CPU devices, the stand-in drivers and the example plug-in all get their memory here. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
__attribute__((visibility("default"))) int posix_memalign(void **block, size_t alignment,
                                                          size_t bytes)
{
    size_t rounded = (bytes + alignment - 1) / alignment * alignment;
    *block = aligned_alloc(alignment, rounded + alignment * (BYTES / alignment + 1));
    if (!*block)
        return ENOMEM;
    next_block = (char *)*block + rounded;
    return 0;
}

static void check_space(ferry_queue *queue, ferry_space space)
{
    static const uint32_t given[COUNT] = {[COUNT - 1] = 7};
    uint32_t *own, last = 0;
    next_block = NULL;
    assert_ok(FERRY_NEW_IN(queue, space, &own, COUNT));
    uint32_t *neighbour = next_block;
    assert_in_range(neighbour - own, COUNT, COUNT + FERRY_ALLOCATION_ALIGNMENT);
    assert_ok(ferry_copy(queue, neighbour, given, BYTES));
    assert_ok(ferry_copy(queue, own, neighbour, BYTES));
    assert_ok(ferry_copy(queue, &last, own + COUNT - 1, sizeof last));
    assert_int_equal(last, 7);

    uint32_t *end = own + COUNT;
    assert_ok(ferry_scan_u32(queue, FERRY_INCLUSIVE, 0, end, end, NULL));
    assert_refused(ferry_copy(queue, end, given, 1), FERRY_ERROR_ARGUMENT,
                   "0 bytes before the end of its allocation of 4096");
    assert_ok(ferry_free(queue, own));
}

static void a_neighbour_is_not_taken_for_the_end_of_an_allocation(void **state)
{
    (void)state;
    const char *const names[] = {"serial", "openmp", "cuda", "hip", "threads"};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++) {
        ferry_queue *queue;
        assert_ok(ferry_open(names[k], &queue));
        check_space(queue, FERRY_DEVICE_MEMORY);
        if (ferry_queue_device(queue)->has_pinned_memory)
            check_space(queue, FERRY_PINNED_MEMORY);
        if (ferry_queue_device(queue)->has_managed_memory)
            check_space(queue, FERRY_MANAGED_MEMORY);
        assert_ok(ferry_close(queue));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_neighbour_is_not_taken_for_the_end_of_an_allocation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
