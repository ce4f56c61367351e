/* Which NVRTC a card gets, and what becomes of a card that none serves. The library path has
 * release 13.0, for sm_90 alone, and 11.8. A process probes once, so each case has its own. */
#include "backends/cuda/nvrtc_releases.h"
#include "drivers/gpu.h"
#include "kernels.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

enum { FORGOTTEN = 21 }; /* an architecture that no release knows */

static const char *own_path;

/* Prints the device that a name gives and its compiler, once a kernel has run there. */
static ferry_status try_device(const char *name)
{
    ferry_queue *queue;
    int64_t *x, total = 0;
    const nvrtc_release *release = NULL;
    FERRY_TRY(ferry_open(name, &queue));
    const ferry_device *device = ferry_queue_device(queue);
    FERRY_TRY(FERRY_NEW(queue, &x, 5));
    FERRY_TRY(number(queue, ferry_range(5), 0, x, &total));
    FERRY_TRY(ferry_wait(queue));
    if (device->target)
        ferry_find_nvrtc(device->target, &release);
    printf("%s is %s, with %s, total %d%s\n", name, device->name, release ? release->name : "none",
           (int)total, device->has_managed_memory ? ", managed" : "");
    return ferry_close(queue);
}

/* DRIVER_VERSION CAPABILITY CAPABILITY SHARES_MANAGED_MEMORY */
static int report_on_machine(const char *description)
{
    char *rest;
    stand_in_machine.driver_version = (int)strtol(description, &rest, 10);
    for (int card = 0; card < CARD_COUNT; card++)
        stand_in_machine.capabilities[card] = (int)strtol(rest, &rest, 10);
    stand_in_machine.shares_managed_memory = strtol(rest, &rest, 10);
    const char *const names[] = {"cuda", "cuda:0", "cuda:1", "auto"};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        if (try_device(names[k]) != FERRY_OK)
            printf("%s fails: %s\n", names[k], ferry_error());
    const char *warning = ferry_probe_warning("cuda");
    printf("warning: %s\n", warning ? warning : "none");
    return 0;
}

static const char *report(cuda_machine machine, const char *home)
{
    static program_result result;
    char description[64], toolkit[4096], cache[4096];
    snprintf(description, sizeof description, "%d %d %d %d", machine.driver_version,
             machine.capabilities[0], machine.capabilities[1], machine.shares_managed_memory);
    snprintf(toolkit, sizeof toolkit, "CUDA_HOME=%s/%s", TOOLKITS, home);
    snprintf(cache, sizeof cache, "FERRY_CACHE_DIR=%s", temporary_path(description));
    free_program_result(&result);
    result = run_program((const char *const[]){own_path, description, NULL},
                         (const char *const[]){toolkit, cache, "FERRY_DEVICE=", NULL});
    assert_int_equal(result.status, 0);
    return result.out;
}

static void a_named_toolkit_comes_before_a_newer_release(void **state)
{
    (void)state;
    const cuda_machine machine = {13000, {90, 90}, true};
    assert_contains(report(machine, "empty"), "auto is cuda, with NVRTC 13.0, total 10, managed");
    assert_contains(report(machine, "installer"), "auto is cuda, with NVRTC 12.8, total 10");
    assert_contains(report(machine, "wheel"), "auto is cuda, with NVRTC 12.8, total 10");
}

static void each_card_gets_a_release_that_knows_it(void **state)
{
    (void)state;
    const char *said = report((cuda_machine){13000, {70, 90}, true}, "empty");
    assert_contains(said, "cuda:0 is cuda, with NVRTC 11.8, total 10");
    assert_contains(said, "cuda:1 is cuda:1, with NVRTC 13.0, total 10");
    assert_contains(said, "warning: none");
}

static void a_release_that_the_driver_cannot_load_is_passed_over(void **state)
{
    (void)state;
    assert_contains(report((cuda_machine){11080, {90, 90}, true}, "wheel"),
                    "auto is cuda, with NVRTC 11.8, total 10");
}

static void a_card_that_none_serves_is_unavailable_with_the_reason(void **state)
{
    (void)state;
    const char *said = report((cuda_machine){12080, {FORGOTTEN, FORGOTTEN}, true}, "wheel");
    assert_contains(said,
                    "cuda fails: device cuda is not available: cuda:0 (Stand-in 0) cannot be");
    assert_contains(said, "NVRTC 12.8 does not know the target sm_21, but only sm_70, sm_90");
    assert_contains(said, "NVRTC 13.0 is too new for a driver of CUDA 12");
    assert_contains(said, "auto is hip");
}

static void the_other_cards_keep_their_numbers(void **state)
{
    (void)state;
    const char *said = report((cuda_machine){13000, {FORGOTTEN, 90}, true}, "empty");
    assert_contains(said, "cuda:0 fails: device cuda:0 is not available");
    assert_contains(said, "cuda:1 is cuda:1, with NVRTC 13.0, total 10");
    assert_contains(said, "cuda is cuda:1");
    assert_contains(said, "auto is cuda:1");
    assert_contains(said, "warning: cuda:0 (Stand-in 0) cannot be used");
}

static void managed_memory_needs_a_host_that_may_touch_it_at_any_time(void **state)
{
    (void)state;
    assert_contains(report((cuda_machine){13000, {90, 90}, false}, "empty"),
                    "auto is cuda, with NVRTC 13.0, total 10\n");
}

int main(int argc, char **argv)
{
    own_path = argv[0];
    if (argc == 2)
        return report_on_machine(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_named_toolkit_comes_before_a_newer_release),
        cmocka_unit_test(each_card_gets_a_release_that_knows_it),
        cmocka_unit_test(a_release_that_the_driver_cannot_load_is_passed_over),
        cmocka_unit_test(a_card_that_none_serves_is_unavailable_with_the_reason),
        cmocka_unit_test(the_other_cards_keep_their_numbers),
        cmocka_unit_test(managed_memory_needs_a_host_that_may_touch_it_at_any_time)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
