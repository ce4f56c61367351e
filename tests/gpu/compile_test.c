/* `ferry compile`. */
#include "compilers.h"

#include <elf.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Kernels that need little, private memory, scratch for a reduction, and many registers. */
static const char sample[] =
    "#include <ferry/kernel.h>\n"
    "#include \"settings.h\"\n"
    "FERRY_KERNEL(a_light, (FERRY_OUT(int), x)) { FERRY_FOR(i) x[i] = 1; }\n"
    "FERRY_KERNEL(b_spilling, (FERRY_INOUT(int), x)) { FERRY_FOR(i) {\n"
    "    int table[LENGTH];\n"
    "    for (int k = 0; k < x[0]; k++) table[k] = x[k];\n"
    "    x[i] = table[x[i]];\n"
    "} }\n"
    "FERRY_SIZED_KERNEL(c_sized, 96, (FERRY_INOUT(double), x)) { FERRY_TEAMS(t) {\n"
    "    double sum = 0;\n"
    "    FERRY_TEAM_REDUCE(j, 0, 999, FERRY_SUM(double, sum)) sum += x[j];\n"
    "    FERRY_SINGLE x[t] = sum;\n"
    "} }\n"
    "FERRY_KERNEL(d_heavy, (FERRY_INOUT(double), x)) { FERRY_FOR(i) {\n"
    "    double held[HELD];\n"
    "    FERRY_UNROLL for (int k = 0; k < HELD; k++) held[k] = x[k];\n"
    "    for (int step = 0; step < i; step++) {\n"
    "        FERRY_UNROLL for (int k = 0; k < HELD; k++) held[k] *= held[(k + 1) % HELD];\n"
    "    }\n"
    "    FERRY_UNROLL for (int k = 0; k < HELD; k++) x[k] = held[k];\n"
    "} }\n";

static outcome compile_sample(const char *target, const char *format)
{
    mkdir(temporary_path("headers"), 0700);
    write_temporary_text("headers/settings.h", "enum { LENGTH = 4 * QUARTER };\n");
    return run_expecting(0,
                         FERRY("compile", write_temporary_text("my kernels.c", sample), "-I",
                               temporary_path("headers"), "-I", "absent", "-DQUARTER=250", "-D",
                               "HELD=50", "--target", target, "--cache", temporary_path(target),
                               format),
                         NULL);
}

static size_t count_images(const char *cache)
{
    char pattern[PATH_MAX];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/*", temporary_path(cache));
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    size_t count = found.gl_pathc;
    for (size_t k = 0; k < count; k++) {
        char *image = read_whole_file(found.gl_pathv[k], NULL);
        assert_memory_equal(image, ELFMAG, SELFMAG);
        free(image);
    }
    globfree(&found);
    return count;
}

static void kernels_are_listed_and_cached(void **state)
{
    const char *target = *state;
    require_compiler(target);
    int warp = strcmp(target, "gfx90a") == 0 ? 64 : 32;
    json_t *kernels = member(compile_sample(target, "--json").document, "kernels");
    assert_int_equal(json_array_size(kernels), 4);
    json_t *light = json_array_get(kernels, 0), *spilling = json_array_get(kernels, 1);
    json_t *sized = json_array_get(kernels, 2), *heavy = json_array_get(kernels, 3);
    assert_string_equal(text_at(light, "name"), "a_light");
    assert_contains(text_at(light, "file"), "my kernels.c");
    assert_in_range(integer_at(light, "registers"), 1, 32);
    assert_int_equal(integer_at(light, "scratch_bytes"), 0);
    assert_int_equal(integer_at(light, "spill_bytes"), 0);
    assert_int_equal(integer_at(light, "max_team_size"), 1024);
    assert_in_range(integer_at(spilling, "spill_bytes"), 4000, 4100);
    assert_in_range(integer_at(sized, "scratch_bytes"), 8 * 1024 / warp, 2048);
    assert_int_equal(integer_at(sized, "max_team_size"), warp == 64 ? 128 : 96);
    assert_in_range(integer_at(heavy, "registers"), 64, 255);

    bool is_nvidia = *target == 's';
    /* The outline, and two forms of each kernel. The heavy one's may come again with fewer
     * registers, and NVIDIA has versions of the loops. */
    assert_in_range(count_images(target), is_nvidia ? 12 : 9, is_nvidia ? 19 : 11);
    assert_int_equal(integer_at(heavy, "spill_bytes"), 0);
    if (is_nvidia || integer_at(heavy, "max_team_size") < 1024) {
        assert_true(integer_at(heavy, "max_team_size") < 1024);
        assert_int_equal(integer_at(heavy, "in_larger_teams.max_team_size"), 1024);
        assert_true(integer_at(heavy, "in_larger_teams.spill_bytes") > 0);
    }
    const char *table = compile_sample(target, NULL).out;
    assert_contains(table, "registers  scratch  spills");
    assert_contains(table, is_nvidia ? "in larger teams" : "d_heavy");
}

