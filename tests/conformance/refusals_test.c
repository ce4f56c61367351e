/* Calls that must fail. Each names its cause, changes nothing, and leaves the queue usable. */
#include "harness/steps.h"
#include "harness/suite.h"

#include <stdio.h>

enum { LENGTH = 250 };

#define assert_mentions(number) check_mentions((long long)(number), __FILE__, __LINE__)

static void check_mentions(long long number, const char *file, int line)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", number);
    check_contains(ferry_error(), digits, file, line);
}

/* Steps `x` once on each side, so an earlier call that touched it shows as well. */
static void assert_unharmed(uint32_t *x)
{
    assert_ok(ferry_wait(queue));
    assert_ok(step_range(queue, ferry_range(LENGTH), 9, twin(x)));
    step_on_host(x, LENGTH, 9);
    assert_twins_agree();
}

TEST(a_copy_or_fill_past_the_end)
{
    uint32_t *x = random_array(uint32_t, LENGTH), *short_array = new_bare(uint32_t, 200);
    uint32_t *host = random_array(uint32_t, LENGTH), kept[200];
    assert_ok(ferry_copy(queue, short_array, x, sizeof kept));

    assert_refused(ferry_copy(queue, short_array, host, 801), FERRY_ERROR_ARGUMENT, "801");
    assert_mentions(800);
    assert_refused(ferry_copy(queue, x, short_array + 100, 404), FERRY_ERROR_ARGUMENT, "404");
    assert_refused(ferry_copy(queue, twin(x), short_array, 804), FERRY_ERROR_ARGUMENT, "804");
    assert_refused(ferry_copy(queue, short_array + 200, twin(x), 12), FERRY_ERROR_ARGUMENT, "12");
    assert_refused(ferry_copy(queue, short_array + 1, host, SIZE_MAX), FERRY_ERROR_ARGUMENT, "");
    assert_refused(ferry_fill(queue, short_array, 201, host, 4), FERRY_ERROR_ARGUMENT, "804");
    assert_mentions(800);
    assert_refused(ferry_fill(queue, short_array + 199, 3, host, 4), FERRY_ERROR_ARGUMENT, "12");

    assert_ok(ferry_copy(queue, kept, short_array, sizeof kept));
    assert_memory_equal(kept, x, sizeof kept);
    assert_unharmed(x);
}

TEST(a_copy_or_fill_that_makes_no_sense)
{
    uint32_t *x = random_array(uint32_t, LENGTH), *on_device = twin(x);
    assert_refused(ferry_copy(queue, on_device + 1, on_device, 40), FERRY_ERROR_ARGUMENT,
                   "overlap");
    assert_refused(ferry_copy(queue, on_device, NULL, 4), FERRY_ERROR_ARGUMENT, "NULL");
    assert_refused(ferry_copy(queue, NULL, on_device, 4), FERRY_ERROR_ARGUMENT, "NULL");
    assert_refused(ferry_fill(queue, on_device, -3, x, 4), FERRY_ERROR_ARGUMENT, "-3");
    assert_refused(ferry_fill(queue, on_device, 1, x, 129), FERRY_ERROR_ARGUMENT, "129");
    /* These bytes wrap around to 4. */
    assert_refused(ferry_fill(queue, on_device, (INT64_C(1) << 62) + 1, x, 4), FERRY_ERROR_MEMORY,
                   "4611686018427387905");
    assert_unharmed(x);
}

TEST(freeing_what_is_not_an_allocation)
{
    uint32_t *x = random_array(uint32_t, LENGTH), *inside = twin(x), *freed;
    assert_ok(FERRY_NEW(queue, &freed, LENGTH));
    assert_ok(ferry_free(queue, freed));
    void *pointers[] = {freed, inside, x};
    for (int k = 0; k < COUNT_OF(pointers); k++) {
        char address[24];
        snprintf(address, sizeof address, "%p", pointers[k]);
        assert_refused(ferry_free(queue, pointers[k]), FERRY_ERROR_ARGUMENT, address);
    }
    assert_unharmed(x);
}

