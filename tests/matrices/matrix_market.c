/* The rules of the Matrix Market format, one small file each. */
#include "checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BANNER "%%MatrixMarket matrix "
#define GENERAL BANNER "coordinate real general\n"

static void assert_reads_as(const char *text, const char *wanted)
{
    assert_file_lists(write_temporary_text("matrix.mtx", text), wanted);
}

static ferry_status try_text(const char *text, size_t limit)
{
    ferry_matrix matrix;
    ferry_status status = try_matrix(write_temporary_text("bad.mtx", text), "mtx", limit, &matrix);
    assert_true((status == FERRY_OK) == (matrix.row_offsets != NULL));
    ferry_matrix_free(&matrix);
    return status;
}

TEST(values)
{
    assert_reads_as(BANNER "coordinate pattern general\n2 2 1\n2 1\n", "2x2 2,1=1");
    assert_reads_as(GENERAL "1 4 4\n1 1 1.5D+02\n1 2 12.\n1 3 .5\n1 4 +1\n",
                    "1x4 1,1=150 1,2=12 1,3=0.5 1,4=1");
    assert_reads_as(BANNER "coordinate integer general\n1 1 1\n1 1 -9007199254740992\n",
                    "1x1 1,1=-9007199254740992");
    assert_reads_as(BANNER "array double general\n1 2\n-Inf\nNAN\n", "1x2 1,1=-inf 1,2=nan");
}

TEST(what_other_programs_write)
{
    assert_reads_as(BANNER "coordinate unsigned-integer general\n%\n2 2 2\n1 2 9\n2 1 4294967295\n",
                    "2x2 1,2=9 2,1=4294967295");
    assert_reads_as(BANNER "coordinate pattern skew-symmetric\n3 3 2\n3 1\n2 3\n",
                    "3x3 1,3=-1 2,3=1 3,1=1 3,2=-1");
    assert_reads_as(BANNER "coordinate pattern hermitian\n2 2 1\n2 1\n", "2x2 1,2=1 2,1=1");
    assert_reads_as(BANNER "coordinate real general from my solver 2\n1 2 1\n1 2 6\n", "1x2 1,2=6");
}

static char warnings[1024];

static void note_warning(const void *context, const char *message)
{
    size_t length = strlen(warnings);
    snprintf(warnings + length, sizeof warnings - length, "%s%s", message, (const char *)context);
}

/* The weights start several blocks into the file. */
TEST(a_pattern_drops_its_weights_with_one_warning)
{
    enum { PLAIN = 200000, WEIGHTED = 100000 };
    const char *path = temporary_path("weights.mtx");
    FILE *file = fopen(path, "w");
    fprintf(file, "%scoordinate pattern general\n1 2 %d\n", BANNER, PLAIN + WEIGHTED);
    for (int k = 0; k < PLAIN + WEIGHTED; k++)
        fputs(k < PLAIN ? "1 1\n" : "1 2 -2.5\n", file);
    fclose(file);
    const ferry_matrix_read_options options = {.context = "|", .warn = note_warning};
    ferry_matrix matrix;
    assert_ok(ferry_matrix_read(path, &options, &matrix));
    assert_true(matrix.values[0] == PLAIN && matrix.values[1] == WEIGHTED);
    ferry_matrix_free(&matrix);
    assert_contains(warnings, "weights.mtx:200003: the banner says pattern");
    assert_string_equal(strchr(warnings, '|'), "|");

    *warnings = 0;
    path = write_temporary_text("plain.mtx", BANNER "coordinate pattern general\n1 1 1\n1 1 % 2\n");
    assert_ok(ferry_matrix_read(path, &options, &matrix));
    ferry_matrix_free(&matrix);
    assert_string_equal(warnings, "");
}

#define BYTES(text) text, sizeof(text) - 1

