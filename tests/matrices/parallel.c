/* Files of many blocks give one matrix, or one message, on any number of threads. */
#include "checks.h"

#include <ferry/file.h>

#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SIDE = 5000, ENTRIES = 100000, LONG_COMMENT = 600000 };

/* The most come first: LLVM's runtime leaks when a team outgrows its earlier size. */
static const int thread_counts[] = {8, 3, 2, 1};

/* Entry k lies on line 3 + 2k. A fault at entry 0 means none. */
typedef struct {
    int promised, faults[2];
} recipe;

static void write_recipe(FILE *file, const void *content)
{
    const recipe *how = content;
    fprintf(file, "%%%%MatrixMarket matrix coordinate real symmetric\n%d %d %d\n", SIDE, SIDE,
            how->promised);
    uint64_t seed = 8;
    for (int k = 0; k < ENTRIES; k++) {
        int row = 1 + (int)random_below(&seed, SIDE), column = 1 + (int)random_below(&seed, 40);
        choose_side(&row, &column);
        if (k && (k == how->faults[0] || k == how->faults[1]))
            fprintf(file, "%d %d oops%d\n", row, column, k);
        else
            fprintf(file, "%d %d %d.1\n", row, column, k);
        fprintf(file, "%%%*s\n", k == ENTRIES / 3 ? LONG_COMMENT : 0, "");
    }
}

static const char *cook(const char *name, recipe how)
{
    assert_ok(ferry_write_file(temporary_path(name), write_recipe, &how));
    return temporary_path(name);
}

static void assert_always_refused(const char *path, const char *words)
{
    char first[1024] = "";
    for (size_t i = 0; i < COUNT(thread_counts); i++) {
        omp_set_num_threads(thread_counts[i]);
        ferry_matrix matrix;
        assert_refused(try_matrix(path, NULL, NO_LIMIT, &matrix), FERRY_ERROR_FILE, words);
        if (i == 0)
            snprintf(first, sizeof first, "%s", ferry_error());
        assert_string_equal(ferry_error(), first);
    }
}

TEST(the_bits_are_the_same)
{
    const char *paths[] = {cook("a.mtx", (recipe){.promised = ENTRIES}),
                           cook("a.mtx.zst", (recipe){.promised = ENTRIES})};
    omp_set_num_threads(1);
    ferry_matrix serial = read_matrix(paths[0]);
    assert_in_range(serial.entries, ENTRIES, 2 * ENTRIES - ENTRIES / 10);
    for (size_t i = 0; i < COUNT(thread_counts) * COUNT(paths); i++) {
        omp_set_num_threads(thread_counts[i / COUNT(paths)]);
        ferry_matrix matrix = read_matrix(paths[i % COUNT(paths)]);
        assert_same_matrix(&matrix, &serial);
        ferry_matrix_free(&matrix);
    }
    ferry_matrix_free(&serial);
}

TEST(the_first_fault_is_reported)
{
    assert_always_refused(cook("a.mtx", (recipe){ENTRIES, {60000, 75000}}),
                          "a.mtx:120003: expected a number, found \"oops60000\"");
    assert_always_refused(cook("a.mtx", (recipe){70000, {70001}}),
                          "a.mtx:140003: expected no more entries than the 70000 promised");
    assert_always_refused(cook("a.mtx", (recipe){.promised = ENTRIES + 1}),
                          "a.mtx:200002: 100001 entries promised, 100000 found");
}

TEST(compressed_data_that_is_cut_short)
{
    for (int fault = 0; fault <= 40000; fault += 40000) {
        const char *path = cook("a.mtx.zst", (recipe){ENTRIES, {fault}});
        struct stat file;
        assert_int_equal(stat(path, &file), 0);
        assert_int_equal(truncate(path, file.st_size * 9 / 10), 0);
        assert_always_refused(path, fault ? "a.mtx.zst:80003: expected a number" : "cut short");
    }
}

int main(void)
{
    return run_cases(NULL);
}
