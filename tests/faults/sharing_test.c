/* Many processes on one cache and one tuning file, and writes that a kill or a full disk cuts
 * short. A limit on the size of files stands for the disk, and kills unless its signal is ignored.
 */
#include "kernels.h"
#include "runtime/cache.h"
#include "search.h"
#include "support/support.h"

#include <ferry/tune.h>

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PROCESSES = 16, IMAGE_BYTES = 20000 };

static bool dies_in_write;

// NOLINTBEGIN(bugprone-reserved-identifier)
__typeof__(writev) __real_writev, __wrap_writev;

ssize_t __wrap_writev(int file, const struct iovec *parts, int count)
{
    if (dies_in_write && write(file, parts->iov_base, parts->iov_len / 2) > 0)
        raise(SIGKILL);
    return __real_writev(file, parts, count);
}
// NOLINTEND(bugprone-reserved-identifier)

typedef bool job(int number);

/* The process waits until `gate`, if there is one, is closed. */
static pid_t start(job *work, int number, const int *gate)
{
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child != 0)
        return child;
    char byte;
    prctl(PR_SET_DUMPABLE, 0);
    if (gate && (close(gate[1]) != 0 || read(gate[0], &byte, 1) != 0))
        _exit(2);
    bool succeeded = work(number);
    if (!succeeded)
        fprintf(stderr, "process %d: %s\n", number, ferry_error());
    _exit(!succeeded);
}

/* 0 for success, or else the signal that ended it. */
static int ending_of(pid_t child)
{
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(status == 0 || WIFSIGNALED(status));
    return status ? WTERMSIG(status) : 0;
}

/* Gives the number that were killed. */
static int run_crowd(job *work)
{
    int gate[2], killed = 0;
    pid_t children[PROCESSES];
    assert_int_equal(pipe(gate), 0);
    for (int k = 0; k < PROCESSES; k++)
        children[k] = start(work, k, gate);
    close(gate[0]);
    close(gate[1]);
    for (int k = 0; k < PROCESSES; k++) {
        int ending = ending_of(children[k]);
        assert_true(ending == 0 || ending == SIGKILL || ending == SIGXFSZ);
        killed += ending != 0;
    }
    return killed;
}

static void fill_disk_at(int bytes, bool kills)
{
    signal(SIGXFSZ, kills ? SIG_DFL : SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)bytes, (rlim_t)bytes});
}

static void use_cache(const char *name)
{
    setenv("FERRY_CACHE_DIR", temporary_path(name), 1);
}

