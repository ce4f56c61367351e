/* Runs of decimal digits, eight at a time. */
#ifndef FERRY_MATRIX_TEXT_DIGITS_H
#define FERRY_MATRIX_TEXT_DIGITS_H

#include <ferry/base.h>

#include <endian.h>
#include <string.h>

static inline bool ferry_is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* The number of digits that eight readable bytes start with, and their value. */
static inline int ferry_leading_digits(const char *text, uint64_t *value)
{
    const uint64_t each_byte = UINT64_C(0x0101010101010101);
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    bytes = le64toh(bytes) ^ '0' * each_byte;
    uint64_t above_nine = (bytes | (bytes + (127 - 9) * each_byte)) & 128 * each_byte;
    int count = above_nine ? __builtin_ctzll(above_nine) / 8 : 8;
    /* With zeros in front, join neighbours into pairs, then fours, then the whole. */
    bytes = bytes << 4 * (8 - count) << 4 * (8 - count);
    bytes = (bytes * (10 << 8 | 1)) >> 8 & UINT64_C(0x00ff00ff00ff00ff);
    bytes = (bytes * (100 << 16 | 1)) >> 16 & UINT64_C(0x0000ffff0000ffff);
    *value = (bytes * (UINT64_C(10000) << 32 | 1)) >> 32;
    return count;
}

/* Appends the digits at `text` to `*integer`, which wraps around, and returns their end. */
static inline const char *ferry_append_digits(const char *text, const char *limit,
                                              uint64_t *integer)
{
    static const uint32_t scales[] = {1,      10,      100,      1000,     10000,
                                      100000, 1000000, 10000000, 100000000};
    uint64_t sum = *integer, value;
    for (int count = 8; count == 8 && limit - text >= 8; text += count) {
        count = ferry_leading_digits(text, &value);
        sum = scales[count] * sum + value;
    }
    for (; ferry_is_digit(*text); text++)
        sum = 10 * sum + (uint64_t)(*text - '0');
    *integer = sum;
    return text;
}

#endif
