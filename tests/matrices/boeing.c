/* Harwell-Boeing and Rutherford-Boeing files. */
#include "checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define START "A title\n3 1 1 1\n"
#define FORMATS "(3I2) (3I2) (3F5.1)\n"
#define SQUARE(type) START type " 2 2 2 0\n" FORMATS
#define LOWER " 1 3 3\n 1 2\n"

static void assert_reads_as(const char *text, const char *wanted)
{
    assert_file_lists(write_temporary_text("matrix.rb", text), wanted);
}

static ferry_status try_text(const char *text, size_t limit)
{
    ferry_matrix matrix;
    ferry_status status = try_matrix(write_temporary_text("bad.rua", text), NULL, limit, &matrix);
    assert_true((status == FERRY_OK) == (matrix.row_offsets != NULL));
    ferry_matrix_free(&matrix);
    return status;
}

TEST(types)
{
    assert_reads_as(SQUARE("RUA") LOWER "  7.0  3.0\n", "2x2 1,1=7 2,1=3");
    assert_reads_as(SQUARE("rsa") LOWER "  7.0  3.0\n", "2x2 1,1=7 1,2=3 2,1=3");
    assert_reads_as(SQUARE("rza") LOWER "  0.0  3.0\n", "2x2 1,1=0 1,2=-3 2,1=3");
    assert_reads_as(SQUARE("rsa") " 1 2 3\n 1 1\n  7.0  3.0\n", "2x2 1,1=7 1,2=3 2,1=3");
    assert_reads_as(SQUARE("cha") LOWER "  7.0  0.0  3.0\n  4.0\n",
                    "2x2 1,1=7+0i 1,2=3-4i 2,1=3+4i");
    assert_reads_as(SQUARE("PSA") LOWER, "2x2 1,1=1 1,2=1 2,1=1");
    assert_reads_as(SQUARE("qua") LOWER, "2x2 1,1=1 2,1=1");
    assert_reads_as(START "ira 1 2 2\n(3I1)(2I1)(2I3)\n123\n11\n100-12\n", "1x2 1,1=100 1,2=-12");
    assert_reads_as(START "rua 3 1 0 0\n(3I2) (3I2)\n 1 1\n\n\n", "3x1");
}

TEST(fortran_formats)
{
    static const char *const cases[][2] = {
        {"(2E9.3)", "0.150E+03-.250E+00"},
        {"(2D8.2)", "0.15D+03-.25d+00"},
        {"(1P,2E9.2)", " 1.50E+02-2.50E-01"},
        {"(1P2D9.2)", " 1.50+002-2.50-001"},
        {"(2E8.2)", "  1.5+02  -2.5-1"},
        {"(2E9.2)", " 0.15E 03-0.25E 00"},
        {"(2F6.2)", "150.00-00.25"},
        {"(1P,2F6.1)", "1500.0-002.5"},
        {"(-2P2F6.4)", "1.5000-.0025"},
        {"(1X,2F5.1)", " 150.0-0.25"},
        {"(2(1X,E9.3))", " 0.150E+03 -.250E+00"},
        {"( 2 ES10.2E3 )", " 1.50E+002-2.50E-001"},
        {"(2G11.3)", "   150.    -0.250      "},
        /* As SciPy writes: a column narrower than declared. */
        {"(2E10.2)", " 1.50E+02-2.50E-01"},
        {"(5E16.8)", "150\t-0.25"},
        {"(E9.2)", " 1.50E+02\n-2.50E-01"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, START "rua 2 1 2\n(2I2) (2I2) %s\n 1 3\n 1 2\n%s", cases[i][0],
                 cases[i][1]);
        assert_reads_as(text, "2x1 1,1=150 2,1=-0.25");
    }
}

#define BODY LOWER "  7.0  3.0\n"

TEST(untidy_files_are_known_by_content)
{
    static const char *const texts[] = {
        "\n3 1 1 1\nrua 2 2 2 0\n" FORMATS BODY,
        "1984\n3 1 1 1 0\nrua 2 2 2\n" FORMATS BODY "\n\n",
        "\xef\xbb\xbf% 5 1 1\r\n3 1 1 1   \r\nRua 2 2 2 0 \r\n" FORMATS
        " 1 3 3  \r\n 1 2\r\n7. 3.\r\n",
        "rua\n5 1 1 1 1\nRUA 2 2 2 0\n(3I2)(3I2)(3F5.1)(3F5.1)\nFGX 1 0\n" BODY "  1.0  2.0\n",
        START "rua 2 2 2 0\n(16I5) (16I5) (5E16.8)\n1 3 3 \n2 1 \n3 7 \n",
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        const char *path = write_temporary_text("no-ending", texts[i]), *format;
        assert_file_lists(path, "2x2 1,1=7 2,1=3");
        assert_ok(ferry_matrix_detect_format(path, &format));
        assert_string_equal(format, "rb");
    }
    assert_non_null(freopen(write_temporary_text("in", texts[0]), "r", stdin));
    assert_file_lists("-", "2x2 1,1=7 2,1=3");
}

