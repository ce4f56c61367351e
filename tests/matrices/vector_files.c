/* Reading and writing vectors. */
#include "checks.h"

#include <fcntl.h>
#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define ARRAY "%%MatrixMarket matrix array real general\n"
#define ENTRIES "%%MatrixMarket matrix coordinate real general\n"
#define COMPLEX_ARRAY "%%MatrixMarket matrix array complex general\n"

static const double sample[] = {1, -2.5, 300};
static const char sample_text[] = "1\n-2.5\n300\n";

static ferry_status read_typed(const char *path, ferry_type type, ferry_index count, void *values)
{
    ferry_vector vector = {type, count, NULL};
    FERRY_TRY(ferry_vector_read(path, SIZE_MAX, &vector));
    if (count > 0)
        memcpy(values, vector.values, (size_t)count * ferry_type_bytes(type));
    free(vector.values);
    return FERRY_OK;
}

static ferry_status read_reals(const char *path, ferry_index count, double *values)
{
    return read_typed(path, FERRY_F64, count, values);
}

static ferry_status write_reals(const char *path, ferry_index count, const double *values)
{
    return ferry_vector_write(path, &(ferry_vector){FERRY_F64, count, (void *)values});
}

static void assert_file_holds(const char *path, const char *wanted)
{
    char *text = read_whole_file(path, NULL);
    assert_string_equal(text, wanted);
    free(text);
}

TEST(accepted_layouts)
{
    static const char *const texts[] = {
        sample_text,
        "\xef\xbb\xbf# x\r\n 1.\r\n\r\n-2.5 % second\r\n3D2",
        ARRAY "% a column\n3 1\n1\n-2.5\n300\n",
        ARRAY "1 3\n1\n-2.5\n300\n\n",
        "#rhs\n1 #first\n#-----\n-2.5\n300\n",
        "#Load\n1\t-2.5  3e2 # a row\r\n\n",
        ENTRIES "3 1 4\n3 1 100\n1 1 1\n2 1 -2.5\n3 1 200\n",
        ENTRIES "1 3 3\n1 1 1\n1 2 -2.5\n1 3 300",
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        double values[3] = {0};
        assert_ok(read_reals(write_temporary_text("x", texts[i]), 3, values));
        assert_memory_equal(values, sample, sizeof sample);
    }
}