static size_t count_in_cache(const char *pattern)
{
    char path[PATH_MAX];
    glob_t found = {0};
    assert_true(ferry_cache_path(pattern, path));
    glob(path, 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static bool launch(int unused)
{
    (void)unused;
    ferry_queue *queue;
    int64_t *x, total = 0;
    return !ferry_open("cuda", &queue) && !FERRY_NEW(queue, &x, 4) &&
           !number(queue, ferry_range(4), false, x, &total) && total == 6;
}

static bool launch_or_die(int number)
{
    dies_in_write = number % 2 == 0;
    return launch(number);
}

static void a_cold_cache_survives_a_crowd_and_kills(void **state)
{
    (void)state;
    use_cache("cold/cache");
    assert_int_equal(ending_of(start(launch_or_die, 0, NULL)), SIGKILL);
    assert_int_equal(count_in_cache("*.bin"), 0);
    size_t killed = 1 + (size_t)run_crowd(launch_or_die);
    assert_int_equal(count_in_cache("*.bin"), 1);
    assert_int_equal(count_in_cache("*.bin.*"), killed);
    /* None has to write any more. */
    assert_int_equal(run_crowd(launch_or_die), 0);
}

static ferry_status store(int letter)
{
    static char code[IMAGE_BYTES];
    return ferry_cache_write((cache_key){1, 2}, "compiler",
                             &(ferry_image){memset(code, letter, sizeof code), sizeof code});
}

/* The letter that fills the entry, or 0 unless it is there and whole. */
static int stored_letter(void)
{
    ferry_image image;
    if (ferry_cache_read((cache_key){1, 2}, "compiler", &image) != FERRY_OK || !image.data)
        return 0;
    const char *code = image.data;
    int letter = image.bytes == IMAGE_BYTES && !memcmp(code, code + 1, IMAGE_BYTES - 1) ? *code : 0;
    free(image.data);
    return letter;
}

static bool rewrite_and_read(int number)
{
    for (int round = 0; round < PROCESSES; round++) {
        dies_in_write = number % 2 == 0 && round == number;
        if (store('a' + number) != FERRY_OK || !stored_letter())
            return false;
    }
    return true;
}

static void readers_always_find_a_whole_entry(void **state)
{
    (void)state;
    use_cache("busy");
    assert_int_equal(run_crowd(rewrite_and_read), PROCESSES / 2);
    assert_true(stored_letter());
}

static bool store_on_full_disk(int bytes)
{
    fill_disk_at(bytes, false);
    return store('n') == FERRY_ERROR_FILE && strstr(ferry_error(), "the cache cannot be written") &&
           (bytes > 0 || launch(0));
}

static void a_full_disk_keeps_the_previous_entry(void **state)
{
    (void)state;
    use_cache("full");
    assert_ok(store('p'));
    const int limits[] = {0, 1, IMAGE_BYTES / 2, IMAGE_BYTES, IMAGE_BYTES + 1};
    for (size_t k = 0; k < sizeof limits / sizeof *limits; k++) {
        assert_int_equal(ending_of(start(store_on_full_disk, limits[k], NULL)), 0);
        assert_int_equal(stored_letter(), 'p');
        assert_int_equal(count_in_cache("*"), 1);
    }
}

static void only_old_temporary_files_are_cleared_away(void **state)
{
    (void)state;
    use_cache("");
#define KEY "0123456789abcdef0123456789abcdef"
    const char *const old[] = {KEY ".bin.Ab12Cd", KEY ".bin", "tuning.txt.backup"};
    for (int k = 0; k < 3; k++)
        assert_int_equal(
            utimensat(AT_FDCWD, write_temporary_text(old[k], ""), (struct timespec[2]){{0}}, 0), 0);
    const char *fresh = write_temporary_text(KEY ".bin.Ef34Gh", "");
    assert_ok(store('p'));
    assert_int_equal(access(fresh, F_OK), 0);
    for (int k = 0; k < 3; k++)
        assert_int_equal(access(temporary_path(old[k]), F_OK) == 0, k > 0);
}

static const char earlier_tuning[] = "ferry-tuning 1\n# a comment\nother | kernel | 8 | rows | 2\n";

static const char *use_tuning_file(void)
{
    const char *path = write_temporary_text("tuning.txt", earlier_tuning);
    setenv("FERRY_TUNING", path, 1);
    return path;
}

static ferry_status tune(int number)
{
    char name[32];
    snprintf(name, sizeof name, "kernel %d", number);
    ferry_queue *queue;
    int64_t numbers[4];
    FERRY_TRY(ferry_open("serial", &queue));
    return tune_numbering(queue, name, numbers);
}

/* Those that die hold the file's lock. */
static bool tune_or_die(int number)
{
    if (number % 4 == 0)
        fill_disk_at(4 * number, true);
    return tune(number) == FERRY_OK;
}

static void a_crowd_of_searches_loses_no_line(void **state)
{
    (void)state;
    const char *path = use_tuning_file();
    assert_int_equal(run_crowd(tune_or_die), PROCESSES / 4);
    char *text = read_whole_file(path, NULL);
    assert_memory_equal(text, earlier_tuning, strlen(earlier_tuning));
    for (int k = 0; k < PROCESSES; k++) {
        char line[64];
        snprintf(line, sizeof line, " | kernel %d | 4 | shortfall | default\n", k);
        assert_int_equal(strstr(text, line) != NULL, k % 4 != 0);
    }
    free(text);
}

static bool tune_on_full_disk(int bytes)
{
    fill_disk_at(bytes, bytes % 2);
    return tune(0) == FERRY_ERROR_FILE && strstr(ferry_error(), "File too large");
}

static void a_full_disk_or_a_kill_keeps_the_previous_tuning_file(void **state)
{
    (void)state;
    const char *path = use_tuning_file();
    for (int bytes = 0; bytes < (int)sizeof earlier_tuning + 40; bytes += full_tests() ? 1 : 7) {
        assert_int_equal(ending_of(start(tune_on_full_disk, bytes, NULL)), bytes % 2 ? SIGXFSZ : 0);
        char *text = read_whole_file(path, NULL);
        assert_string_equal(text, earlier_tuning);
        free(text);
    }
}

static bool is_refused_beside_the_cache(int unused)
{
    (void)unused;
    unsetenv("FERRY_TUNING");
    return ferry_tuning_file(NULL) == FERRY_ERROR_FILE && tune(0) == FERRY_ERROR_FILE &&
           strstr(ferry_error(), "the cache is not trusted") && launch(0);
}

static void nothing_is_written_to_a_folder_that_others_can_write(void **state)
{
    (void)state;
    use_cache("open");
    assert_true(mkdir(temporary_path("open"), 0700) == 0 &&
                chmod(temporary_path("open"), 0777) == 0);
    assert_int_equal(ending_of(start(is_refused_beside_the_cache, 0, NULL)), 0);
    assert_int_equal(count_in_cache("*"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cold_cache_survives_a_crowd_and_kills),
        cmocka_unit_test(readers_always_find_a_whole_entry),
        cmocka_unit_test(a_full_disk_keeps_the_previous_entry),
        cmocka_unit_test(only_old_temporary_files_are_cleared_away),
        cmocka_unit_test(a_crowd_of_searches_loses_no_line),
        cmocka_unit_test(a_full_disk_or_a_kill_keeps_the_previous_tuning_file),
        cmocka_unit_test(nothing_is_written_to_a_folder_that_others_can_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
