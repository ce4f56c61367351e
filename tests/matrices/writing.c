/* Writing matrices in every format. */
#include "checks.h"

#include "matrix/formats/matrix_file.h"
#include "matrix/generators/generate.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const names[] = {"a.mtx", "a.csr", "a.bin", "a.bin2"};

/* 3 x 2, with an empty row in the middle. */
static ferry_matrix sample(double *values, bool is_complex)
{
    static int64_t offsets[] = {0, 2, 2, 3};
    static int32_t columns[] = {0, 1, 1};
    return (ferry_matrix){3, 2, 3, offsets, columns, values, is_complex};
}

static ferry_status write_as(const char *name, const ferry_matrix *matrix)
{
    return ferry_write_matrix(temporary_path(name), matrix, (ferry_write_options){0});
}

static void assert_round_trip(const char *name, const ferry_matrix *matrix, bool is_big_endian)
{
    assert_ok(ferry_write_matrix(temporary_path(name), matrix,
                                 (ferry_write_options){.is_big_endian = is_big_endian}));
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

static void the_text_formats(void **state)
{
    (void)state;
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

static void awkward_values_keep_their_bits(void **state)
{
    (void)state;
    double values[][3] = {
        {1, 1, 1},    {1, INT32_MIN, INT32_MAX}, {1, 2, 0x1p31},
        {1, 0, -0.0}, {NAN, -NAN, -INFINITY},    {0x1p-1074, -0x1.fffffffffffffp1023, 1.0 / 3}};
    for (size_t i = 0; i < COUNT(values); i++) {
        ferry_matrix matrix = sample(values[i], false);
        assert_all_round_trips(&matrix);
    }
}

static void empty_and_large_matrices(void **state)
{
    (void)state;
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
    assert_ok(ferry_matrix_generate("gen:rmat:15", NO_LIMIT, &matrix));
    assert_all_round_trips(&matrix);
    ferry_matrix_free(&matrix);
}

static void the_ending_compresses(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"a.mtx.gz", "\x1f\x8b"},
                                           {"a.csr.xz", "\xfd\x37zXZ"},
                                           {"a.bin.zst", "\x28\xb5\x2f\xfd"},
                                           {"a.BIN2.BZ2", "BZh"}};
    ferry_matrix matrix;
    assert_ok(ferry_matrix_generate("gen:random:8", NO_LIMIT, &matrix));
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_round_trip(cases[i][0], &matrix, false);
        assert_starts_with(cases[i][0], cases[i][1]);
    }
    ferry_matrix_free(&matrix);
}

static void what_a_format_cannot_hold_is_refused(void **state)
{
    (void)state;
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_text_formats),
        cmocka_unit_test(awkward_values_keep_their_bits),
        cmocka_unit_test(empty_and_large_matrices),
        cmocka_unit_test(the_ending_compresses),
        cmocka_unit_test(what_a_format_cannot_hold_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
