#include "suite.h"

bool tiny_run;

static uint64_t sample;
static int current_size;

typedef enum { TINY, SMALL, MODERATE, FULL } scale;

static scale scale_of_run(void)
{
    if (tiny_run)
        return TINY;
    if (is_simulated())
        return full_tests() ? MODERATE : SMALL;
    if (full_tests())
        return FULL;
    if (is_sampled_build())
        return SMALL;
    return device->device_class == FERRY_CPU && !runs_host_code() ? SMALL : MODERATE;
}

bool is_small_run(void)
{
    return scale_of_run() <= SMALL;
}

ferry_index range_length(void)
{
    static const ferry_index lengths[] = {263, 10007, 100003, 1000003};
    return lengths[scale_of_run()];
}

ferry_index team_count(void)
{
    static const ferry_index counts[] = {3, 13, 67, 601};
    return counts[scale_of_run()];
}

ferry_index row_length(int team_size)
{
    if (team_size == FERRY_AUTO)
        return tiny_run ? 37 : 1031;
    return tiny_run ? team_size + 10 : 3 * team_size + 70;
}

void start_sampling(uint64_t choice)
{
    sample = random_bits(&choice);
    current_size = -1;
}

int current_team_size(void)
{
    return current_size;
}

static void check_at(void (*check)(int team_size), int team_size)
{
    current_size = team_size < device->max_team_size ? team_size : device->max_team_size;
    check(current_size);
    current_size = -1;
    release_arrays();
}

void at_team_sizes(void (*check)(int team_size))
{
    /* Every sample has a team of several lanes and one of an odd size. */
    static const int samples[][2] = {{1, 127}, {3, 256}, {3, 127}};
    static const int all[] = {1, 3, 127, 256};
    bool sampled = is_small_run();
    const int *sizes = sampled ? samples[sample++ % COUNT_OF(samples)] : all;
    for (int k = 0; k < (sampled ? COUNT_OF(*samples) : COUNT_OF(all)); k++)
        check_at(check, sizes[k]);
}

void at_extreme_team_sizes(void (*check)(int team_size))
{
    check_at(check, FERRY_AUTO);
    if (!tiny_run)
        check_at(check, device->max_team_size);
}
