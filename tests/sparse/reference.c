#include "reference.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static bool is_single(ferry_type type)
{
    return type == FERRY_F32 || type == FERRY_C32;
}

static int parts_of(ferry_type type)
{
    return type == FERRY_C32 || type == FERRY_C64 ? 2 : 1;
}

size_t bytes_of(ferry_type type, ferry_index count)
{
    return (size_t)(count * parts_of(type)) * (is_single(type) ? sizeof(float) : sizeof(double));
}

numbers new_numbers(ferry_type type, ferry_index count)
{
    numbers array = {type, count, calloc(bytes_of(type, count) + 1, 1)};
    assert_non_null(array.data);
    return array;
}

static long double part_at(numbers array, ferry_index at)
{
    return is_single(array.type) ? (double)((float *)array.data)[at] : ((double *)array.data)[at];
}

number number_at(numbers array, ferry_index i)
{
    if (parts_of(array.type) == 1)
        return (number){part_at(array, i), 0};
    return (number){part_at(array, 2 * i), part_at(array, 2 * i + 1)};
}

void set_number(numbers array, ferry_index i, number value)
{
    int parts = parts_of(array.type);
    for (int part = 0; part < parts; part++) {
        if (is_single(array.type))
            ((float *)array.data)[i * parts + part] = (float)(part ? value.im : value.re);
        else
            ((double *)array.data)[i * parts + part] = (double)(part ? value.im : value.re);
    }
}

static long double random_part(ferry_type type, bool whole, uint64_t *seed)
{
    uint64_t bits = random_bits(seed);
    double size = whole ? (double)(bits % 3 + 1) : (double)(bits >> 11) * 0x1p-52 + 0x1p-6;
    size = bits & 4 ? -size : size;
    return is_single(type) ? (double)(float)size : size;
}

number random_number(ferry_type type, bool whole, uint64_t *seed)
{
    long double re = random_part(type, whole, seed);
    return (number){re, parts_of(type) == 2 ? random_part(type, whole, seed) : 0};
}

void randomize(numbers array, bool whole, uint64_t *seed)
{
    for (ferry_index i = 0; i < array.count; i++)
        set_number(array, i, random_number(array.type, whole, seed));
}

typedef struct {
    number value;
    long double size; /* of all the terms, with nothing cancelled */
    ferry_index terms;
} sum;

static long double size_of(number z)
{
    return fabsl(z.re) + fabsl(z.im);
}

static void add_product(sum *to, number a, number b, long double size_of_b)
{
    to->value.re += a.re * b.re - a.im * b.im;
    to->value.im += a.re * b.im + a.im * b.re;
    to->size += size_of(a) * size_of_b;
    to->terms++;
}

static sum *sum_entries(const product *p)
{
    sum *sums = calloc((size_t)p->y.count + 1, sizeof *sums);
    assert_non_null(sums);
    bool transposed = p->operation != FERRY_NO_TRANSPOSE;
    for (ferry_index row = 0; p->pattern->entries > 0 && row < p->pattern->rows; row++) {
        for (ferry_index k = p->pattern->offsets[row]; k < p->pattern->offsets[row + 1]; k++) {
            ferry_index column = p->pattern->columns[k];
            number a = number_at(p->values, k), x = number_at(p->x, transposed ? row : column);
            a.im = p->operation == FERRY_CONJUGATE_TRANSPOSE ? -a.im : a.im;
            add_product(&sums[transposed ? column : row], a, x, size_of(x));
        }
    }
    return sums;
}

/* In any order of summing, a term is rounded once for each other term and at most 6 times more.
 * Epsilon is twice the error of one rounding, which covers the errors of the errors. */
static long double error_bound(const product *p, ferry_index terms, long double size)
{
    bool single = is_single(p->y.type);
    if (p->whole && size <= (single ? 0x1p24L : 0x1p53L))
        return 0;
    return (long double)(terms + 6) * (single ? (double)FLT_EPSILON : DBL_EPSILON) * size;
}

void assert_product(const product *p, numbers result)
{
    sum *sums = sum_entries(p);
    for (ferry_index i = 0; i < result.count; i++) {
        sum wanted = {0};
        if (size_of(p->alpha) != 0)
            add_product(&wanted, p->alpha, sums[i].value, sums[i].size);
        if (size_of(p->beta) != 0)
            add_product(&wanted, p->beta, number_at(p->y, i), size_of(number_at(p->y, i)));
        number got = number_at(result, i);
        long double error = size_of((number){got.re - wanted.value.re, got.im - wanted.value.im});
        long double bound = error_bound(p, sums[i].terms, wanted.size);
        if (isfinite(wanted.size) ? !(error <= bound) : isfinite(size_of(got)))
            fail_msg("y[%" PRId64 "], of %" PRId64 " entries, is %.17Lg%+.17Lgi, and not within "
                     "%.2Lg of %.17Lg%+.17Lgi",
                     i, sums[i].terms, got.re, got.im, bound, wanted.value.re, wanted.value.im);
    }
    free(sums);
}
