#include "sizing.h"

#include "harness/ranks/ranks.h"

#include <math.h>

/* In a survey, this many configs may each move and span the bytes below, in units of
 * survey_bytes(). More configs share the same total. */
enum { FULL_SIZED_CONFIGS = 6, MOVED_ARRAYS = 2, SPANNED_ARRAYS = 2 };

static double largest_delta(const spatter_config *config)
{
    if (config->kernel != SPATTER_GS)
        return (double)config->deltas[SPATTER_MAIN];
    return fmax((double)config->deltas[SPATTER_GATHER_SIDE],
                (double)config->deltas[SPATTER_SCATTER_SIDE]);
}

static int64_t count_that_fits(const machine *host, const target *on, spatter_mode mode,
                               spatter_config config)
{
    /* Under strong scaling the ranks' patterns differ. */
    config.count = (int64_t)lowest_of_ranks((double)config.count);
    for (; config.count > 1; config.count /= 2) {
        if (!on_all_ranks(spatter_check_sizes(&config) == FERRY_OK))
            continue;
        spatter_plan plan = spatter_make_plan(&config, on, mode);
        if (fits_easily(host, on, spatter_memory_need(&plan)))
            break;
    }
    return config.count;
}

static double count_to_touch(size_t bytes, const spatter_config *config)
{
    /* An iteration reaches at most a delta further, and at most a new line for each entry. */
    double fresh = fmin(largest_delta(config), (double)spatter_length(config) * SPATTER_LINE);
    return ceil((double)bytes / sizeof(double) / fmax(fresh, 1));
}

int64_t spatter_count_beyond_caches(const machine *host, const target *on, spatter_mode mode,
                                    spatter_config config)
{
    config.count = (int64_t)count_to_touch(on->beyond_cache_bytes, &config);
    return count_that_fits(host, on, mode, config);
}

int64_t spatter_built_in_count(const harness *h, const target *on, spatter_mode mode,
                               spatter_config config)
{
    size_t bytes = survey_bytes(&h->survey, on);
    double most = MOVED_ARRAYS * (double)bytes / sizeof(double) / (double)spatter_length(&config);
    config.count = (int64_t)fmin(most, count_to_touch(bytes, &config));
    return count_that_fits(&h->host, on, mode, config);
}

int64_t spatter_scaled_count(const harness *h, const target *on, spatter_mode mode,
                             spatter_config config, int configs)
{
    double elements = (double)survey_bytes(&h->survey, on) / sizeof(double) *
                      fmin(1, (double)FULL_SIZED_CONFIGS / configs);
    double most = MOVED_ARRAYS * elements / (double)spatter_length(&config);
    if (largest_delta(&config) > 0)
        most = fmin(most, SPANNED_ARRAYS * elements / largest_delta(&config));
    if ((double)config.count > most)
        config.count = (int64_t)fmax(1, most);
    return count_that_fits(&h->host, on, mode, config);
}
