#include "rounding.h"

FERRY_KERNEL(sum_over_range, (float, term), (FERRY_RESULT(float), sum))
{
    FERRY_REDUCE(i, FERRY_SUM(float, sum))
        sum += term;
}

FERRY_KERNEL(sum_over_rows, (float, term), (FERRY_RESULT(float), sum))
{
    FERRY_REDUCE((i, j), FERRY_SUM(float, sum))
        sum += term;
}

FERRY_KERNEL(sum_over_teams, (float, term), (FERRY_RESULT(float), sum))
{
    FERRY_TEAMS_REDUCE(team, FERRY_SUM(float, sum))
        sum += term;
}

FERRY_KERNEL(sum_in_one_team, (float, term), (ferry_index, n), (FERRY_OUT(float), sum))
{
    FERRY_TEAMS(team) {
        float parts[2] = {0, term};
        FERRY_TEAM_REDUCE(j, 1, n, FERRY_SUM(float, parts[1]))
            parts[1] += term;
        FERRY_SINGLE *sum = parts[0] + parts[1];
    }
}

FERRY_KERNEL(sum_into_bins, (float, term), (FERRY_ARRAY_RESULT(float), bins))
{
    FERRY_REDUCE(i, FERRY_ARRAY(FERRY_SUM(float, bins)))
        bins[i % 4 ? 0 : 2] += term;
}

FERRY_KERNEL(keep_nan, (FERRY_IN(double), x), (FERRY_RESULT(double), lowest),
             (FERRY_RESULT(float), highest), (FERRY_RESULT(double), number))
{
    FERRY_REDUCE(i, FERRY_MIN(double, lowest), FERRY_MAX(float, highest),
                 FERRY_MAX(double, number)) {
        lowest = isnan(x[i]) || x[i] < lowest ? x[i] : lowest;
        highest = isnan(x[i]) || x[i] > highest ? (float)x[i] : highest;
        number = fmax(number, x[i]);
    }
}

FERRY_KERNEL(keep_nan_in_a_team, (ferry_index, n), (FERRY_IN(double), x),
             (FERRY_OUT(double), extremes))
{
    FERRY_TEAMS(team) {
        double of_team = 0;
        FERRY_TEAM_REDUCE(j, 0, n, FERRY_MAX(double, of_team))
            of_team = isnan(x[j]) || x[j] > of_team ? x[j] : of_team;
        FERRY_SINGLE extremes[0] = of_team;
        FERRY_GROUPS(item, 0, 1, 8) {
            double of_group = 0;
            FERRY_GROUP_REDUCE(j, 0, n, FERRY_MIN(double, of_group))
                of_group = isnan(x[j]) || x[j] < of_group ? x[j] : of_group;
            FERRY_GROUP_SINGLE extremes[1] = of_group;
        }
    }
}
