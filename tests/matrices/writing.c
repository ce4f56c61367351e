/* Writing matrices in every format. */
#include "checks.h"

#include <ferry/file.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const names[] = {"a.mtx", "a.csr", "a.bin", "a.bin2"};

/* 3 x 2, with an empty row in the middle. */
static ferry_matrix sample(double *values, bool is_complex)
{
    static int64_t offsets[] = {0, 2, 2, 3};
    static int32_t columns[] = {0, 1, 1};
    return (ferry_matrix){3, 2, 3, offsets, columns, values, .is_complex = is_complex};
}

static ferry_status write_as(const char *name, const ferry_matrix *matrix)
{
    return ferry_matrix_write(temporary_path(name), NULL, matrix);
}

static void assert_round_trip(const char *name, const ferry_matrix *matrix, bool is_big_endian)
{
    assert_ok(ferry_matrix_write(temporary_path(name),
                                 &(ferry_matrix_write_options){.is_big_endian = is_big_endian},
                                 matrix));
    ferry_matrix read_back = read_matrix(temporary_path(name));
    assert_same_matrix(&read_back, matrix);
    ferry_matrix_free(&read_back);
}

static void assert_starts_with(const char *name, const char *start)
{
    char *bytes = read_whole_file(temporary_path(name), NULL);
    assert_int_equal(strncmp(bytes, start, strlen(start)), 0);
    free(bytes);
}

static void assert_all_round_trips(const ferry_matrix *matrix)
{
    for (size_t i = 0; i < COUNT(names); i++)
        assert_round_trip(names[i], matrix, false);
    assert_round_trip("big.bin2", matrix, true);
    assert_starts_with("big.bin2", "\x20\x21\x10\x15");
}

TEST(the_text_formats)
{
    double values[] = {0.1, -2, 0, 4, 5, 1e-30};
    ferry_matrix real = sample(values, false), pairs = sample(values, true);
    assert_round_trip("a.mtx", &real, false);
    assert_starts_with("a.mtx", "%%MatrixMarket matrix coordinate real general\n3 2 3\n"
                                "1 1 0.1\n1 2 -2\n3 2 0\n");
    assert_round_trip("a.mtx", &pairs, false);
    assert_starts_with("a.mtx", "%%MatrixMarket matrix coordinate complex general\n3 2 3\n"
                                "1 1 0.1 -2\n1 2 0 4\n3 2 5 1e-30\n");
    assert_round_trip("a.csr", &real, false);
    assert_starts_with("a.csr",
                       "3 rows, 2 columns, 3 entries\n0.1 -2 0\n0 1 1\n0 2 2 3\n1 1.125\n");
}

TEST(awkward_values_keep_their_bits)
{
    double values[][3] = {
        {1, 1, 1},    {1, INT32_MIN, INT32_MAX}, {1, 2, 0x1p31},
        {1, 0, -0.0}, {NAN, -NAN, -INFINITY},    {0x1p-1074, -0x1.fffffffffffffp1023, 1.0 / 3}};
    for (size_t i = 0; i < COUNT(values); i++) {
        ferry_matrix matrix = sample(values[i], false);
        assert_all_round_trips(&matrix);
    }
}

TEST(empty_and_large_matrices)
{
    static const char *const sizes[] = {"0 0 0", "3 0 0", "0 3 0", "2 2 0"};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        char text[80];
        snprintf(text, sizeof text, "%%%%MatrixMarket matrix coordinate real general\n%s",
                 sizes[i]);
        ferry_matrix matrix = read_matrix_text(text);
        assert_all_round_trips(&matrix);
        ferry_matrix_free(&matrix);
    }
    ferry_matrix matrix;
    assert_ok(try_matrix("gen:rmat:15", NULL, NO_LIMIT, &matrix));
    assert_all_round_trips(&matrix);
    ferry_matrix_free(&matrix);
}

TEST(the_ending_compresses)
{
    static const char *const cases[][2] = {{"a.mtx.gz", "\x1f\x8b"},
                                           {"a.csr.xz", "\xfd\x37zXZ"},
                                           {"a.bin.zst", "\x28\xb5\x2f\xfd"},
                                           {"a.BIN2.BZ2", "BZh"}};
    ferry_matrix matrix;
    assert_ok(try_matrix("gen:random:8", NULL, NO_LIMIT, &matrix));
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_round_trip(cases[i][0], &matrix, false);
        assert_starts_with(cases[i][0], cases[i][1]);
    }
    ferry_matrix_free(&matrix);
}

