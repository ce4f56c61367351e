/* Kernels in users' shared libraries. */
#include "library.h"
#include "support/support.h"

#include <dlfcn.h>
#include <string.h>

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(launchers_are_exported_unless_hidden),
        cmocka_unit_test(each_library_launches_its_own_kernels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
