/* With strtol and strtod, a line of Matrix Market takes 4 times as long. They also follow the
 * locale, and stop early on Fortran's exponents. So the text is read here, and scaled by one
 * multiplication in the manner of Eisel and Lemire. strtod gets only the few numbers whose rounding
 * that leaves in doubt. */
#include "matrix/text/number.h"

#include "matrix/text/powers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORD_DIGITS = 19,      /* always fit in 64 bits */
    DECISIVE_DIGITS = 768, /* later ones matter only by being zero or not */
};

/* The digits from `first` to `end`, less any point, as an integer times 10^exponent. */
typedef struct {
    const char *first, *end;
    int64_t digit_count, exponent;
    uint64_t integer; /* valid up to WORD_DIGITS */
} decimal;

static bool convert_quickly(const decimal *number, double *value)
{
    if (number->digit_count > WORD_DIGITS || number->exponent < FERRY_LEAST_POWER ||
        number->exponent > FERRY_GREATEST_POWER)
        return false;
    if (number->integer == 0 || number->exponent == 0) {
        *value = (double)number->integer;
        return true;
    }
    ferry_binary_power power = ferry_power_of_ten((int)number->exponent);
    int shift = __builtin_clzll(number->integer);
    uint64_t product = ferry_high_product(number->integer << shift, power.significand);

    /* The exact product is less than 2.01 above this one: could it be on or past a midpoint? */
    int spare_bits = 10 + (int)(product >> 63);
    uint64_t half = UINT64_C(1) << (spare_bits - 1), rest = product & (2 * half - 1);
    if (half - rest <= 2)
        return false;
    int biased_exponent = power.exponent - shift + 64 + spare_bits + 52 + 1023;
    if (biased_exponent < 1 || biased_exponent > 2046)
        return false;
    /* The leading bit adds one to the exponent, and so does a carry out of the rounding. */
    uint64_t significand = (product >> spare_bits) + (rest > half);
    uint64_t bits = ((uint64_t)(biased_exponent - 1) << 52) + significand;
    memcpy(value, &bits, sizeof bits);
    return true;
}

/* Without a decimal point, strtod has no use for the locale. */
__attribute__((noinline)) static double convert_exactly(const decimal *number)
{
    char text[DECISIVE_DIGITS + 32] = "0";
    size_t length = 1;
    int64_t exponent = number->exponent;
    bool inexact = false;
    for (const char *digit = number->first; digit < number->end; digit++) {
        if (*digit == '.')
            continue;
        if (length <= DECISIVE_DIGITS) {
            text[length++] = *digit;
        } else {
            inexact |= *digit != '0';
            exponent++;
        }
    }
    snprintf(text + length, sizeof text - length, "%de%lld", inexact, (long long)exponent - 1);
    return strtod(text, NULL);
}

static const char *skip_zeros(const char *text)
{
    while (*text == '0')
        text++;
    return text;
}

/* Adds the exponent at `text`, if there is one, and returns its end. */
static const char *add_exponent(const char *text, bool had_point, int64_t *exponent)
{
    bool has_letter = ferry_lower_case(*text) == 'e' || ferry_lower_case(*text) == 'd';
    const char *sign = text + has_letter;
    const char *digits = sign + (*sign == '+' || *sign == '-'), *end = digits;
    int64_t magnitude = 0;
    for (; ferry_is_digit(*end); end++)
        if (magnitude < INT64_MAX / 100)
            magnitude = 10 * magnitude + (*end - '0');
    /* Fortran drops the letter only for a third digit. Anything looser would accept dates. */
    if (has_letter ? end == digits : !had_point || end - digits != 3)
        return text;
    *exponent += *sign == '-' ? -magnitude : magnitude;
    return end;
}

static const char *parse_decimal(const char *text, const char *limit, double *value)
{
    decimal number = {.first = skip_zeros(text)};
    /* Few digits come before the point, so looking ahead would not pay. */
    number.end = ferry_append_digits(number.first, number.first, &number.integer);
    number.digit_count = number.end - number.first;
    bool had_point = *number.end == '.';
    if (had_point) {
        const char *fraction = number.end + 1, *significant = fraction;
        if (number.digit_count == 0)
            number.first = significant = skip_zeros(fraction);
        number.end = ferry_append_digits(significant, limit, &number.integer);
        number.digit_count += number.end - significant;
        number.exponent = fraction - number.end;
    }
    if (number.end == text + had_point)
        return NULL;
    const char *end = add_exponent(number.end, had_point, &number.exponent);
    if (!convert_quickly(&number, value))
        *value = convert_exactly(&number);
    return end;
}

static const char *parse_name(const char *text, double *value)
{
    static const struct {
        const char *name;
        double value;
    } names[] = {{"infinity", INFINITY}, {"inf", INFINITY}, {"nan", NAN}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        size_t length = 0;
        while (ferry_lower_case(text[length]) == names[i].name[length])
            length++;
        if (!names[i].name[length]) {
            *value = names[i].value;
            return text + length;
        }
    }
    return NULL;
}

const char *ferry_parse_real(const char *text, const char *limit, double *value)
{
    bool negative = *text == '-';
    text += negative | (*text == '+');
    double magnitude = 0;
    const char *end = parse_decimal(text, limit, &magnitude);
    if (!end)
        end = parse_name(text, &magnitude);
    *value = copysign(magnitude, 1 - 2 * negative);
    return end;
}