static void an_error_names_the_users_line_and_spares_other_files(void **state)
{
    const char *target = *state;
    require_compiler(target);
    const char *bad = write_temporary_text("bad.c", "#include <ferry/kernel.h>\n"
                                                    "FERRY_KERNEL(k, (FERRY_OUT(int), x))\n"
                                                    "{ FERRY_FOR(i) x[i] = rand(); }\n");
    /* Everyday C that neither compiler takes as it is. */
    const char *good = write_temporary_text(
        "good.c",
        "#include <ferry/kernel.h>\n"
        "static const double table[] = {1, 2};\n"
        "static inline double pick(ptrdiff_t k) { int both[] = {k, k}; return table[both[1]]; }\n"
        "_Static_assert(sizeof(uintptr_t) == 8, \"\");\n"
        "FERRY_KERNEL(spared, (FERRY_OUT(double), x), (FERRY_IN(int64_t), n))\n"
        "{ const long *same = n; FERRY_FOR(i) x[i] = pick(*same); }\n");
    outcome run = run_expecting(2, FERRY("compile", bad, good, "--target", target), NULL);
    assert_contains(run.err, *target == 's' ? "bad.c(3)" : "bad.c:3");
    assert_null(strstr(run.err, "good.c"));
    assert_contains(run.out, "spared");
}

static void long_double_is_refused(void **state)
{
    const char *target = *state;
    require_compiler(target);
    const char *file =
        write_temporary_text("wide.c", "#include <ferry/kernel.h>\n"
                                       "FERRY_KERNEL(k, (FERRY_OUT(long double), x))\n"
                                       "{ FERRY_FOR(i) x[i] = 1; }\n");
    assert_contains(run_expecting(2, FERRY("compile", file, "--target", target), NULL).err,
                    "devices_have_no_long_double");
}

static void only_an_extern_variable_that_a_kernel_uses_is_refused(void **state)
{
    const char *target = *state;
    require_compiler(target);
    const char *file = write_temporary_text(
        "extern.c", "#include <ferry/kernel.h>\n"
                    "extern int d, verbose;\n"
                    "extern const double steps[4];\n"
                    "FERRY_CONSTANT double zeros[4] = {0};\n"
                    "FERRY_KERNEL(k, (FERRY_OUT(double), x)) { FERRY_FOR(i) x[i] = TABLE[i]; }\n");
    run_expecting(0, FERRY("compile", file, "-DTABLE=zeros", "--target", target), NULL);
    outcome run =
        run_expecting(2, FERRY("compile", file, "-DTABLE=steps", "--target", target), NULL);
    assert_contains(run.err, "steps");
    assert_contains(run.err, *target == 's' ? "extern.c(3)" : "extern.c:");
}

static void unknown_targets_are_refused(void **state)
{
    (void)state;
    assert_usage_error(FERRY("compile"), WORDS("--target is needed"));
    assert_usage_error(FERRY("compile", "--target", "avx2"), WORDS("'avx2'", "sm_90"));
    require_compiler("gfx90a");
    assert_usage_error(FERRY("compile", "--target", "gfx9999"),
                       WORDS("gfx9999", "newer ROCm", "gfx1030"));
    assert_usage_error(FERRY("compile", "--target", "gfx600"), WORDS("not support", "gfx90a"));
    assert_usage_error(FERRY("compile", "--target", "gfx"), WORDS("gfx90a"));
    assert_usage_error(FERRY("compile", "--target", "gfx1030:xnack+"), WORDS("alone, gfx1030"));
    require_compiler("sm_90");
    assert_usage_error(FERRY("compile", "--target", "sm_9"), WORDS("sm_9,", "sm_80"));
    assert_usage_error(FERRY("compile", "--target", "sm_90 -G"), WORDS("does not know"));
}

static void assert_file_refused(const char *path, const char *words)
{
    assert_usage_error(FERRY("compile", path, "--target", "gfx90a"), WORDS(path, words));
}

static void bad_files_and_folders_are_refused(void **state)
{
    (void)state;
    require_compiler("gfx90a");
    assert_file_refused(temporary_path("absent.c"), "No such file");
    assert_file_refused(temporary_path(""), "not a plain file");
    assert_file_refused(write_temporary_text("empty.c", ""), "empty");
    assert_file_refused(write_temporary("picture", "GIF\0", 4), "neither");
    assert_file_refused("/bin/sh", "no kernel file");
    static const char older[] = ELFMAG "// A kernel file for Ferry 0.0.1\n#line 1 \"k.c\"\n";
    assert_file_refused(write_temporary("older", older, sizeof older), "Ferry 0.0.1");

    write_temporary_text("file", "");
    assert_usage_error(
        FERRY("compile", USER_PROGRAM, "--target=gfx90a", "--cache", temporary_path("file/cache")),
        WORDS("--cache", "Not a directory"));
    char setting[PATH_MAX];
    snprintf(setting, sizeof setting, "FERRY_CACHE_DIR=%s", temporary_path("file/cache"));
    assert_contains(run_expecting(2, FERRY("compile", USER_SOURCE, "-DSETTING", "--target=gfx90a"),
                                  WORDS(setting))
                        .err,
                    "the cache cannot be written");
}

#define FOR_TARGET(test, target)                               \
    {                                                          \
#test " for " target, test, NULL, NULL, (void *)target \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOR_TARGET(kernels_are_listed_and_cached, "sm_90"),
        FOR_TARGET(kernels_are_listed_and_cached, "gfx90a"),
        FOR_TARGET(kernels_are_listed_and_cached, "gfx1030"),
        FOR_TARGET(only_an_extern_variable_that_a_kernel_uses_is_refused, "sm_90"),
        FOR_TARGET(only_an_extern_variable_that_a_kernel_uses_is_refused, "gfx90a"),
        FOR_TARGET(long_double_is_refused, "sm_90"),
        FOR_TARGET(long_double_is_refused, "gfx90a"),
        FOR_TARGET(an_error_names_the_users_line_and_spares_other_files, "sm_90"),
        FOR_TARGET(an_error_names_the_users_line_and_spares_other_files, "gfx90a"),
        cmocka_unit_test(unknown_targets_are_refused),
        cmocka_unit_test(bad_files_and_folders_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
