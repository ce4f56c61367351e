/* Numbers, against the C library; vector files; and text on its way to a terminal. */
#include "fuzz.h"

#include "matrix/text/number.h"

#include "terminal/terminal.h"
#include <ferry/matrix.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool same_real(double a, double b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

/* strtod on the same number, with Fortran's exponents in C's spelling. */
static double real_by_library(const char *text, const char *end)
{
    char *spelled = calloc((size_t)(end - text) + 2, 1), *next = spelled, *stop;
    REQUIRE(spelled);
    for (const char *at = text; at < end; at++) {
        if (at > text && (*at == '+' || *at == '-') && !strchr("eEdD", at[-1]))
            *next++ = 'e';
        *next++ = (char)(*at == 'd' || *at == 'D' ? 'e' : *at);
    }
    double value = strtod(spelled, &stop);
    REQUIRE(!*stop);
    free(spelled);
    return value;
}

static void check_written(double value)
{
    char text[FERRY_NUMBER_BYTES + 1];
    *ferry_format_real(text, value) = 0;
    REQUIRE(same_real(value, strtod(text, NULL)));
}

static void fuzz_real(const char *text, size_t size)
{
    double value;
    char *library_end;
    (void)strtod(text, &library_end);
    const char *end = ferry_parse_real(text, text + size + 1, &value);
    bool is_plain = !strpbrk(text, "xX( \t\n\v\f\r");
    REQUIRE(!is_plain || (end ? end : text) >= library_end);
    if (end) {
        REQUIRE(same_real(value, real_by_library(text, end)));
        check_written(value);
    }
    if (size >= sizeof value) {
        memcpy(&value, text, sizeof value);
        check_written(value);
    }
}

static void fuzz_count(const char *text, size_t size)
{
    int64_t count;
    const char *end = ferry_parse_count(text, text + size + 1, &count);
    char *library_end, written[FERRY_NUMBER_BYTES + 1];
    errno = 0;
    long long wanted = strtoll(text, &library_end, 10);
    REQUIRE(!end == (errno || !ferry_is_digit(text[*text == '+'])));
    if (!end)
        return;
    REQUIRE(end == library_end && count == wanted);
    *ferry_format_count(written, (uint64_t)count) = 0;
    REQUIRE(strtoll(written, NULL, 10) == count);
}

static void require_same_vector(const ferry_vector *wanted, const char *path)
{
    ferry_vector read = {.type = wanted->type, .count = wanted->count};
    REQUIRE(ferry_vector_read(path, FUZZ_MEMORY, &read) == FERRY_OK);
    size_t bytes = (size_t)read.count * ferry_type_bytes(read.type);
    REQUIRE(!bytes || memcmp(read.values, wanted->values, bytes) == 0);
    free(read.values);
}

/* The first byte chooses the type. */
static void fuzz_vector(const char *text, size_t size)
{
    static const ferry_type types[] = {FERRY_I32, FERRY_U32, FERRY_I64, FERRY_U64,
                                       FERRY_F32, FERRY_F64, FERRY_C32, FERRY_C64};
    if (size == 0)
        return;
    ferry_vector vector = {.type = types[*text & 7], .count = *text & 8 ? 2 : -1};
    if (!succeeded(ferry_vector_read(scratch_file("x", text + 1, size - 1), FUZZ_MEMORY, &vector)))
        return;
    REQUIRE(ferry_vector_write(scratch_path("y"), &vector) == FERRY_OK);
    require_same_vector(&vector, scratch_path("y"));
    free(vector.values);
}

static void fuzz_terminal(const char *text, size_t size)
{
    char *shown = strndup(text, size);
    REQUIRE(shown);
    make_printable(shown, false);
    for (const unsigned char *at = (unsigned char *)shown; *at; at++)
        REQUIRE(*at >= ' ' && *at != 0x7f && !(*at == 0xc2 && at[1] < 0xa0));
    REQUIRE(mbstowcs(NULL, shown, 0) != (size_t)-1);
    REQUIRE(text_width(shown) >= 0 && text_width(shown) == text_width(text));
    free(shown);
}

const fuzz_target number_targets[] = {
    {"real", 20000, fuzz_real,
     SEEDS("-12.5e-3", "1.5D+02", "1.0-100", "+Infinity", "nan", "9007199254740993.0000000001",
           "2.2250738585072011e-308", "1.7976931348623158e308", ".000049e-319"),
     NULL},
    {"count", 5000, fuzz_count, SEEDS("+12 ", "9223372036854775807", "000000001234567890"), NULL},
    {"vector", 500, fuzz_vector,
     SEEDS("0-2147483648\n3.0e+00\n", "318446744073709551615\n", "4% x\n1e38\r\n\nnan # y\n",
           "71 -2\n3\n", "?%%MatrixMarket matrix array complex general\n2 1\n1 2\n3 4\n"),
     NULL},
    {"terminal", 5000, fuzz_terminal,
     SEEDS("a\033[2J\xc2\x9b\xc3\xa9\xe6\x97\xa5\xf0\x9f\x98\x80\xff"), NULL},
    {0},
};
