/* The tuning file. */
#include "runtime/tuning/file.h"
#include "suite.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char listing[8192];
static int record_count;

static ferry_status list_record(const tuning_record *record)
{
    size_t used = strlen(listing);
    snprintf(listing + used, sizeof listing - used, "%s/%s/%" PRId64 "/%s/%s%d;",
             record->key.device, record->key.kernel, record->key.size_class, record->key.tunable,
             record->is_set ? "" : "unset", record->value);
    record_count++;
    return FERRY_OK;
}

static ferry_status list(const char *path)
{
    *listing = '\0';
    record_count = 0;
    return ferry_read_tuning_file(path, list_record);
}

static const tuning_record fresh = {{"gpu", "blur f32", "rows", 64}, true, 4};

static void assert_file_is(const char *path, const char *expected)
{
    char *text = read_whole_file(path, NULL);
    assert_string_equal(text, expected);
    free(text);
}

static void the_first_format_still_opens(void **state)
{
    (void)state;
    assert_ok(list(SAMPLES "/format-1.txt"));
    assert_string_equal(
        listing, "openmp, AMD EPYC, avx2, 2 units/transpose/2048/variant/unset0;"
                 "openmp, AMD EPYC, avx2, 2 units/transpose/2048/tiled_side/16;"
                 "cuda, NVIDIA H100 80GB HBM3, sm_90, 132 units/gemm f64/68719476736/shift/-3;");
}

static void files_are_read_as_people_save_them(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "\357\273\277ferry-tuning 1\r\n\r\ngpu | blur f32 | 64 | rows | 4\r\n\r\n",
        "\n# mine\n  ferry-tuning\t1 \n \t\ngpu|blur f32\t|  64|rows|+4",
        "ferry-tuning 1\nferry-tuning 1\ngpu | blur f32 | 64 | rows | 4\n"};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++) {
        assert_ok(list(write_temporary_text("saved.txt", texts[k])));
        assert_string_equal(listing, "gpu/blur f32/64/rows/4;");
    }
    assert_ok(list(write_temporary_text("saved.txt", "")));
    assert_ok(list(temporary_path("absent/tuning.txt")));
    assert_int_equal(record_count, 0);
}

static void assert_left_alone(const char *text, size_t bytes, const char *message)
{
    const char *path = write_temporary("bad.txt", text, bytes);
    assert_refused(list(path), FERRY_ERROR_FILE, message);
    assert_int_equal(record_count, 0);
    assert_refused(ferry_update_tuning_file(path, &fresh, 1), FERRY_ERROR_FILE, message);
    size_t bytes_after;
    char *after = read_whole_file(path, &bytes_after);
    assert_int_equal(bytes_after, bytes);
    assert_memory_equal(after, text, bytes);
    free(after);
}

#define GOOD_START "ferry-tuning 1\na | b | 1 | c | 2\n"

static void a_damaged_file_is_neither_used_nor_overwritten(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"my notes\n", "bad.txt:1: a tuning file starts with"},
        {"ferry-tuning 0\n", "bad.txt:1: a tuning file starts with"},
        {"\nferry-tuning 2\n", "bad.txt:2: format 2 is from a newer Ferry"},
        {GOOD_START "a | b | 1 | c", "bad.txt:3: expected device | kernel"},
        {GOOD_START "a | b | 1 | c | 2 | 3\n", "bad.txt:3: expected"},
        {GOOD_START "a | | 1 | c | 2\n", "bad.txt:3: expected"},
        {GOOD_START "a | b | 1000 | c | 2\n", "bad.txt:3: the size '1000'"},
        {GOOD_START "a | b | 1 | c | 2.5\n", "bad.txt:3: the value '2.5'"},
        {GOOD_START "a | b | 1 | c | 4294967298\n", "bad.txt:3: the value"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_left_alone(cases[k][0], strlen(cases[k][0]), cases[k][1]);
    assert_left_alone("\xff\xfe#\0\n\0", 6, "bad.txt:1: this is not UTF-8");
    char endless[5000];
    assert_left_alone(memset(endless, '#', sizeof endless), sizeof endless,
                      "bad.txt:1: the line is too long");

    const char *pipe = temporary_path("pipe");
    assert_int_equal(mkfifo(pipe, 0600), 0);
    assert_refused(list(pipe), FERRY_ERROR_FILE, "not a regular file");
    assert_refused(ferry_update_tuning_file(pipe, &fresh, 1), FERRY_ERROR_FILE, "not a regular");
}

static void an_update_keeps_other_lines_links_and_permissions(void **state)
{
    (void)state;
    const char *path = write_temporary_text(
        "kept.txt", "ferry-tuning 1\r\ngpu|blur f32|64|rows|1\r\n# why\r\ngpu|blur f32|128|rows|2");
    const char *link = temporary_path("link.txt");
    assert_true(chmod(path, 0640) == 0 && symlink(path, link) == 0);
    assert_ok(ferry_update_tuning_file(link, &fresh, 1));
    assert_file_is(
        path, "ferry-tuning 1\n# why\ngpu|blur f32|128|rows|2\ngpu | blur f32 | 64 | rows | 4\n");
    struct stat facts;
    assert_true(stat(path, &facts) == 0 && (facts.st_mode & 0777) == 0640);
}

static void writers_at_once_lose_nothing(void **state)
{
    (void)state;
    enum { WRITERS = 4, UPDATES = 10 };
    const char *path = temporary_path("new/folder/shared.txt");
    for (int writer = 0; writer < WRITERS; writer++) {
        if (fork() != 0)
            continue;
        tuning_record mine = fresh;
        for (int k = 0; k < UPDATES; k++) {
            mine.key.size_class = (ferry_index)1 << (writer * UPDATES + k);
            if (ferry_update_tuning_file(path, &mine, 1) != FERRY_OK || list(path) != FERRY_OK)
                _exit(1);
        }
        _exit(0);
    }
    for (int writer = 0, status; writer < WRITERS; writer++)
        assert_true(wait(&status) > 0 && status == 0);
    assert_ok(list(path));
    assert_int_equal(record_count, WRITERS * UPDATES);
}

static void run_example(const char *setting)
{
    char cache[512];
    snprintf(cache, sizeof cache, "FERRY_CACHE_DIR=%s", temporary_path("cache"));
    program_result run = run_program((const char *[]){EXAMPLE, "70", NULL},
                                     (const char *[]){"FERRY_DEVICE=serial", cache, setting, NULL});
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "variant=1 tiled_side=64 lanes=512 takes");
    assert_contains(run.out, "on serial: correct");
    assert_null(strstr(run.out, "discarded"));
    free_program_result(&run);
}

static void the_example_stores_beside_the_cache_unless_tuning_is_off(void **state)
{
    (void)state;
    run_example("FERRY_TUNING=off");
    assert_int_equal(access(temporary_path("cache"), F_OK), -1);
    run_example("FERRY_TUNING=");
    assert_ok(list(temporary_path("cache/tuning.txt")));
    assert_contains(listing, "1 unit/transpose/64/variant/");
}

int test_file(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_format_still_opens),
        cmocka_unit_test(files_are_read_as_people_save_them),
        cmocka_unit_test(a_damaged_file_is_neither_used_nor_overwritten),
        cmocka_unit_test(an_update_keeps_other_lines_links_and_permissions),
        cmocka_unit_test(writers_at_once_lose_nothing),
        cmocka_unit_test(the_example_stores_beside_the_cache_unless_tuning_is_off),
    };
    return cmocka_run_group_tests_name("file", tests, NULL, NULL);
}
