/* Reading spmv-acc's csr, bin and bin2, from files that are spelled out here. */
#include "checks.h"

#include <byteswap.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BIN2(kind) 0x20211015, 2, kind
#define ONE_AND_A_HALF 0, 0x3ff80000
/* 2 x 3, with three entries, of which the first row's are out of order. */
#define SHAPE 2, 3, 3, 0, 2, 3, 2, 0, 1
#define WORDS(...) (const int32_t[]){__VA_ARGS__}, sizeof((const int32_t[]){__VA_ARGS__})

static ferry_status try_file(const char *path, size_t limit)
{
    ferry_matrix matrix;
    ferry_status status = try_matrix(path, NULL, limit, &matrix);
    if (status == FERRY_OK)
        assert_well_formed(&matrix);
    else
        assert_true(!matrix.row_offsets && !matrix.x && strstr(ferry_error(), path));
    ferry_matrix_free(&matrix);
    return status;
}

TEST(csr_text)
{
    static const char *const texts[] = {
        "title\n5 6 7\n0 2 1\n0 2 3\n1 2 3\n",
        "\n\ntitle\n\n5 6 7\n \n0 2 1\n\n\n0 2 3\n\n1 2 3\n",
        "\n6 5 7 \n2 0 1 \n0 2 3 \n1 2 3",
        "\xef\xbb\xbf% 1 2\r\n4\t6 1 7\r\n0 2 0 1\r\n0 3 4\r\n1. 2e0 +3\r\n\r\n",
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        assert_file_lists(write_temporary_text("a.CSR", texts[i]), "2x3 1,1=5 1,3=6 2,2=7");
        ferry_matrix matrix;
        assert_ok(try_matrix(write_temporary_text("a.mtx", texts[i]), "csr", NO_LIMIT, &matrix));
        assert_memory_equal(matrix.x, ((double[]){1, 2, 3}), 3 * sizeof(double));
        ferry_matrix_free(&matrix);
    }
    assert_file_lists(write_temporary_text("a.csr", "none\n\n\n0 0\n"), "1x0");
}

