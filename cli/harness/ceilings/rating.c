#include "rating.h"

#include "caches.h"
#include "ceilings.h"
#include "harness/ranks/ranks.h"

enum { TRIES_FOR_A_CASE = 2 };

/* A cache keeps a part of data that just exceeds it, so the ceiling must be taken near the data's
 * own size and not above it. Sizes of 2^k and 1.5 times that let cases share their ceilings. */
static size_t probed_footprint(const cache_hierarchy *caches, size_t footprint)
{
    if (caches->count && footprint <= caches->caches[0].probe_bytes)
        return caches->caches[0].probe_bytes;
    size_t power = (size_t)exp2(floor(log2(fmax(2, (double)footprint))));
    return footprint >= power / 2 * 3 ? power / 2 * 3 : power;
}

/* Reads and writes may overlap, up to the best of any mixture. */
static double ceiling_of_mixture(access_rates rates, double read, double written)
{
    if (rates.read <= 0 || rates.write <= 0)
        return 0;
    double least_seconds =
        fmax((read + written) / rates.best, fmax(read / rates.read, written / rates.write));
    return (read + written) / least_seconds;
}

static void find_ceiling(harness *h, target *on, traffic moved, measurement *result)
{
    int threads = (int)lowest_of_ranks(moved.threads ? moved.threads : on->units);
    size_t footprint = (size_t)highest_of_ranks(moved.footprint);
    double read = sum_over_ranks(moved.read), written = sum_over_ranks(moved.written);
    if (read + written <= 0 || result->median <= 0)
        return;
    cache_hierarchy caches = list_caches(&h->host, on, threads);
    size_t probed = probed_footprint(&caches, footprint);
    case_limits *found = &result->limits;
    found->level = level_holding(&caches, footprint);
    found->moved_bytes = read + written;
    found->ceiling = ceiling_of_mixture(ceiling_at(h, on, probed, threads), read, written);
    /* The trial's own arrays may still be there. */
    double array = (double)on->beyond_cache_bytes;
    memory_need beside_trial = {array + (double)footprint, array, 0};
    for (int tries = 0;
         tries < TRIES_FOR_A_CASE && share_of_ceiling(found, result->median) > 1 &&
         fits_easily(&h->host, on, beside_trial) && measure_ceiling_again(h, on, probed, threads);
         tries++)
        found->ceiling = ceiling_of_mixture(ceiling_at(h, on, probed, threads), read, written);
}

void rate_result(harness *h, const target *on, const trial *what, measurement *result)
{
    if (result->is_rated || !result->verified || !h->wants_ceilings)
        return;
    result->is_rated = true;
    if (what->peak > 0) {
        result->limits.peak = what->peak;
        result->limits.needed_flops = (double)what->flops * (1 - what->avoidable_flops);
    }
    /* PolyBench's reference runs on a host that is no target. */
    for (target *each = h->targets; each < h->targets + h->target_count; each++)
        if (each == on)
            find_ceiling(h, each, what->traffic, result);
}
