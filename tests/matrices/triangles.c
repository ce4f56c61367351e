/* A file with a symmetry may give each pair on either side of the diagonal, but not on both. */
#include "checks.h"

#include <ferry/file.h>

#include <omp.h>
#include <stdlib.h>

#define COORDINATE "%%MatrixMarket matrix coordinate "

static ferry_status read_through_pipe(const char *path, ferry_matrix *matrix)
{
    char text[PATH_MAX + 16];
    snprintf(text, sizeof text, "cat '%s'", path);
    FILE *pipe = popen(text, "r"); /* NOLINT(cert-env33-c) */
    assert_non_null(pipe);
    snprintf(text, sizeof text, "/dev/fd/%d", fileno(pipe));
    ferry_status status = try_matrix(text, NULL, NO_LIMIT, matrix);
    pclose(pipe);
    return status;
}

static void assert_refused_every_way(const char *path, const char *words)
{
    ferry_matrix matrix;
    assert_refused(try_matrix(path, NULL, NO_LIMIT, &matrix), FERRY_ERROR_FILE, words);
    assert_refused(read_through_pipe(path, &matrix), FERRY_ERROR_FILE, words);
    int refusals = 0;
    for (int number = 0; number < 3; number++) {
        ferry_matrix part;
        ferry_status status = try_part(path, number, 3, NO_LIMIT, &part);
        if (status != FERRY_OK)
            assert_refused(status, FERRY_ERROR_FILE, words);
        refusals += status != FERRY_OK;
        ferry_matrix_free(&part);
    }
    assert_int_equal(refusals, 1);
}

TEST(each_symmetry_is_refused_with_both_lines)
{
    static const char *const files[] = {
        COORDINATE "real symmetric\n3 3 4\n3 1 5\n3 1 5\n2 2 1\n1 3 5\n",
        COORDINATE "real skew-symmetric\n3 3 2\n3 1 5\n\n% note\n1 3 -5",
        COORDINATE "complex hermitian\r\n3 3 3\r\n3 1 5 1\r\n1 2 1 1\r\n\r\n1 3 5 -1\r\n",
        COORDINATE "pattern symmetric\n3 3 4\n3 1 % note\n2 3\n2 3\n1 3\n"};
    for (size_t k = 0; k < COUNT(files); k++)
        assert_refused_every_way(write_temporary_text("a.mtx", files[k]),
                                 ":6: the file holds both triangles: line 3 has (3, 1) and line 6 "
                                 "has (1, 3)");
}

TEST(either_side_and_duplicates_on_one_are_read)
{
    const char *path = write_temporary_text(
        "a.mtx", COORDINATE "real skew-symmetric\n3 3 5\n2 1 1\n1 3 2\n2 1 4\n1 3 8\n3 2 16\n");
    assert_file_lists(path, "3x3 1,2=-5 1,3=10 2,1=5 2,3=-16 3,1=-10 3,2=16");
    ferry_matrix from_file = read_matrix(path), from_pipe;
    assert_ok(read_through_pipe(path, &from_pipe));
    assert_same_matrix(&from_file, &from_pipe);
    ferry_matrix_free(&from_file);
    ferry_matrix_free(&from_pipe);
}

enum { ENTRIES = 100000, COMMENTED = 30000, EARLIER = 20000, LATER = 90000 };

/* Entry k joins k + 1 and k + 2, on alternate sides. Each of the first has a comment after it. */
static void write_chain(FILE *file, const void *unused)
{
    (void)unused;
    fprintf(file, "%sreal symmetric\n%d %d %d\n", COORDINATE, ENTRIES + 1, ENTRIES + 1, ENTRIES);
    for (int k = 0; k < ENTRIES; k++) {
        int link = k == LATER ? EARLIER : k, is_below = k == LATER || k % 2;
        fprintf(file, "%d %d 0.5\n%s", link + 1 + is_below, link + 2 - is_below,
                k < COMMENTED ? "%\n" : "");
    }
}

TEST(the_lines_are_right_across_blocks_and_threads)
{
    for (int threads = 3; threads > 0; threads -= 2) {
        omp_set_num_threads(threads);
        const char *path = temporary_path(threads > 1 ? "long.mtx" : "long.mtx.zst");
        assert_ok(ferry_write_file(path, write_chain, NULL));
        assert_refused_every_way(
            path, "line 40003 has (20001, 20002) and line 120003 has (20002, 20001)");
    }
}

int main(void)
{
    return run_cases(NULL);
}
