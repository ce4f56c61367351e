/* Parsing and formatting numbers, against the compiler's literals and the C library's strtod. */
#include "checks.h"

#include "matrix/text/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_parses_to(const char *text, double wanted)
{
    double value = 0;
    const char *end = ferry_parse_real(text, text + strlen(text) + 1, &value);
    if (!end || *end || bits_of(value) != bits_of(wanted))
        fail_msg("%s gave %a instead of %a", text, value, wanted);
}

static void assert_parses_as_strtod(const char *text)
{
    assert_parses_to(text, strtod(text, NULL));
}

static int trials(void)
{
    return full_tests() ? 5000000 : 100000;
}

static double random_finite(uint64_t *seed)
{
    double value;
    do {
        uint64_t bits = random_bits(seed);
        memcpy(&value, &bits, sizeof value);
    } while (!isfinite(value));
    return value;
}

TEST(spellings)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1.5D+02", 150},    {"12.", 12},          {".5", 0.5},
        {"+1", 1},           {"1E+05", 1e5},       {"1.0d3", 1e3},
        {"1.0-100", 1e-100}, {"-.25+101", -25e99}, {"-0", -0.0},
        {"000.000", 0},      {"0e999999", 0},      {"007.50", 7.5},
        {"inf", INFINITY},   {"-INF", -INFINITY},  {"+Infinity", INFINITY},
        {"NaN", NAN},        {"1e-400", 0},        {"-1e99999999999999999999999", -INFINITY},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_parses_to(cases[i].text, cases[i].value);
}

TEST(other_words_are_not_taken_whole)
{
    static const char *const words[] = {"",   ".",    "-",     "+-1",      "e5",    ".e5",
                                        "1e", "1e+",  "1,5",   "1.2.3",    "0x10",  "1-2",
                                        "in", "nano", "1.0-1", "2024-001", "1_000", "1.0f"};
    for (size_t i = 0; i < COUNT(words); i++) {
        double value;
        const char *end = ferry_parse_real(words[i], words[i] + strlen(words[i]) + 1, &value);
        if (end && !*end)
            fail_msg("\"%s\" gave %g", words[i], value);
    }
}

TEST(edges_of_the_range)
{
    static const char *const texts[] = {
        "9007199254740993",        "9007199254740993.0",       "9007199254740995",
        "9223372036854775807",     "18446744073709551616",     "9999999999999999999",
        "1.7976931348623157e308",  "1.7976931348623158e308",   "1.7976931348623159e308",
        "2.2250738585072014e-308", "2.2250738585072011e-308",  "4.9406564584124654e-324",
        "2.4703282292062327e-324", "2.4703282292062328e-324",  "1e23",
        "0.99999999999999999",     "9999999999999999999e-326", "1e309",
    };
    for (size_t i = 0; i < COUNT(texts); i++)
        assert_parses_as_strtod(texts[i]);
}

TEST(digits_far_down_break_a_tie)
{
    char text[2100];
    snprintf(text, sizeof text, "9007199254740993.%02000d", 0);
    assert_parses_to(text, 9007199254740992.0);
    snprintf(text, sizeof text, "9007199254740993.%02000d", 1);
    assert_parses_to(text, 9007199254740994.0);
    snprintf(text, sizeof text, "0.%02000de2000", 3);
    assert_parses_to(text, 3);
}

TEST(random_decimals)
{
    uint64_t seed = 1;
    for (int trial = 0; trial < trials(); trial++) {
        char text[64];
        int digits = 1 + (int)random_below(&seed, 24), length = 0;
        int point = (int)random_below(&seed, digits + 1);
        for (int i = 0; i < digits; i++) {
            if (i == point)
                text[length++] = '.';
            text[length++] = (char)('0' + random_below(&seed, 10));
        }
        sprintf(text + length, "e%d", (int)random_below(&seed, 680) - 350);
        assert_parses_as_strtod(text);
    }
}

TEST(doubles_and_the_midpoints_between_them)
{
    uint64_t seed = 2;
    for (int trial = 0; trial < trials(); trial++) {
        char text[64];
        double value = random_finite(&seed);
        snprintf(text, sizeof text, "%.17g", value);
        assert_parses_to(text, value);
        long double midpoint = ((long double)value + nextafter(value, 0)) / 2;
        snprintf(text, sizeof text, "%.*Le", 16 + trial % 4, midpoint);
        assert_parses_as_strtod(text);
    }
}

static const char *parse_count(const char *text, int64_t *count)
{
    return ferry_parse_count(text, text + strlen(text) + 1, count);
}

TEST(any_byte_but_a_digit_ends_a_count)
{
    for (int length = 1; length <= 10; length++) {
        for (int byte = 0; byte < 256; byte++) {
            char text[] = "90817263549081726354";
            text[length] = (char)(byte >= '0' && byte <= '9' ? ' ' : byte);
            int64_t count = 0;
            assert_ptr_equal(ferry_parse_count(text, text + sizeof text, &count), text + length);
            assert_int_equal(count, strtoll(text, NULL, 10));
        }
    }
}

/* Valid until the next call. */
static const char *formatted(double value)
{
    static char text[FERRY_NUMBER_BYTES + 1];
    *ferry_format_real(text, value) = '\0';
    return text;
}

TEST(short_numbers_stay_short)
{
    static const char *const texts[] = {
        "0",      "-0",   "inf",    "-inf", "nan",   "-nan",  "0.1",      "-26",
        "0.0001", "1e-5", "1.5e-7", "12.5", "1e+16", "1e+23", "1.7e+308", "9500000000000000"};
    for (size_t i = 0; i < COUNT(texts); i++)
        assert_string_equal(formatted(strtod(texts[i], NULL)), texts[i]);
}

static void assert_reads_back(double value)
{
    if (bits_of(strtod(formatted(value), NULL)) != bits_of(value))
        fail_msg("%a was written as %s", value, formatted(value));
}

TEST(strtod_reads_back_every_bit)
{
    uint64_t seed = 3;
    for (int trial = 0; trial < trials(); trial++) {
        assert_reads_back(random_finite(&seed));
        assert_reads_back(ldexp(random_real(&seed), trial % 80 - 20));
    }
    for (int power = -1074; power <= 1023; power++) {
        const double centres[] = {ldexp(1, power), pow(10, round(power * 0.301))};
        for (size_t i = 0; i < COUNT(centres); i++) {
            assert_reads_back(centres[i]);
            assert_reads_back(-nextafter(centres[i], 0));
            assert_reads_back(nextafter(centres[i], INFINITY));
        }
    }
    assert_reads_back(nextafter(INFINITY, 0));
}

TEST(counts_stop_at_63_bits)
{
    int64_t count = 0;
    assert_string_equal(parse_count("+0009223372036854775807 x", &count), " x");
    assert_int_equal(count, INT64_MAX);
    assert_null(parse_count("9223372036854775808", &count));
    assert_null(parse_count("18446744073709551617", &count));
    assert_null(parse_count("-1", &count));
    assert_null(parse_count("+", &count));
    assert_null(parse_count("++1", &count));
}

int main(void)
{
    return run_cases(NULL);
}