TEST(the_format_can_be_named_but_not_written)
{
    const char *path = write_temporary_text("a.bin", SQUARE("rua") BODY), *format;
    ferry_matrix matrix;
    for (const char *const *name = (const char *[]){"rb", "hb", "rua", NULL}; *name; name++) {
        assert_ok(try_matrix(path, *name, NO_LIMIT, &matrix));
        assert_true(matrix.entries == 2 && matrix.values[1] == 3);
        ferry_matrix_free(&matrix);
    }
    assert_refused(try_matrix(path, "csr", NO_LIMIT, &matrix), FERRY_ERROR_FILE, "format rb");
    assert_refused(ferry_matrix_output_format("a.RSA.gz", NULL, &format), FERRY_ERROR_ARGUMENT,
                   "only read");
}

TEST(malformed_files_are_refused_with_line_and_cause)
{
    static const char *const cases[][2] = {
        {"", "bad.rua:1: the file is empty"},
        {START, ":2: the file ends within its header"},
        {"title\nmore title\n", ":2: expected the line counts"},
        {SQUARE("rxa"), ":3: expected a matrix type such as rua or RSA, found \"rxa\""},
        {START "rsa 2 3 1\n", ":3: a matrix with a symmetry must be square"},
        {START "rua 2147483648 1 1\n", ":3: expected a row count"},
        {START "rua 2 2 2\n(3I2 (3I2)\n", ":4: expected the column pointers' format"},
        {START "rua 2 2 2\n(3I2) (3I2)\n", ":4: expected the values' format"},
        {SQUARE("rua") " 0 2 2\n",
         ":5: expected 1 as the first column pointer, found 0; the file counts from 0"},
        {SQUARE("rua") " 1 3 2\n", ":5: expected 3 as a column pointer, found 2"},
        {SQUARE("rua") " 1 2 2\n",
         ":5: the header promises 2 entries, but the column pointers give 1"},
        {SQUARE("rua") " 1 3\n 3 1\n",
         ":6: the header promises 3 column pointers, but this line brings them to 4"},
        {SQUARE("rua") " 1 3 3\n 1 3\n", ":6: expected a row from 1 to 2, found 3"},
        {SQUARE("rua") " 1 3 3\n 1 1.5\n", ":6: expected a row from 1 to 2, found 1.5"},
        {SQUARE("rua") LOWER "  7.0\n",
         ":7: the header promises 2 values, but the file ends after 1"},
        {SQUARE("rua") LOWER "  7.0*****\n", ":7: expected a number, found \"*****\""},
        {SQUARE("rua") LOWER "  7,0  3,0\n", ":7: expected a number, found \"7,0\""},
        {SQUARE("pua") BODY, ":7: expected the end of the file after 2 entries"},
        {SQUARE("rsa") " 1 2 3\n 2\n 1\n",
         ":7: the file holds both triangles: line 6 has (2, 1) and line 7 has (1, 2)"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refused(try_text(cases[i][0], NO_LIMIT), FERRY_ERROR_FILE, cases[i][1]);
    assert_refused(try_text(SQUARE("RSE"), NO_LIMIT), FERRY_ERROR_UNSUPPORTED,
                   ":3: the type RSE is an elemental matrix");
}

TEST(memory_follows_the_content)
{
    const char *boast = START "rua 9 1 1000000000000000\n" FORMATS "1 1000000000000001\n1\n";
    assert_refused(try_text(boast, (size_t)1 << 40), FERRY_ERROR_MEMORY,
                   "bad.rua:3: with 9 rows, 1 columns and 1000000000000000 entries");
    assert_refused(try_text(boast, NO_LIMIT), FERRY_ERROR_FILE, "the file ends after 1");
    assert_refused(try_text(START "rua 1 2000000000 0\n" FORMATS, 1 << 30), FERRY_ERROR_MEMORY,
                   "the limit is");
}

enum { MOST_ROWS = 120, MOST_ENTRIES = 2000 };

/* By column, with duplicates and in any order within one. */
typedef struct {
    char field, symmetry;
    int rows, cols, entries, parts;
    int pointers[MOST_ROWS + 1], row_of[MOST_ENTRIES], column_of[MOST_ENTRIES];
    double values[2 * MOST_ENTRIES];
} sample;

static void draw_sample(int round, uint64_t *seed, sample *a)
{
    *a = (sample){"prc"[round % 3], "urshz"[round % 5], .parts = round % 3};
    bool is_square = !strchr("ur", a->symmetry);
    a->rows = 1 + (int)random_below(seed, MOST_ROWS);
    a->cols = is_square ? a->rows : 1 + (int)random_below(seed, MOST_ROWS);
    for (int column = 0; column < a->cols; column++) {
        a->pointers[column] = a->entries + 1;
        int first = is_square ? column : 0;
        for (int64_t left = random_below(seed, MOST_ENTRIES / MOST_ROWS); left > 0; left--) {
            a->row_of[a->entries] = first + 1 + (int)random_below(seed, a->rows - first);
            a->column_of[a->entries++] = column + 1;
        }
    }
    a->pointers[a->cols] = a->entries + 1;
    for (int k = 0; k < a->parts * a->entries; k++)
        a->values[k] = (random_real(seed) - 0.5) * 1e3;
}

static void write_integers(FILE *file, const int *numbers, int count, int width)
{
    for (int k = 1; k <= count; k++)
        fprintf(file, "%*d%s", width, numbers[k - 1], k % (80 / width) && k < count ? "" : "\n");
}

/* The fields are as narrow as they can be, so many numbers touch. */
static const char *write_boeing(const sample *a)
{
    const char *path = temporary_path("sample.hb");
    int pointer_width = snprintf(NULL, 0, "%d", a->entries + 1);
    int index_width = snprintf(NULL, 0, "%d", a->rows);
    FILE *file = fopen(path, "w");
    fprintf(file, START "%c%ca%25d%14d%14d\n(%dI%d) (%dI%d) (1P,3E23.16)\n", a->field, a->symmetry,
            a->rows, a->cols, a->entries, 80 / pointer_width, pointer_width, 80 / index_width,
            index_width);
    write_integers(file, a->pointers, a->cols + 1, pointer_width);
    write_integers(file, a->row_of, a->entries, index_width);
    for (int k = 0; k < a->parts * a->entries; k++)
        fprintf(file, "%23.16E%s", a->values[k], k % 3 == 2 ? "\n" : "");
    fclose(file);
    return path;
}

/* Mirrored here, so that the file is general. */
static const char *write_market(const sample *a)
{
    const char *path = temporary_path("sample.mtx");
    bool mirrors = !strchr("ur", a->symmetry);
    int count = a->entries;
    for (int k = 0; k < a->entries; k++)
        count += mirrors && a->row_of[k] != a->column_of[k];
    FILE *file = fopen(path, "w");
    fprintf(file, "%%%%MatrixMarket matrix coordinate %s general\n%d %d %d\n",
            a->parts == 2 ? "complex" : "real", a->rows, a->cols, count);
    for (int k = 0; k < a->entries; k++) {
        const double *value = a->values + (ptrdiff_t)a->parts * k;
        int at[] = {a->row_of[k], a->column_of[k]};
        for (int image = 0; image <= (mirrors && at[0] != at[1]); image++) {
            double sign = image && a->symmetry == 'z' ? -1 : 1;
            fprintf(file, "%d %d %.17g", at[image], at[!image], a->parts ? sign * *value : sign);
            if (a->parts == 2)
                fprintf(file, " %.17g", (image && a->symmetry == 'h' ? -1 : sign) * value[1]);
            fputc('\n', file);
        }
    }
    fclose(file);
    return path;
}

TEST(random_matrices_and_their_parts_match_matrix_market)
{
    static sample a;
    uint64_t seed = 14;
    for (int round = 0; round < 60; round++) {
        draw_sample(round, &seed, &a);
        const char *boeing = write_boeing(&a), *market = write_market(&a);
        for (int parts = 1 + round % 4, part = 0; part < parts; part++) {
            ferry_matrix got, wanted;
            assert_ok(try_part(boeing, part, parts, NO_LIMIT, &got));
            assert_ok(try_part(market, part, parts, NO_LIMIT, &wanted));
            assert_same_matrix(&got, &wanted);
            assert_true(got.first_row == wanted.first_row && got.all_rows == a.rows);
            ferry_matrix_free(&got);
            ferry_matrix_free(&wanted);
        }
    }
}

int main(void)
{
    return run_cases(NULL);
}