TEST(what_a_format_cannot_hold_is_refused)
{
    ferry_matrix pairs = sample((double[6]){0}, true), huge = {.entries = INT64_C(1) << 31};
    for (size_t i = 1; i < COUNT(names); i++) {
        write_temporary_text(names[i], "old");
        assert_refused(write_as(names[i], &pairs), FERRY_ERROR_UNSUPPORTED, "complex");
        if (strstr(names[i], "bin"))
            assert_refused(write_as(names[i], &huge), FERRY_ERROR_UNSUPPORTED, "2147483648");
        assert_starts_with(names[i], "old");
    }
    assert_refused(write_as("a.txt", &pairs), FERRY_ERROR_ARGUMENT, "the ending must be");
    assert_refused(write_as("a.mtx.tar.gz", &pairs), FERRY_ERROR_ARGUMENT, "archives");
}

TEST(inconsistent_matrices_are_refused)
{
    double values[3] = {0};
    int64_t good[] = {0, 1, 3};
    int32_t columns[] = {0, 0, 1};
    const struct {
        ferry_matrix matrix;
        const char *cause;
    } cases[] = {
        {{-1, 2, 3, good, columns, .values = values}, "rows and columns"},
        {{2, INT64_C(1) << 31, 3, good, columns, .values = values}, "rows and columns"},
        {{2, 2, 3, good, columns, .values = NULL}, "NULL"},
        {{2, 2, 2, good, columns, .values = values}, "row_offsets[2] is 3"},
        {{2, 2, 3, (int64_t[]){1, 1, 3}, columns, .values = values}, "row_offsets[0] is 1"},
        {{2, 2, 3, (int64_t[]){0, 4, 3}, columns, .values = values}, "row_offsets[2] is 3"},
        {{2, 1, 3, good, columns, .values = values}, "columns[2] is 1"},
        {{2, 2, 3, good, (int32_t[]){0, -1, 1}, .values = values}, "columns[1] is -1"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refused(write_as("bad.mtx", &cases[i].matrix), FERRY_ERROR_ARGUMENT, cases[i].cause);
    assert_int_not_equal(access(temporary_path("bad.mtx"), F_OK), 0);
}

TEST(bad_arguments_are_refused)
{
    ferry_matrix matrix;
    ferry_input *input;
    const char *format, *path = temporary_path("unused.mtx");
    const ferry_status statuses[] = {
        ferry_matrix_read(NULL, NULL, &matrix),
        ferry_matrix_read(path, NULL, NULL),
        ferry_matrix_write(path, NULL, NULL),
        ferry_matrix_output_format(path, NULL, NULL),
        ferry_matrix_detect_format(NULL, &format),
        ferry_matrix_detect_format("-", &format),
        ferry_vector_read(path, 0, NULL),
        ferry_vector_read(path, 0, &(ferry_vector){.type = FERRY_C64 + 1}),
        ferry_vector_write(path, &(ferry_vector){FERRY_F64, 1, NULL}),
        ferry_vector_write(path, &(ferry_vector){FERRY_F64, -1, NULL}),
        ferry_input_open(NULL, &input),
        ferry_input_open(path, NULL),
        ferry_input_read(NULL, NULL, 1, NULL),
        ferry_write_file(path, NULL, NULL)};
    for (size_t i = 0; i < COUNT(statuses); i++)
        assert_int_equal(statuses[i], FERRY_ERROR_ARGUMENT);
    ferry_matrix_free(NULL);
    assert_null(ferry_matrix_csr(NULL).offsets);
    const char *boast = write_temporary_text(
        "boast.mtx", "%%MatrixMarket matrix coordinate real general\n9 9 9000000000000000\n");
    assert_refused(ferry_matrix_read(boast, NULL, &matrix), FERRY_ERROR_MEMORY, "the limit is");
}

int main(void)
{
    return run_cases(NULL);
}
