/* The hip backend on nodes that have a runtime and no compiler, and the cache that serves them. */
#include "compilers.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

/* The user's program is built as this one is. */
#ifdef NDEBUG
#define BUILD_DEFINITIONS "-DNDEBUG",
#else
#define BUILD_DEFINITIONS
#endif

static const char *const releases[] = {"ROCM_PATH=" FAKE_ROCM "5", "ROCM_PATH=" FAKE_ROCM "6",
                                       "ROCM_PATH=" FAKE_ROCM "7"};
enum { RELEASES = sizeof releases / sizeof *releases };

static const char *cache_setting(const char *name)
{
    static char setting[PATH_MAX];
    snprintf(setting, sizeof setting, "FERRY_CACHE_DIR=%s", temporary_path(name));
    return setting;
}

/* Fills the cache once, since tests share it. */
static const char *filled_cache(void)
{
    require_compiler("gfx90a");
    run_expecting(
        0, FERRY("compile", USER_PROGRAM, "--target=gfx90a", "--cache", temporary_path("full")),
        NULL);
    return cache_setting("full");
}

static void assert_launches(const char *const *environment)
{
    outcome run = run_expecting(0, WORDS(USER_PROGRAM), environment);
    assert_string_equal(run.err, "");
    assert_string_equal(run.out, "launched; the program's device is 0, and its last error is 0\n");
}

/* The first card is one that the cache has nothing for, as a processor's own graphics may be. */
TEST(devices_are_described_or_passed_over)
{
    outcome run = run_expecting(0, FERRY("devices", "--json"),
                                WORDS(releases[1], filled_cache(), "FAKE_TARGET=gfx1036"));
    json_t *device, *second = NULL;
    size_t index;
    json_array_foreach(member(run.document, "devices"), index, device)
    {
        assert_string_not_equal(text_at(device, "name"), "hip");
        if (strcmp(text_at(device, "name"), "hip:1") == 0)
            second = device;
    }
    assert_string_equal(text_at(second, "model"), "Card 1");
    assert_string_equal(text_at(second, "target"), "gfx90a");
    assert_string_equal(text_at(second, "driver"), "HIP 6.2");
    assert_int_equal(integer_at(second, "group_width"), 64);
}

static void assert_only_hip_is_missing(outcome run)
{
    assert_contains(strstr(run.out, "Unavailable"), "no hipRTC");
    assert_contains(run.out, "ROCM_PATH");
    assert_contains(run.out, "openmp");
}

TEST(without_compiler_or_cache_only_hip_is_missing)
{
    assert_only_hip_is_missing(run_expecting(
        0, WORDS("env", "-u", "FERRY_CACHE_DIR", FERRY_PROGRAM, "devices"), WORDS(releases[1])));
    assert_only_hip_is_missing(
        run_expecting(0, FERRY("devices"), WORDS(releases[1], cache_setting("empty"))));
}

TEST(a_cache_without_the_kernel_names_the_remedy)
{
    require_compiler("gfx90a");
    const char *other = write_temporary_text(
        "other.c", "#include <ferry/kernel.h>\nFERRY_KERNEL(other, (int, n)) {}\n");
    run_expecting(0, FERRY("compile", other, "--target=gfx90a", "--cache", temporary_path("other")),
                  NULL);
    outcome run = run_expecting(0, WORDS(USER_PROGRAM), WORDS(releases[0], cache_setting("other")));
    assert_contains(run.err, "kernel set_all: no hipRTC");
    assert_contains(run.err, "ferry compile");
}

TEST(a_cache_filled_from_the_program_serves_it)
{
    for (int k = 0; k < RELEASES; k++)
        assert_launches(WORDS(releases[k], filled_cache()));
    assert_launches(WORDS(releases[1], filled_cache(), "FAKE_TARGET=gfx1036"));
}

TEST(a_cache_filled_from_source_elsewhere_serves_it)
{
    require_compiler("gfx90a");
    char *text = read_whole_file(USER_SOURCE, NULL);
    const char *copy = write_temporary_text("user_kernels.c", text);
    free(text);
    run_expecting(0,
                  FERRY("compile", copy, "-DSETTING=7", "-D", "_GNU_SOURCE",
                        BUILD_DEFINITIONS "--target=gfx90a", "--cache",
                        temporary_path("from source")),
                  NULL);
    assert_launches(WORDS(releases[1], cache_setting("from source")));
}

TEST(only_the_devices_own_memory_is_taken)
{
    for (int k = 0; k < RELEASES; k++)
        for (const char *const *memory = WORDS("pinned", "malloc"); *memory; memory++)
            assert_contains(
                run_expecting(0, WORDS(USER_PROGRAM, *memory), WORDS(releases[k], filled_cache()))
                    .err,
                "hip:1 cannot reach");
}

TEST(managed_memory_needs_a_host_that_may_touch_it_during_a_kernel)
{
    const char *const *words = WORDS(USER_PROGRAM, "managed");
    assert_contains(run_expecting(0, words, WORDS(releases[2], filled_cache())).out,
                    "managed memory: yes");
    assert_contains(
        run_expecting(0, words, WORDS(releases[2], filled_cache(), "FAKE_EXCLUSIVE_MEMORY=1")).out,
        "managed memory: no");
}

/* The cache lacks that form, since the kernel's true limit does not call for it. */
TEST(a_team_beyond_the_kernels_limit_asks_for_another_form)
{
    outcome run = run_expecting(0, WORDS(USER_PROGRAM),
                                WORDS(releases[2], filled_cache(), "FAKE_FEW_REGISTERS=1"));
    assert_contains(run.err, "no hipRTC");
}

TEST(a_driver_older_than_the_cache_says_so)
{
    outcome run = run_expecting(0, WORDS(USER_PROGRAM),
                                WORDS(releases[0], filled_cache(), "FAKE_OLD_DRIVER=1"));
    assert_contains(run.err, "invalid image");
    assert_contains(run.err, "newer than this driver");
}

TEST(rocm_7_keeps_no_error_of_ferrys_for_the_program)
{
    outcome run = run_expecting(0, WORDS(USER_PROGRAM),
                                WORDS(releases[2], filled_cache(), "FAKE_OLD_DRIVER=1"));
    assert_contains(run.err, "invalid image");
    assert_contains(run.out, "its last error is 0\n");
}

int main(void)
{
    return run_cases(NULL);
}