TEST(other_formats_are_named)
{
    static const struct {
        const char *bytes;
        size_t size;
        const char *name;
    } files[] = {
        {BYTES("PK\3\4\x2d\0\0\0\r\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x0a\0\0\0indptr.npy"), "npz"},
        {BYTES("PK\3\4\n\0\0\0a.mtx"), "a zip archive"},
        {BYTES("\x93NUMPY\1\0v\0{'descr': '<f8'}\n"), "npy"},
        {BYTES("MATLAB 5.0 MAT-file, Platform: posix\0\1IM"), "MATLAB"},
        {BYTES("\x89HDF\r\n\x1a\n\0\0"), "HDF5"},
        {BYTES("\0\x12\x7b\x50\0\0\0\2"), "PETSc"},
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        const char *path = write_temporary("other", files[i].bytes, files[i].size);
        ferry_matrix matrix;
        assert_refused(try_matrix(path, NULL, NO_LIMIT, &matrix), FERRY_ERROR_UNSUPPORTED,
                       files[i].name);
        assert_refused(ferry_vector_read(path, 0, &(ferry_vector){FERRY_F64, -1, NULL}),
                       FERRY_ERROR_UNSUPPORTED, files[i].name);
    }
    assert_refused(try_text("# Roads\n#from to\n4\t7\n7\t0\n", NO_LIMIT), FERRY_ERROR_FILE,
                   "edge list");
    assert_refused(try_text("Roads and 4 bridges\n", NO_LIMIT), FERRY_ERROR_FILE, "banner");
    assert_null(strstr(ferry_error(), "edge list"));
}

TEST(duplicates_are_summed_and_zeros_kept)
{
    assert_reads_as(GENERAL "1 3 4\n1 3 2\n1 1 0\n1 3 -2\n1 2 5\n", "1x3 1,1=0 1,2=5 1,3=0");
    assert_reads_as(BANNER "coordinate pattern general\n1 1 2\n1 1\n1 1\n", "1x1 1,1=2");
}

TEST(symmetries)
{
    assert_reads_as(BANNER "coordinate real symmetric\n2 2 3\n1 1 7\n1 2 3\n1 2 1\n",
                    "2x2 1,1=7 1,2=4 2,1=4");
    assert_reads_as(BANNER "coordinate real skew-symmetric\n2 2 2\n2 1 3\n2 2 5\n",
                    "2x2 1,2=-3 2,1=3 2,2=5");
    assert_reads_as(BANNER "coordinate real hermitian\n2 2 1\n2 1 3\n", "2x2 1,2=3 2,1=3");
}

TEST(complex_symmetries)
{
    assert_reads_as(BANNER "coordinate complex symmetric\n2 2 2\n2 1 3 4\n2 1 1 1\n",
                    "2x2 1,2=4+5i 2,1=4+5i");
    assert_reads_as(BANNER "coordinate complex skew-symmetric\n2 2 1\n2 1 3 4\n",
                    "2x2 1,2=-3-4i 2,1=3+4i");
    assert_reads_as(BANNER "array complex Hermitian\n2 2\n1 7\n3 4\n5 0\n",
                    "2x2 1,1=1+7i 1,2=3-4i 2,1=3+4i 2,2=5+0i");
}

TEST(arrays_go_column_by_column)
{
    assert_reads_as(BANNER "array real general\n2 2\n1\n2\n3\n4\n", "2x2 1,1=1 1,2=3 2,1=2 2,2=4");
    assert_reads_as(BANNER "array real symmetric\n2 2\n1\n2\n3\n", "2x2 1,1=1 1,2=2 2,1=2 2,2=3");
    assert_reads_as(BANNER "array real skew-symmetric\n2 2\n5\n", "2x2 1,2=-5 2,1=5");
}

TEST(extreme_sizes)
{
    assert_reads_as(GENERAL "0 0 0\n", "0x0");
    assert_reads_as(GENERAL "1 0 0", "1x0");
    assert_reads_as(BANNER "array real general\n0 2147483647\n", "0x2147483647");
    assert_reads_as(BANNER "array real skew-symmetric\n1 1\n", "1x1");
    assert_reads_as(GENERAL "1 2147483647 1\n1 2147483647 2\n", "1x2147483647 1,2147483647=2");
}

