/* Spatter's own suites, and command lines with the answers of its binary. */
#include "running.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_pattern_column(json_t *details, const char *key, const char *column)
{
    char expected[512];
    snprintf(expected, sizeof expected, "[%s]", column);
    if (strcmp(column, "-") == 0)
        assert_null(json_object_get(details, key));
    else
        assert_list(details, key, expected);
}

static void assert_example(char *line)
{
    const char *words[32] = {FERRY_PROGRAM, "spatter", "-bserial", "--no-ceiling", "--json"};
    char *flags = strsep(&line, "\t");
    for (size_t k = 5; flags && k < 31; k++)
        words[k] = strsep(&flags, " ");
    json_t *result = result_at(run_verified(words), 0), *details = member(result, "details");

    static const char correction[] = "right pattern is ";
    const char *corrected = strstr(line, correction);
    assert_string_equal(text_at(details, "kernel"), strsep(&line, "\t"));
    const char *pattern = strsep(&line, "\t");
    assert_pattern_column(details, "pattern", corrected ? corrected + strlen(correction) : pattern);
    assert_pattern_column(details, "pattern_gather", strsep(&line, "\t"));
    assert_pattern_column(details, "pattern_scatter", strsep(&line, "\t"));
    for (const char *const *path = WORDS("details.delta", "details.delta_gather",
                                         "details.delta_scatter", "details.count", "bytes");
         *path; path++)
        assert_int_equal(integer_at(result, *path), strtoll(strsep(&line, "\t"), NULL, 10));
}

TEST(every_worked_example_agrees)
{
    char *table = read_whole_file(public_data("spatter/patterns.tsv"), NULL), *rest = table;
    int rows = 0;
    strsep(&rest, "\n");
    for (; rest && *rest; rows++)
        assert_example(strsep(&rest, "\n"));
    assert_true(rows >= 48);
    free(table);
}

/* Two traces span gigabytes even in one iteration, unless their unused pages are closed up.
 * kernels.c runs every variant on every device, so the quick tests need only one here. */
static void assert_suite_runs(const char *path)
{
    json_t *suite = json_load_file(path, 0, NULL);
    bool is_full = full_tests(), is_wide = strstr(path, "pennant") || strstr(path, "Branson");
    const char *count = !is_wide ? "-l300" : is_full ? "-l2" : "-l1";
    outcome run =
        run_verified(FERRY("spatter", "-f", path, is_full ? "-ball" : "-bserial", count, "-r1",
                           "--no-ceiling", "--json", is_wide && !is_full ? "-c" : NULL));
    assert_int_equal(json_array_size(run.results),
                     json_array_size(suite) * (is_full ? device_count() : 1));
    json_decref(suite);
}

TEST(every_suite_runs)
{
    glob_t found;
    assert_int_equal(glob(public_data("spatter/*/*/*.json"), 0, NULL, &found), 0);
    assert_int_equal(glob(public_data("spatter/*/*/*/*.json"), GLOB_APPEND, NULL, &found), 0);
    assert_true(found.gl_pathc >= 17);
    for (size_t k = 0; k < found.gl_pathc; k++)
        assert_suite_runs(found.gl_pathv[k]);
    globfree(&found);
}

int main(void)
{
    /* ctest would show a program whose tests all skip as passed. */
    const char *folder = getenv("FERRY_TEST_DATA");
    if (!folder || !*folder) {
        puts("skipped: FERRY_TEST_DATA is not set");
        return EXIT_SKIPPED;
    }
    return run_cases(NULL);
}
