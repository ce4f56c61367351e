#include "measurement.h"

enum { FEWEST_RUNS_FOR_QUARTILES = 3 };

bool is_noisy(const measurement *result)
{
    return result->verified && result->runs >= FEWEST_RUNS_FOR_QUARTILES &&
           100 * (result->upper_quartile - result->lower_quartile) > NOISY_PERCENT * result->median;
}

bool uses_tuned_values(const trial_tuning *tuning)
{
    for (int k = 0; k < tuning->choice_count; k++)
        if (tuning->choices[k].is_tuned)
            return true;
    return false;
}

short_text format_spread(const rank_spread *spread)
{
    short_text fastest = format_seconds_in_prose(spread->fastest_seconds);
    short_text slowest = format_seconds_in_prose(spread->slowest_seconds);
    return format_text("ranks %s to %s, slowest %d on %s", fastest.text, slowest.text,
                       spread->slowest_rank, spread->slowest_host);
}
