/* Kernels in users' shared libraries. */
#include "library.h"
#include "support/support.h"

#include <ferry/device.h>

#include <dlfcn.h>
#include <signal.h>
#include <string.h>
#include <time.h>

static void *load(const char *path, int scope)
{
    void *library = dlopen(path, RTLD_NOW | scope);
    if (!library)
        fail_msg("%s", dlerror());
    return library;
}

static void expect_own_kernels(void *library, const char *device, int step)
{
    asker *ask;
    void *address = dlsym(library, "ask_library");
    memcpy(&ask, &address, sizeof ask);
    answers given;
    const char *failure = ask(device, &given);
    if (failure)
        fail_msg("%s", failure);
    assert_int_equal(given.by_name, step * TERMS);
    assert_int_equal(given.by_address, step * TERMS);
    assert_int_equal(given.tuned, 10 * step * TERMS);
    assert_int_equal(given.scanned, step);
}

/* OpenMP's threads spin for a while after a launch. */
static void unload_and_linger(void *library)
{
    assert_int_equal(dlclose(library), 0);
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
}

static void expect_unloading_to_be_harmless(const char *path, int step)
{
    const ferry_device *device;
    for (int k = 0; (device = ferry_device_at(k)); k++) {
        for (int round = 0; round < 3; round++) {
            void *library = load(path, RTLD_LOCAL);
            expect_own_kernels(library, device->name, step);
            unload_and_linger(library);

            struct sigaction handler;
            sigaction(SIGSEGV, NULL, &handler);
            void *code;
            memcpy(&code, &handler.sa_handler, sizeof code);
            assert_true(!code || dladdr(code, &(Dl_info){0}));
        }
    }
}

static void a_library_that_holds_ferry_may_be_unloaded(void **state)
{
    (void)state;
    expect_unloading_to_be_harmless(SEALED_LIBRARY, 2);
}

static void a_library_that_links_the_shared_ferry_is_really_unloaded(void **state)
{
    (void)state;
    expect_unloading_to_be_harmless(FIRST_LIBRARY, 1);
    assert_null(dlopen(FIRST_LIBRARY, RTLD_NOW | RTLD_NOLOAD));
}

static void launchers_are_exported_unless_hidden(void **state)
{
    (void)state;
    void *open = load(FIRST_LIBRARY, RTLD_LOCAL), *sealed = load(SEALED_LIBRARY, RTLD_LOCAL);
    const char *const names[] = {"total", "tuned_total", "running"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_non_null(dlsym(open, names[i]));
        assert_null(dlsym(sealed, names[i]));
    }
}

static void each_library_launches_its_own_kernels(void **state)
{
    (void)state;
    void *first = load(FIRST_LIBRARY, RTLD_GLOBAL), *second = load(SECOND_LIBRARY, RTLD_GLOBAL);
    expect_own_kernels(first, "serial", 1);
    expect_own_kernels(second, "serial", 2);
}

/* The later tests leave their libraries loaded. */
int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_library_that_holds_ferry_may_be_unloaded),
        cmocka_unit_test(a_library_that_links_the_shared_ferry_is_really_unloaded),
        cmocka_unit_test(launchers_are_exported_unless_hidden),
        cmocka_unit_test(each_library_launches_its_own_kernels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
