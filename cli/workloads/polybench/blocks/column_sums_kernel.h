/* The kernel that column_sums.h declares. Several families launch it, and one includes this. */
#include "workloads/polybench/blocks/column_sums.h"

/* A team takes `width` columns, and each row of its lanes takes some rows of them. */
FERRY_KERNEL(TYPED(column_sums), COLUMN_SUMS_PARAMETERS)
{
    FERRY_SCRATCH(real, shares, ferry_team_size());
    FERRY_TEAMS(team) {
        ferry_index left = team * width, live = lesser(width, cols - left);
        int height = ferry_team_size() / width;
        FERRY_PRIVATE(real, sum);
        FERRY_LANES(lane)
            FERRY_MINE(sum) = 0;
        for (ferry_index top = 0; top < rows; top += height) {
            FERRY_NO_BARRIERS;
            FERRY_LANES_2D(i, j, width) {
                if (top + i < rows && j < live) {
                    real term = a[(top + i) * cols + left + j];
                    FERRY_MINE(sum) += takes_squares ? term * term : term;
                }
            }
        }
        FERRY_LANES(lane)
            shares[lane] = FERRY_MINE(sum);
        FERRY_TEAM_FOR(j, 0, live) {
            real total = 0;
            for (int i = 0; i < height; i++)
                total += shares[i * width + j];
            y[left + j] = beta == 0 ? alpha * total : alpha * total + beta * y[left + j];
        }
    }
}