TEST(untidy_files_read_as_the_clean_one)
{
    static const char *const texts[] = {
        GENERAL "2 2 2\n1 1 3\n2 1 4\n",
        GENERAL "2 2 2\n1 1 3\n2 1 4",
        " " GENERAL "2 2 2\n1 1 3\n2 1 4\n",
        "\n\n" GENERAL "\n2 2 2\n\n1 1 3\n \t\n2 1 4\n\n\n ",
        "\xef\xbb\xbf" GENERAL "2 2 2\n1 1 3\n2 1 4\n",
        BANNER "coordinate real general\r\n% note\r\n2 2 2\r\n1 1 3\r\n\r\n2 1 4\r\n",
        "%matrixmarket  MATRIX\tCoordinate   Real GENERAL \n2 2 2\n1 1 3\n2 1 4\n",
        GENERAL "%%GraphBLAS type double\n  % caf\xe9\n2 2 2\n1 1 3 % one\n%\n2 1 4\n% end",
        GENERAL "\t2\t2\t2\n  +1  01\t3  \n\t2 1 4\t\n",
    };
    for (size_t i = 0; i < COUNT(texts); i++)
        assert_reads_as(texts[i], "2x2 1,1=3 2,1=4");
}

TEST(lines_longer_than_a_block)
{
    char *text = NULL;
    assert_true(asprintf(&text, "%s%%%0*d\n1 1 1\n1 %*d 2.%0*d", GENERAL, 700000, 0, 1500000, 1,
                         900000, 0) > 0);
    assert_reads_as(text, "1x1 1,1=2");
    free(text);
}

