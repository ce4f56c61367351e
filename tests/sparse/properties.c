/* Seeded patterns, values and settings, beside the product's definition. */
#include "trial.h"

#include <math.h>
#include <string.h>

static bool is_auto(const char *strategy)
{
    return strcmp(strategy, "auto") == 0;
}

/* Strategies get different matrices, and each the same ones whichever tests are run. */
static uint64_t seed_for(const char *strategy)
{
    uint64_t seed = first_seed;
    while (*strategy)
        seed = random_bits(&seed) + (uint64_t)*strategy++;
    return seed;
}

/* Unoptimised, a team for each row takes PoCL long. `auto` needs size to reach its layouts. */
static bool takes_small_sizes(const char *strategy)
{
    return is_simulated() || (is_sampled_driver(ferry_queue_device(queue)) && !is_auto(strategy));
}

/* Even on a scale of logarithms. */
static ferry_index random_size(const char *strategy, uint64_t *seed)
{
    double least = 300, most = 30000;
    if (takes_small_sizes(strategy))
        most = 3000;
    else if (is_auto(strategy))
        most = runs_everything() && is_fast() ? 1000000 : 100000;
    else if (runs_everything() && is_fast() && strcmp(strategy, "default") != 0)
        most = 200000;
    return (ferry_index)(least * pow(most / least, random_real(seed)));
}

static void check_random_product(int family, settings chosen, bool repeats, uint64_t *seed)
{
    pattern p = random_pattern(family, random_size(chosen.options.strategy, seed), seed);
    chosen.whole &= !repeats; /* whole numbers would hide the order of sums */
    trial t = begin_trial(&p, chosen, seed);
    check_product(&t);
    if (repeats) {
        check_same_bits(&t);
        plan_again(&t);
        check_same_bits(&t);
        refresh_trial(&t, NULL, seed);
        check_product(&t);
    }
    end_trial(&t);
    free_pattern(&p);
}

/* A round has every family, and 12 rounds give each every type and operation. */
STRATEGY_TEST(random_products)
{
    const char *strategy = *state;
    uint64_t seed = seed_for(strategy);
    bool everything = runs_everything();
    int rounds = everything          ? (is_auto(strategy) && is_fast() ? 24 : 12)
                 : is_auto(strategy) ? 4
                                     : 1;
    for (int round = 0; round < rounds; round++) {
        for (int family = 0; family < family_count; family++) {
            if (!full_tests() && is_simulated() && random_below(&seed, 3))
                continue;
            settings s = random_settings(strategy, type_in_turn(round + family), &seed);
            if (everything)
                s.options.operation = (ferry_operation)(round / 4 % 3);
            else if (is_simulated() && (!full_tests() || family % 4 != 0))
                s.options.operation = FERRY_NO_TRANSPOSE; /* sorting is slow there */
            check_random_product(family, s, random_below(&seed, everything ? 2 : 4) == 0, &seed);
        }
    }
}

STRATEGY_TEST(refreshed_values)
{
    const char *strategy = *state;
    uint64_t seed = seed_for(strategy) + 1;
    int rounds = runs_everything() ? 12 : is_simulated() && !is_auto(strategy) ? 1 : 3;
    for (int round = 0; round < rounds; round++) {
        pattern p = random_pattern((int)random_below(&seed, family_count),
                                   takes_small_sizes(strategy) ? 300 : 5000, &seed);
        settings s = random_settings(strategy, type_in_turn(round), &seed);
        s.options.operation = (ferry_operation)(round % 3);
        trial t = begin_trial(&p, s, &seed);
        const place host = {.on_host = true}, device = {.shift = 8};
        const place *const sources[] = {NULL, &host, &device, NULL};
        for (int k = 0; k < COUNT_OF(sources); k++) {
            refresh_trial(&t, sources[k], &seed);
            check_product(&t);
        }
        end_trial(&t);
        free_pattern(&p);
    }
}