TEST(an_allocation_that_is_too_large_or_negative)
{
    uint32_t *x = random_array(uint32_t, LENGTH);
    ferry_index beyond = (ferry_index)device->memory_bytes + 1;
    void *pointer = x;
    assert_refused(ferry_allocate(queue, &pointer, beyond, 1), FERRY_ERROR_MEMORY, "");
    assert_mentions(beyond);
    assert_null(pointer);

    pointer = x;
    assert_refused(ferry_allocate(queue, &pointer, (INT64_C(1) << 61) + 1, 8), FERRY_ERROR_MEMORY,
                   "2305843009213693953");
    assert_null(pointer);

    pointer = x;
    assert_refused(ferry_allocate(queue, &pointer, -5, 8), FERRY_ERROR_ARGUMENT, "-5");
    assert_null(pointer);
    assert_unharmed(x);
}

TEST(a_shape_that_makes_no_sense)
{
    uint32_t *x = random_array(uint32_t, LENGTH), *on_device = twin(x);
    const ferry_index huge = INT64_C(1) << 32;
    const struct {
        ferry_shape shape;
        const char *words;
    } cases[] = {
        {ferry_range(-7), "-7"},
        {ferry_range(0, -7), "-7"},
        {ferry_bounds(31, 17), "17"},
        {ferry_bounds(0, 5, 1), "step_range"},
        {ferry_bounds(INT64_MIN, INT64_MAX), "step_range"},
        {ferry_range(huge, huge), "step_range"},
    };
    for (int k = 0; k < COUNT_OF(cases); k++) {
        describe_case("case %d", k);
        assert_refused(step_range(queue, cases[k].shape, 1, on_device), FERRY_ERROR_ARGUMENT,
                       cases[k].words);
    }
    assert_refused(step_teams(queue, ferry_teams(-7, 3), 1, on_device), FERRY_ERROR_ARGUMENT, "-7");
    assert_refused(step_teams(queue, ferry_teams(7, -3), 1, on_device), FERRY_ERROR_ARGUMENT, "-3");
    assert_unharmed(x);
}

TEST(a_team_or_scratch_beyond_the_device)
{
    uint32_t *x = random_array(uint32_t, LENGTH);
    assert_refused(step_teams(queue, ferry_teams(2, device->max_team_size + 1), 1, twin(x)),
                   FERRY_ERROR_ARGUMENT, "step_teams");
    assert_mentions(device->max_team_size + 1);
    assert_mentions(device->max_team_size);

    ferry_shape shape = ferry_with_scratch(ferry_teams(2, 3), device->max_scratch_bytes + 1);
    assert_refused(step_teams(queue, shape, 1, twin(x)), FERRY_ERROR_ARGUMENT, "scratch");
    assert_mentions(device->max_scratch_bytes + 1);
    assert_mentions(device->max_scratch_bytes);
    assert_refused(step_teams(queue, ferry_with_scratch(shape, SIZE_MAX), 1, twin(x)),
                   FERRY_ERROR_ARGUMENT, "scratch");
    assert_unharmed(x);
}

TEST(a_sized_kernel_at_another_size)
{
    uint32_t *x = random_array(uint32_t, LENGTH);
    assert_refused(step_sized_teams(queue, ferry_teams(2, 37), 1, twin(x)), FERRY_ERROR_ARGUMENT,
                   "37");
    assert_mentions(SIZED_TEAM);
    assert_unharmed(x);
}

TEST(host_memory_where_the_device_cannot_reach_it)
{
    if (runs_host_code())
        skip_because("this device reaches host memory");
    uint32_t *x = random_array(uint32_t, LENGTH), value = 1;
    twin_address(x); /* so that a change to the host side shows */
    assert_refused(step_range(queue, ferry_range(LENGTH), 1, x), FERRY_ERROR_ARGUMENT,
                   "step_range");
    assert_refused(ferry_fill(queue, x, LENGTH, &value, sizeof value), FERRY_ERROR_ARGUMENT, "");
    assert_unharmed(x);
}
