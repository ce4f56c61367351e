/* Not printf: finding the same short digits with it and strtod makes a line of Matrix Market 4 to
 * 10 times as slow to write. %.17g turns 0.1 into 0.10000000000000001, and is 1.6 to 9 times as
 * slow. */
#include "matrix/text/number.h"

#include "matrix/text/powers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 20, LEAST_PLAIN_POINT = -3, GREATEST_PLAIN_POINT = 16 };

/* Writes backwards from `end`, and returns the start. */
static char *prepend_digits(char *end, uint64_t number)
{
    do
        *--end = (char)('0' + number % 10);
    while (number /= 10);
    return end;
}

char *ferry_format_count(char *text, uint64_t count)
{
    char digits[MOST_DIGITS], *end = digits + MOST_DIGITS, *first = prepend_digits(end, count);
    return mempcpy(text, first, (size_t)(end - first));
}

/* Writes integer * 10^exponent, which is not zero. */
static char *format_decimal(char *text, uint64_t integer, int exponent)
{
    for (; integer % 10 == 0; integer /= 10)
        exponent++;
    char room[MOST_DIGITS], *digits = prepend_digits(room + MOST_DIGITS, integer);
    int count = (int)(room + MOST_DIGITS - digits), point = count + exponent;
    bool is_plain = point >= LEAST_PLAIN_POINT && point <= GREATEST_PLAIN_POINT;
    int before_point = is_plain ? point : 1;
    if (before_point <= 0) {
        text = mempcpy(text, "0.000", (size_t)(2 - before_point));
        return mempcpy(text, digits, (size_t)count);
    }
    if (before_point >= count) {
        text = mempcpy(text, digits, (size_t)count);
        text = mempcpy(text, "0000000000000000", (size_t)(before_point - count));
    } else {
        text = mempcpy(text, digits, (size_t)before_point);
        *text++ = '.';
        text = mempcpy(text, digits + before_point, (size_t)(count - before_point));
    }
    if (is_plain)
        return text;
    *text++ = 'e';
    *text++ = point > 0 ? '+' : '-';
    return ferry_format_count(text, (uint64_t)abs(point - 1));
}

/* The first 18 digits, cut off, of a finite value above zero. They are short by less than 10^-18
 * of it, so rounded to 17 they still lie within the 2^-54 of it that reading back needs. */
static uint64_t leading_digits(double value, int *exponent)
{
    int binary_exponent;
    uint64_t significand = (uint64_t)(frexp(value, &binary_exponent) * 0x1p53) << 11;
    *exponent = (int)floor((binary_exponent - 1) * (M_LN2 / M_LN10)) - 17;
    ferry_binary_power power = ferry_power_of_ten(-*exponent);
    uint64_t digits =
        ferry_high_product(significand, power.significand) >> -(binary_exponent + power.exponent);
    if (digits < UINT64_C(1000000000000000000))
        return digits;
    ++*exponent;
    return digits / 10;
}

char *ferry_format_real(char *text, double value)
{
    if (signbit(value))
        *text++ = '-';
    value = fabs(value);
    if (!isfinite(value))
        return mempcpy(text, isnan(value) ? "nan" : "inf", 3);
    if (value < 0x1p53 && value == (double)(int64_t)value)
        return ferry_format_count(text, (uint64_t)value);

    int exponent;
    uint64_t digits = leading_digits(value, &exponent);
    for (int dropped = 3, unit = 1000; dropped > 1; dropped--, unit /= 10) {
        char shorter[FERRY_NUMBER_BYTES];
        char *end = format_decimal(shorter, (digits + (uint64_t)unit / 2) / (uint64_t)unit,
                                   exponent + dropped);
        *end = '\0';
        double read_back;
        if (ferry_parse_real(shorter, end + 1, &read_back) && read_back == value)
            return mempcpy(text, shorter, (size_t)(end - shorter));
    }
    return format_decimal(text, (digits + 5) / 10, exponent + 1);
}
