/* Custom operators for reductions and scans. */
#ifndef CONFORMANCE_OPERATORS_H
#define CONFORMANCE_OPERATORS_H

#include <ferry/kernel.h>

/* The highest value, and the first place that has it. */
typedef struct {
    int64_t value, place;
} peak;

FERRY_FUNCTION peak peak_at(int64_t value, ferry_index place)
{
    peak result = {value, place};
    return result;
}

FERRY_FUNCTION peak no_peak(void)
{
    return peak_at(INT64_MIN, -1);
}

FERRY_FUNCTION peak higher_peak(peak a, peak b)
{
    return a.value > b.value || (a.value == b.value && a.place < b.place) ? a : b;
}

/* As large as a reducer's type may be. */
enum { BINS = 32 };
typedef struct {
    int32_t bins[BINS];
} histogram;

FERRY_FUNCTION histogram empty_histogram(void)
{
    histogram result = {{0}};
    return result;
}

FERRY_FUNCTION histogram add_histograms(histogram a, histogram b)
{
    for (int bin = 0; bin < BINS; bin++)
        a.bins[bin] += b.bins[bin];
    return a;
}

/* The map x -> factor * x + shift. Composing maps is associative and not commutative. */
typedef struct {
    uint32_t factor, shift;
} affine;

FERRY_FUNCTION affine affine_of(uint32_t factor, uint32_t shift)
{
    affine result = {factor, shift};
    return result;
}

FERRY_FUNCTION affine compose(affine first, affine second)
{
    return affine_of(second.factor * first.factor, second.factor * first.shift + second.shift);
}

#endif