TEST(refused_layouts)
{
    static const char *const cases[][2] = {
        {"", "x:1: expected 4 values, found 0"},
        {"1\n2\n", "x:2: expected 4 values, found 2"},
        {"1\n2\n3\n4\n5\n", "x:5: expected 4 values, found 5"},
        {"1\n2\n3\n4\n5\n# more\n6\n7", "x:5: expected 4 values, found 7"},
        {"1\n2\n3\n4\nend\n", "x:5: expected no more than 4 values, found \"end\""},
        {"1 2 3 4 5 6\n", "x:1: expected 4 values, found 6"},
        {"1 2 3\n", "x:1: expected 4 values, found 3"},
        {"1\n2 3 4\n", "x:2: expected only one number on the line"},
        {"#DIV/0!\n1\n2\n3\n4\n", "x:1: expected a number"},
        {ENTRIES "5 1 0\n", "x:2: expected one row or column of 4 values, found 5 x 1"},
        {ENTRIES "2 2 0\n", "found 2 x 2"},
        {ENTRIES "4 1 1\n0 1 1\n", "counts from 0"},
        {ENTRIES "4 1 1\n1 2 1\n", "x:3: expected a column from 1 to 1"},
        {ENTRIES "4 1 1\n1 1 1\n2 1 1\n", "x:4: expected no more entries than the 1 promised"},
        {"1\n2,5\n", "x:2: expected a number, found \"2,5\""},
        {"1\n#N/A\n3\n4\n5\n", "x:2: expected a number, found \"#N/A\""},
        {"1\r2\r3\r4\r", "x:1: lines must end in LF or CRLF"},
        {"1 2\n3 4\n", "x:1: expected only one number on the line"},
        {ARRAY "5 1\n", "x:2: expected one row or column of 4 values, found 5 x 1"},
        {ARRAY "2 2\n1\n2\n3\n4\n", "found 2 x 2"},
        {ARRAY "4 1\n1\n", "x:3: expected 4 values, found 1"},
        {ENTRIES "4 1 4\n", "4 entries promised, 0 found"},
        {COMPLEX_ARRAY "4 1\n", "complex"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        double values[4];
        assert_refused(read_reals(write_temporary_text("x", cases[i][0]), 4, values),
                       FERRY_ERROR_FILE, cases[i][1]);
    }
}

TEST(missing_entries_are_zeros)
{
    double reals[4];
    const char *path = write_temporary_text("x", ENTRIES "4 1 2\n4 1 7\n2 1 -3\n");
    assert_ok(read_reals(path, 4, reals));
    assert_memory_equal(reals, ((double[]){0, -3, 0, 7}), sizeof reals);
    int32_t integers[4];
    assert_ok(read_typed(path, FERRY_I32, 4, integers));
    assert_memory_equal(integers, ((int32_t[]){0, -3, 0, 7}), sizeof integers);
    path =
        write_temporary_text("x", "%%MatrixMarket matrix coordinate pattern general\n2 1 1\n2 1\n");
    assert_ok(read_typed(path, FERRY_C64, 2, reals));
    assert_memory_equal(reals, ((double[]){0, 0, 1, 0}), sizeof reals);

    path = write_temporary_text("x", ENTRIES "4 1 2\n4 1 7\n4 1 1\n");
    assert_refused(read_typed(path, FERRY_I32, 4, integers), FERRY_ERROR_FILE,
                   "x:4: element 4 is given twice");
    path = write_temporary_text("x", ENTRIES "2000000000 1 0\n");
    assert_refused(ferry_vector_read(path, 1 << 30, &(ferry_vector){FERRY_F64, -1, NULL}),
                   FERRY_ERROR_MEMORY, "x:2: no memory for 2000000000 values");
}

TEST(the_count_tells_a_row_from_a_complex_value)
{
    double values[4];
    const char *path = write_temporary_text("z", "3 4\n");
    assert_ok(read_typed(path, FERRY_C64, 1, values));
    assert_memory_equal(values, ((double[]){3, 4}), 2 * sizeof(double));
    assert_ok(read_typed(path, FERRY_C64, 2, values));
    assert_memory_equal(values, ((double[]){3, 0, 4, 0}), sizeof values);
}

TEST(complex_values)
{
    double wide[4];
    float narrow[4];
    const char *path = write_temporary_text("z", "0.1 -2\n3 % real\n");
    assert_ok(read_typed(path, FERRY_C64, 2, wide));
    assert_memory_equal(wide, ((double[]){0.1, -2, 3, 0}), sizeof wide);
    assert_ok(read_typed(path, FERRY_C32, 2, narrow));
    assert_memory_equal(narrow, ((float[]){0.1F, -2, 3, 0}), sizeof narrow);
    assert_ok(ferry_vector_write(path, &(ferry_vector){FERRY_C64, 2, wide}));
    assert_file_holds(path, "0.10000000000000001 -2\n3 0\n");
    assert_ok(ferry_vector_write(path, &(ferry_vector){FERRY_C32, 2, narrow}));
    assert_file_holds(path, "0.100000001 -2\n3 0\n");

    assert_ok(
        read_typed(write_temporary_text("z", COMPLEX_ARRAY "2 1\n1 2\n3 4\n"), FERRY_C64, 2, wide));
    assert_memory_equal(wide, ((double[]){1, 2, 3, 4}), sizeof wide);
    static const char *const cases[][2] = {
        {"1 2 3\n", "z:1: expected only a real and an imaginary part"},
        {"1 1e39\n", "z:1: expected a number that c32 can hold"},
        {COMPLEX_ARRAY "1 1\n1\n", "z:3: expected a number"},
        {ARRAY "1 1\n1 2\n", "z:3: expected only one number"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refused(read_typed(write_temporary_text("z", cases[i][0]), FERRY_C32, 1, narrow),
                       FERRY_ERROR_FILE, cases[i][1]);
}

TEST(every_bit_survives_a_round_trip)
{
    double written[1000] = {NAN, -NAN, INFINITY, -INFINITY, -0.0, 0x1p-1074}, read_back[1000];
    uint64_t seed = 6;
    for (int i = 6; i < 1000; i++)
        written[i] = ldexp(random_real(&seed) - 0.5, 2 * i - 1000);
    const char *path = temporary_path("y");
    assert_ok(write_reals(path, 1000, written));
    assert_ok(read_reals(path, 1000, read_back));
    assert_memory_equal(written, read_back, sizeof written);

    assert_ok(write_reals(path, 0, NULL));
    assert_file_holds(path, "");
    assert_ok(read_reals(path, 0, NULL));
}

TEST(links_are_followed_and_modes_kept)
{
    const char *link = temporary_path("link"), *target = temporary_path("target");
    assert_int_equal(symlink("target", link), 0);
    umask(022);
    assert_ok(write_reals(link, 1, sample));
    struct stat status;
    assert_true(stat(target, &status) == 0 && (status.st_mode & 0777) == 0644);

    assert_int_equal(chmod(target, 0600), 0);
    assert_ok(write_reals(link, 3, sample));
    assert_file_holds(target, sample_text);
    assert_true(stat(target, &status) == 0 && (status.st_mode & 0777) == 0600);
    assert_true(lstat(link, &status) == 0 && S_ISLNK(status.st_mode));
}

TEST(pipes_are_written_directly)
{
    const char *path = temporary_path("pipe");
    assert_int_equal(mkfifo(path, 0600), 0);
    int reader = open(path, O_RDONLY | O_NONBLOCK);
    assert_ok(write_reals(path, 3, sample));
    char text[64] = "";
    assert_true(read(reader, text, sizeof text - 1) > 0);
    assert_string_equal(text, sample_text);
    close(reader);
}

TEST(redirected_standard_output_keeps_its_other_lines)
{
    const char *path = temporary_path("log");
    fflush(stdout);
    int original = dup(STDOUT_FILENO), redirected = creat(path, 0600);
    dup2(redirected, STDOUT_FILENO);
    puts("before");
    ferry_status by_name = write_reals("/dev/stdout", 1, sample);
    ferry_status by_dash = write_reals("-", 1, sample + 1);
    puts("after");
    fflush(stdout);
    dup2(original, STDOUT_FILENO);
    close(original);
    close(redirected);
    assert_ok(by_name);
    assert_ok(by_dash);
    assert_file_holds(path, "before\n1\n-2.5\nafter\n");
}

TEST(a_failed_write_leaves_only_the_old_file)
{
    static const double zeros[10000];
    const char *path = write_temporary_text("kept", "old\n");
    struct rlimit original;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &original), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, original.rlim_max}), 0);
    ferry_status status = write_reals(path, COUNT(zeros), zeros);
    setrlimit(RLIMIT_FSIZE, &original);

    assert_refused(status, FERRY_ERROR_FILE, "kept: cannot write: File too large");
    assert_file_holds(path, "old\n");
    glob_t leftovers;
    assert_int_equal(glob(temporary_path(".ferry*"), 0, NULL, &leftovers), GLOB_NOMATCH);
}

TEST(write_errors_name_their_cause)
{
    assert_refused(write_reals("/dev/full", 3, sample), FERRY_ERROR_FILE, "No space left");
    assert_refused(write_reals(temporary_path("absent/y"), 3, sample), FERRY_ERROR_FILE,
                   "absent/y: cannot write: No such file");
    assert_refused(write_reals(temporary_path("."), 3, sample), FERRY_ERROR_FILE, "Is a directory");
}

int main(void)
{
    return run_cases(NULL);
}
