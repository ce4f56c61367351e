/* Finding a device, and what it says about itself. */
#include "harness/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TEST(the_description_is_complete)
{
    const char *texts[] = {device->name, device->backend, device->model, device->driver,
                           device->target};
    for (int k = 0; k < COUNT_OF(texts); k++)
        assert_true(texts[k] && *texts[k]);
    assert_memory_equal(device->name, device->backend, strlen(device->backend));
    assert_true(device->compute_units >= 1);
    assert_in_range(device->group_width, 1, 64);
    assert_in_range(device->max_team_size, 1, 1024);
    assert_in_range(device->max_allocation_bytes, 1, device->memory_bytes);
    if (runs_host_code())
        assert_int_equal(device->device_class, FERRY_CPU);
}

TEST(lists_names_and_queues_lead_to_the_same_device)
{
    const ferry_device *found = NULL;
    assert_ok(ferry_find_device(device->name, &found));
    assert_ptr_equal(found, device);
    assert_ptr_equal(ferry_queue_device(queue), device);

    int as_device = 0, as_backend = 0;
    for (int k = 0; ferry_device_at(k); k++)
        as_device += strcmp(ferry_device_at(k)->name, device->name) == 0;
    for (int k = 0; ferry_backend_at(k); k++)
        as_backend += strcmp(ferry_backend_at(k), device->backend) == 0;
    assert_int_equal(as_device, 1);
    assert_int_equal(as_backend, 1);
    assert_null(ferry_device_at(-1));
    assert_null(ferry_backend_at(-1));
}

TEST(a_probe_succeeds_where_a_backend_has_a_device)
{
    for (int b = 0; ferry_backend_at(b); b++) {
        const char *backend = ferry_backend_at(b);
        describe_case("%s", backend);
        bool has_device = false;
        for (int k = 0; ferry_device_at(k); k++)
            has_device |= strcmp(ferry_device_at(k)->backend, backend) == 0;
        ferry_fail(FERRY_ERROR_DEVICE, "stale");
        assert_int_equal(ferry_probe_backend(backend) == FERRY_OK, has_device);
        if (!has_device)
            assert_string_not_equal(ferry_error(), "stale");
    }
    assert_refused(ferry_probe_backend("abacus"), FERRY_ERROR_NO_DEVICE, "abacus");
}

TEST(an_absent_device_is_an_error)
{
    char far[64];
    snprintf(far, sizeof far, "%s:99", device->backend);
    const char *names[] = {"abacus", far};
    for (int k = 0; k < COUNT_OF(names); k++) {
        const ferry_device *found;
        ferry_queue *opened;
        assert_refused(ferry_find_device(names[k], &found), FERRY_ERROR_NO_DEVICE, names[k]);
        assert_refused(ferry_open(names[k], &opened), FERRY_ERROR_NO_DEVICE, names[k]);
    }
}

static const ferry_device *device_opened_by(const char *name)
{
    ferry_queue *opened;
    assert_ok(ferry_open(name, &opened));
    const ferry_device *result = ferry_queue_device(opened);
    assert_ok(ferry_close(opened));
    return result;
}

/* No other test opens "auto", so this one is free to change what that means. */
TEST(auto_follows_the_environment_or_takes_the_fastest_class)
{
    setenv("FERRY_DEVICE", device->name, 1);
    assert_ptr_equal(device_opened_by("auto"), device);
    assert_ptr_equal(device_opened_by(NULL), device);

    const ferry_device *found;
    setenv("FERRY_DEVICE", "abacus", 1);
    assert_refused(ferry_find_device("auto", &found), FERRY_ERROR_NO_DEVICE, "abacus");

    unsetenv("FERRY_DEVICE");
    assert_ok(ferry_find_device("auto", &found));
    assert_string_not_equal(found->backend, "serial");
    assert_string_not_equal(found->backend, "check");
    assert_string_not_equal(found->backend, "openacc");
    if (device->device_class == FERRY_GPU && !is_simulated() &&
        strcmp(device->backend, "openacc") != 0)
        assert_int_equal(found->device_class, FERRY_GPU);
}

TEST(the_instruction_set_can_be_capped)
{
    const char *cap = getenv("FERRY_ISA");
    if (!runs_host_code() || !cap || strcmp(cap, "sse2") != 0)
        skip_because("this takes a CPU backend and FERRY_ISA=sse2");
    assert_string_equal(device->target, "sse2");
}