TEST(malformed_files_are_refused_with_line_and_cause)
{
    static const char *const cases[][2] = {
        {"", "bad.mtx:1: the file is empty"},
        {"2 2 1\n1 1 1\n", ":1: expected the banner %%MatrixMarket, found \"2\""},
        {"%%MatrixMarket vector array real general\n", ":1: expected the object matrix"},
        {BANNER "sparse real general\n", ":1: expected the format"},
        {BANNER "array really general\n", ":1: expected the field"},
        {BANNER "array real\n", ":1: expected the symmetry"},
        {BANNER "array real general 1\n", ":1: expected the end of the line"},
        {BANNER "array complex general\n1 1\n5\n", ":3: expected the imaginary part"},
        {BANNER "array pattern general\n", ":1: an array cannot be a pattern"},
        {BANNER "array real symmetric\n2 3\n", ":2: a matrix with a symmetry must be square"},
        {BANNER "array real general\n1 1 1\n", ":2: expected the end of the line"},
        {BANNER "array real general\n2 1\n1 2\n", ":3: expected the end of the line"},
        {BANNER "array real general\n65536 65536\n1\n", "4294967296 entries promised, 1 found"},
        {BANNER "coordinate pattern general\n1 1 1\n1 1 5 6\n", ":3: expected the end of the line"},
        {BANNER "coordinate pattern general\n1 1 1\n1 1 x\n", ":3: expected the end of the line"},
        {GENERAL "3 2 1\n1 0 1\n",
         ":3: expected a column from 1 to 2, found \"0\"; the file counts from 0"},
        {GENERAL "% only this\n", ":2: the file ends before the size line"},
        {GENERAL "-1 2 0\n", ":2: expected a row count"},
        {GENERAL "1 2147483648 0\n", ":2: expected a column count from 0 to 2147483647"},
        {GENERAL "1 1\n", ":2: expected an entry count"},
        {GENERAL "1 1 18446744073709551617\n1 1 1\n", ":2: expected an entry count"},
        {GENERAL "3 3 5\n1 1 1\n", "bad.mtx:3: 5 entries promised, 1 found"},
        {GENERAL "3 3 1\n1 1 1\n\n2 2 2\n", ":5: expected no more entries than the 1 promised"},
        {GENERAL "3 2 1\n0 1 1\n", ":3: expected a row from 1 to 3, found \"0\""},
        {GENERAL "3 2 1\n4294967297 1 1\n", ":3: expected a row from 1 to 3"},
        {GENERAL "3 2 1\n1 3 1\n", ":3: expected a column from 1 to 2, found \"3\""},
        {GENERAL "3 2 1\n1 1.5\n", ":3: expected a column"},
        {GENERAL "3 2 1\n1 1\n1\n", ":3: expected a number, found the end of the line"},
        {GENERAL "3 2 1\n1 1 1,5\n", ":3: expected a number, found \"1,5\""},
        {GENERAL "3 2 1\n1 1 50%\n", ":3: expected a number, found \"50%\""},
        {GENERAL "3 2 1\n1 1 1 0\n", ":3: expected the end of the line, found \"0\""},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refused(try_text(cases[i][0], NO_LIMIT), FERRY_ERROR_FILE, cases[i][1]);
}

TEST(quoted_bytes_are_printable_and_few)
{
    assert_refused(try_text(GENERAL "1 1 1\n1 1 \x1b[2J\x7f\x9b\n", NO_LIMIT), FERRY_ERROR_FILE,
                   "found \"\\x1b[2J\\x7f\\x9b\"");
    char word[1000] = "";
    memset(word, '\a', sizeof word - 1);
    assert_refused(try_text(word, NO_LIMIT), FERRY_ERROR_FILE, "\\x07...\"");

    static const char utf16[] = "\xff\xfe%\0%\0M\0";
    ferry_matrix matrix;
    assert_refused(
        try_matrix(write_temporary("wide", utf16, sizeof utf16), "mtx", NO_LIMIT, &matrix),
        FERRY_ERROR_FILE, "must be ASCII or UTF-8");
}

TEST(memory_follows_the_content)
{
    const char *boast = GENERAL "1000 1000 1000000000000000\n1 1 1\n";
    assert_refused(try_text(boast, (size_t)1 << 40), FERRY_ERROR_MEMORY,
                   "bad.mtx:2: with 1000 rows and 1000000000000000 entries");
    /* Allocating on the header's word would fail for lack of memory instead. */
    assert_refused(try_text(boast, NO_LIMIT), FERRY_ERROR_FILE, "promised, 1 found");
    assert_refused(try_text(GENERAL "2000000000 1 0\n", 1 << 30), FERRY_ERROR_MEMORY,
                   "needs 16000000008 bytes of memory, and the limit is 1073741824");
    assert_ok(try_text(GENERAL "100 1 0\n", 808));
    assert_refused(try_text(GENERAL "100 1 0\n", 807), FERRY_ERROR_MEMORY, "limit");
}

/* 16 bytes of offsets, and for each entry 12 in the matrix and 8 in the list. */
TEST(patterns_are_listed_without_values)
{
    const char *pattern = BANNER "coordinate pattern general\n1 2 2\n1 2\n1 1\n";
    assert_ok(try_text(pattern, 56));
    assert_refused(try_text(pattern, 55), FERRY_ERROR_MEMORY, "limit");
    assert_reads_as(pattern, "1x2 1,1=1 1,2=1");
    assert_reads_as(BANNER "coordinate pattern symmetric\n2 2 3\n2 1\n2 2\n2 1\n",
                    "2x2 1,2=2 2,1=2 2,2=1");
}

TEST(unreadable_paths)
{
    ferry_matrix matrix;
    assert_refused(try_matrix(temporary_path("absent.mtx"), "mtx", NO_LIMIT, &matrix),
                   FERRY_ERROR_FILE, "absent.mtx: No such file");
    assert_refused(try_matrix(temporary_path("."), "mtx", NO_LIMIT, &matrix), FERRY_ERROR_FILE,
                   "Is a directory");
}

TEST(standard_input)
{
    assert_non_null(freopen(write_temporary_text("in", GENERAL "1 2 1\n1 2 8\n"), "r", stdin));
    ferry_matrix matrix = read_matrix("-");
    assert_true(matrix.entries == 1 && matrix.values[0] == 8);
    ferry_matrix_free(&matrix);
    assert_refused(try_matrix("-", "mtx", NO_LIMIT, &matrix), FERRY_ERROR_FILE,
                   "standard input:1: the file is empty");
}

int main(void)
{
    return run_cases(NULL);
}
