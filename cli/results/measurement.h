/* What measuring one case on one device gave. */
#ifndef CLI_RESULTS_MEASUREMENT_H
#define CLI_RESULTS_MEASUREMENT_H

#include "card.h"
#include "limits.h"

#include <ferry/tune.h>

#include <jansson.h>

/* Of each rank's median time for its own work. */
typedef struct {
    int count; /* 0 in plain `ferry` */
    double fastest_seconds, slowest_seconds;
    int slowest_rank;
    const char *slowest_host;
} rank_spread;

typedef struct {
    ferry_choice choices[FERRY_MAX_CHOICES]; /* that the timed launches ran with */
    int choice_count;
    ferry_search_result search; /* zeros if there was none */
    json_t *candidates;         /* the harness's; NULL unless they are to be listed */
    bool is_stored;
} trial_tuning;

typedef struct {
    bool verified;
    short_text problem; /* if not verified */
    bool never_began;   /* since the ranks had stopped */
    bool is_rated;
    int runs;
    double min, lower_quartile, median, upper_quartile, max; /* of each run's slowest rank */
    double own_median;
    double own_in_best_run; /* the run in which the ranks' times add up to the least */
    rank_spread spread;
    trial_tuning tuning;
    card_sample card;
    case_limits limits;
} measurement;

/* Whether the middle half of the runs spreads over more than NOISY_PERCENT of their median. */
enum { NOISY_PERCENT = 10 };
bool is_noisy(const measurement *result);

bool uses_tuned_values(const trial_tuning *tuning);

/* For the end of a table's row. */
short_text format_spread(const rank_spread *spread);

#endif
