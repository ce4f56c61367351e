/* Atomic operations. */
#include "harness/suite.h"
#include "kernels/atomics.h"

#include <string.h>

static bool same_bits(const void *a, const void *b, size_t bytes)
{
    return memcmp(a, b, bytes) == 0;
}

#define TEMPLATE "../atomics_typed_test.h"
#include "harness/each_number_type.h"

TEST(a_range_counts_into_shared_bins)
{
    enum { BINS = 7 };
    ferry_index n = range_length();
    int32_t *bins = random_int32s(n, 0, BINS - 1);
    int64_t *counts = random_int64s(BINS, UINT32_MAX - 9, UINT32_MAX);
    double *weights = random_whole_doubles(BINS, 0, 99);
    assert_ok(count_into_bins(queue, ferry_range(n), twin(bins), twin(counts), twin(weights)));
    for (ferry_index i = 0; i < n; i++) {
        counts[bins[i]]++;
        weights[bins[i]] += 0.5;
    }
    assert_twins_agree();
}
