/* The cache of compiled kernels: its entries, and programs that share it. */
#include "runtime/cache.h"
#include "sample.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PROCESSES = 16 };

static char code[] = "machine code";
static const ferry_image stored = {code, sizeof code};
static const ferry_target target = {"sm_90", "-O3", NULL};

static void use_folder(const char *name)
{
    setenv("FERRY_CACHE_DIR", temporary_path(name), 1);
}

/* The folder holds one file, so no temporary was left behind. */
static const char *only_entry(void)
{
    static char path[PATH_MAX];
    glob_t found;
    snprintf(path, sizeof path, "%s/*", getenv("FERRY_CACHE_DIR"));
    assert_int_equal(glob(path, 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    snprintf(path, sizeof path, "%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

static struct stat entry_status(void)
{
    struct stat status;
    assert_int_equal(stat(only_entry(), &status), 0);
    return status;
}

static bool is_cached(const ferry_target *wanted, const char *source, const char *compiler)
{
    ferry_image image;
    if (ferry_cache_read(ferry_cache_key(wanted, source), compiler, &image) != FERRY_OK ||
        !image.data)
        return false;
    assert_int_equal(image.bytes, stored.bytes);
    assert_memory_equal(image.data, stored.data, stored.bytes);
    free(image.data);
    return true;
}

static void store_in(const char *folder)
{
    use_folder(folder);
    ferry_cache_write(ferry_cache_key(&target, "source"), "compiler 1", &stored);
    assert_true(is_cached(&target, "source", "compiler 1"));
}

static void an_entry_serves_only_what_made_it(void **state)
{
    (void)state;
    store_in("keys/in a/new folder");
    assert_false(is_cached(&target, "source ", "compiler 1"));
    assert_false(is_cached(&(ferry_target){"sm_80", "-O3", NULL}, "source", "compiler 1"));
    assert_false(is_cached(&(ferry_target){"sm_90", "-O2", NULL}, "source", "compiler 1"));
    assert_false(is_cached(&(ferry_target){"sm_90-", "O3", NULL}, "source", "compiler 1"));
    assert_false(is_cached(&target, "source", "compiler 2"));
    assert_true(is_cached(&target, "source", NULL));
}

static void a_files_folder_is_no_part_of_its_key(void **state)
{
    (void)state;
    use_folder("folders");
    ferry_cache_write(ferry_cache_key(&target, "#line 1 \"/a/b/k.c\"\n\"x/y\""), "1", &stored);
    assert_true(is_cached(&target, "#line 1 \"k.c\"\n\"x/y\"", "1"));
    assert_false(is_cached(&target, "#line 2 \"/a/b/k.c\"\n\"x/y\"", "1"));
    assert_false(is_cached(&target, "#line 1 \"/a/b/l.c\"\n\"x/y\"", "1"));
    assert_false(is_cached(&target, "#line 1 \"/a/b/k.c\"\n\"z/y\"", "1"));
}

static void every_changed_byte_is_noticed(void **state)
{
    (void)state;
    store_in("bytes");
    size_t bytes;
    char *entry = read_whole_file(only_entry(), &bytes), name[PATH_MAX];
    snprintf(name, sizeof name, "bytes%s", strrchr(only_entry(), '/'));
    for (size_t k = 0; k < bytes; k++) {
        entry[k] ^= 4;
        write_temporary(name, entry, bytes);
        assert_false(is_cached(&target, "source", "compiler 1"));
        entry[k] ^= 4;
        write_temporary(name, entry, k);
        assert_false(is_cached(&target, "source", "compiler 1"));
    }
    write_temporary(name, entry, bytes);
    assert_true(is_cached(&target, "source", "compiler 1"));
    free(entry);
}

static void an_entry_that_others_could_write_is_ignored(void **state)
{
    (void)state;
    store_in("shared");
    assert_int_equal(chmod(only_entry(), 0664), 0);
    assert_false(is_cached(&target, "source", "compiler 1"));
}

static int choose_compiling_device(void **state)
{
    static const char *const backends[] = {"cuda", "hip", "opencl"};
    *state = NULL;
    for (size_t k = 0; !*state && k < sizeof backends / sizeof *backends; k++) {
        if (ferry_probe_backend(backends[k]) == FERRY_OK)
            *state = (void *)backends[k];
    }
    return *state ? setenv("FERRY_DEVICE", *state, 1) : 0;
}

static void require_device(void **state)
{
    if (!*state) {
        print_message("skipped: no device here compiles at run time\n");
        skip();
    }
}

static void a_second_run_uses_the_entry_and_a_damaged_one_is_replaced(void **state)
{
    require_device(state);
    use_folder("runs");
    run_sample(NULL, "");
    struct stat first = entry_status();
    run_sample(NULL, "");
    assert_int_equal(entry_status().st_ino, first.st_ino);

    assert_int_equal(truncate(only_entry(), first.st_size / 2), 0);
    run_sample(NULL, "");
    assert_true(entry_status().st_size > first.st_size / 2);
}

static void a_cache_that_cannot_be_written_costs_only_time(void **state)
{
    require_device(state);
    /* Permissions would not stop root, but a file in the folder's place does. */
    write_temporary_text("file", "");
    use_folder("file/cache");
    run_sample(NULL, "");
}

static void many_processes_fill_one_cache_at_once(void **state)
{
    require_device(state);
    use_folder("crowd");
    const int processes = is_sampled_build() ? 2 : PROCESSES;
    char count[16];
    snprintf(count, sizeof count, "%d", processes);
    const char *script = "seq \"$1\" | xargs -P \"$1\" -n 1 \"$0\" | grep -c 'total 10880000,'";
    program_result result =
        run_program((const char *[]){"sh", "-c", script, SAMPLE_PROGRAM, count, NULL}, NULL);
    assert_string_equal(result.err, "");
    assert_int_equal(strtol(result.out, NULL, 10), processes);
    free_program_result(&result);
    struct stat written = entry_status();
    run_sample(NULL, "");
    assert_int_equal(entry_status().st_ino, written.st_ino);
}

#define ON_A_DEVICE(test) cmocka_unit_test_setup(test, choose_compiling_device)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entry_serves_only_what_made_it),
        cmocka_unit_test(a_files_folder_is_no_part_of_its_key),
        cmocka_unit_test(every_changed_byte_is_noticed),
        cmocka_unit_test(an_entry_that_others_could_write_is_ignored),
        ON_A_DEVICE(a_second_run_uses_the_entry_and_a_damaged_one_is_replaced),
        ON_A_DEVICE(a_cache_that_cannot_be_written_costs_only_time),
        ON_A_DEVICE(many_processes_fill_one_cache_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
