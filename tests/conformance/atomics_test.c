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

TEST(long_long_and_complex_numbers_have_atomics)
{
    enum { N = 70, SUM = N * (N - 1) / 2 };
    const ferry_index teams = team_count();
    long long *longs =
        memcpy(new_input(long long, 4), (long long[]){0, 0, 0, -7}, 4 * sizeof *longs);
    unsigned long long *bits = memset(new_input(unsigned long long, 3), 0, 3 * sizeof *bits);
    ferry_c64 *wide = memset(new_input(ferry_c64, 1), 0, sizeof *wide);
    ferry_c32 *narrow = new_output(ferry_c32, teams);
    assert_ok(use_other_types(queue, ferry_with_scratch(ferry_teams(teams, 33), sizeof *narrow), N,
                              twin(longs), twin(bits), twin(wide), twin(narrow)));
    longs[0] = teams * SUM * (1LL << 32);
    longs[1] = (1 - N) * (1LL << 32);
    longs[2] = -7;
    bits[0] = bits[1] = ~0ULL;
    bits[2] = (unsigned long long)teams * N;
    *wide = ferry_c64_make((double)teams * SUM, (double)-teams * SUM);
    for (ferry_index team = 0; team < teams; team++)
        narrow[team] = ferry_c32_make(SUM, -SUM);
    assert_twins_agree();
}