TEST(malformed_csr_text)
{
    static const char *const cases[][2] = {
        {"", ":1: the file is empty"},
        {"%%MatrixMarket matrix array real general\n", ":1: this is a Matrix Market file"},
        {"t\n5 6,5\n", ":2: expected a number as item 2, found \"6,5\""},
        {"t\n5 6\n0\n0 2\n1\n",
         ":3: expected a column for each of the 2 values on line 2, found 1"},
        {"t\n5\n-1\n0 1\n1\n", ":3: expected a column from 0"},
        {"\nt\n\n5 6\n\n0\n", ":6: expected a column for each of the 2 values on line 4"},
        {"t\n5\n0\n", ":4: the row offsets are missing"},
        {"t\n5\n0\n1 2\n1\n", ":4: expected 0 as the first row offset"},
        {"t\n5\n0\n0 1 0 1\n1\n", ":4: expected a row offset from 1 to 1 as item 3"},
        {"t\n5\n0\n0 2\n1\n", ":4: expected a row offset from 0 to 1 as item 2"},
        {"t\n5\n0\n0 0\n1\n", ":4: the last row offset must be the number of values, 1, not 0"},
        {"t\n5\n2\n0 1\n1 1\n", ":5: x has 2 values, too few for column 2"},
        {"t\n5\n0\n0 1\n1\n1\n", ":6: expected the end of the file"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refused(try_file(write_temporary_text("a.csr", cases[i][0]), NO_LIMIT),
                       FERRY_ERROR_FILE, cases[i][1]);
}

TEST(csr_lines_longer_than_a_block)
{
    const char *path = temporary_path("long.csr");
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file, "a%*s\n5%*s\n0\n0 1\n", 600000, "title", 600000, "");
    for (int j = 0; j < 200000; j++)
        fputs("1.25 ", file);
    fputs("oops\n", file);
    assert_int_equal(fclose(file), 0);
    assert_refused(try_file(path, NO_LIMIT), FERRY_ERROR_FILE,
                   "long.csr:5: expected a number as item 200001, found \"oops\"");
    assert_refused(try_file(path, 100000), FERRY_ERROR_MEMORY, "limit");
}

TEST(binary_kinds)
{
    assert_file_lists(write_temporary("a.bin2", WORDS(BIN2(1), SHAPE)), "2x3 1,1=1 1,3=1 2,2=1");
    assert_file_lists(write_temporary("a.bin2", WORDS(BIN2(2), SHAPE, -7, 8, 9)),
                      "2x3 1,1=8 1,3=-7 2,2=9");
    for (int kind = 3; kind <= 4; kind++)
        assert_file_lists(
            write_temporary("a.bin2", WORDS(BIN2(kind), 1, 1, 1, 0, 1, 0, ONE_AND_A_HALF)),
            "1x1 1,1=1.5");
    assert_file_lists(
        write_temporary("a.bin", WORDS(1, 2, 2, 0, 2, 1, 1, ONE_AND_A_HALF, ONE_AND_A_HALF)),
        "1x2 1,2=3");

    uint32_t big[] = {BIN2(3), 1, 2, 1, 0, 1, 1, 0x3ff80000, 0};
    for (size_t i = 0; i < COUNT(big); i++)
        big[i] = bswap_32(big[i]);
    assert_file_lists(write_temporary("a.bin2", big, sizeof big), "1x2 1,2=1.5");
}

TEST(a_row_count_that_looks_like_gzip)
{
    static int32_t words[3 + 0x8b1f + 1] = {0x8b1f, 1, 0};
    assert_file_lists(write_temporary("a.bin", words, sizeof words), "35615x1");
}

static void assert_bin2_refused(const int32_t *words, size_t bytes, const char *cause)
{
    assert_refused(try_file(write_temporary("a.bin2", words, bytes), NO_LIMIT), FERRY_ERROR_FILE,
                   cause);
}

TEST(malformed_binary_files)
{
    assert_bin2_refused(WORDS(SHAPE), "byte 0: the mark of a bin2 file");
    assert_bin2_refused(WORDS(0x20211015, 3), "byte 4: expected a version of 2, found 3");
    assert_bin2_refused(WORDS(BIN2(5)), "byte 8: expected a kind of value from 1 to 4");
    assert_bin2_refused(WORDS(BIN2(1), -1, 1, 0), "byte 12: expected a row count");
    assert_bin2_refused(WORDS(BIN2(1), 0, 1, 1, 1, 0), "byte 20: expected an entry count of 0");
    assert_bin2_refused(WORDS(BIN2(1), 1, 1, 1, 1, 1, 0), "byte 24: expected a row offset of 0");
    assert_bin2_refused(WORDS(BIN2(1), 3, 1, 2, 0, 2, 1, 2), "byte 32: expected a row offset of 2");
    assert_bin2_refused(WORDS(BIN2(1), 1, 1, 1, 0, 0, 0), "byte 28: expected a row offset of 1");
    assert_bin2_refused(WORDS(BIN2(1), 1, 2, 2, 0, 2, 1, 2),
                        "byte 36: expected a column from 0 to 1");
    assert_bin2_refused(WORDS(BIN2(1), 1, 2, 1, 0, 1, -1), "found -1");
    assert_bin2_refused(WORDS(BIN2(1), SHAPE, 0), "byte 48: the matrix ends here");
    assert_refused(try_file(write_temporary("a.bin", WORDS(BIN2(1), SHAPE)), NO_LIMIT),
                   FERRY_ERROR_FILE, "bin2, not bin");

    const int32_t boast[] = {BIN2(3), INT32_MAX, INT32_MAX, INT32_MAX, 0};
    assert_bin2_refused(boast, sizeof boast, "byte 28: the file ends within the row offsets");
    assert_refused(try_file(temporary_path("a.bin2"), 1 << 30), FERRY_ERROR_MEMORY,
                   "needs 42949672948 bytes");
}

TEST(damaged_files_are_well_formed_or_cleanly_refused)
{
    const int32_t whole[] = {BIN2(2), SHAPE, 4, 5, 6};
    for (size_t bytes = 0; bytes < sizeof whole; bytes++)
        assert_bin2_refused(whole, bytes, "the file ends within");
    uint64_t seed = 9;
    for (int trial = 0; trial < (full_tests() ? 20000 : 500); trial++) {
        char binary[sizeof whole], text[] = "t\n5 6 7\n0 2 1\n0 2 3\n1 2 3\n";
        memcpy(binary, whole, sizeof whole);
        binary[random_below(&seed, sizeof binary)] = (char)(random_below(&seed, 6) - 1);
        text[random_below(&seed, sizeof text - 1)] = "01234 \n-"[random_below(&seed, 8)];
        try_file(write_temporary("damaged.bin2", binary, sizeof binary), 1 << 20);
        try_file(write_temporary_text("damaged.csr", text), 1 << 20);
        remove(temporary_path("damaged.bin2"));
        remove(temporary_path("damaged.csr"));
    }
}

int main(void)
{
    return run_cases(NULL);
}
