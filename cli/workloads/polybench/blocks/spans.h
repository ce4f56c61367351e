/* Half-open runs of indices, and the arithmetic of cutting a grid into them. */
#ifndef POLYBENCH_SPANS_H
#define POLYBENCH_SPANS_H

#include "workloads/indices.h"
#include "workloads/polybench/typed.h"

enum { CACHE_LINE = 64 / sizeof(real) };

typedef struct {
    ferry_index first, end;
} span;

FERRY_FORCE_INLINE span span_of(ferry_index first, ferry_index end)
{
    span made = {first, end};
    return made;
}

FERRY_FORCE_INLINE span overlap(span a, span b)
{
    return span_of(greater(a.first, b.first), lesser(a.end, b.end));
}

FERRY_FORCE_INLINE bool is_in(span s, ferry_index index)
{
    return index >= s.first && index < s.end;
}

/* Bit k says whether index `first` + k is in the span. */
FERRY_FORCE_INLINE uint32_t bits_within(span s, ferry_index first, int count)
{
    ferry_index low = lesser(greater(s.first - first, 0), count);
    ferry_index high = lesser(greater(s.end - first, low), count);
    return (1U << high) - (1U << low);
}

#endif
