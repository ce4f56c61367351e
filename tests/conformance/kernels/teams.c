#include "teams.h"
#include "operators.h"

FERRY_KERNEL(visit_rows, (ferry_index, lo), (ferry_index, hi), (ferry_index, height),
             (FERRY_INOUT(int64_t), rows), (FERRY_INOUT(int64_t), planes),
             (FERRY_INOUT(int64_t), visits))
{
    ferry_index n = hi > lo ? hi - lo : 0;
    FERRY_TEAMS(team) {
        FERRY_TEAM_FOR(j, lo, hi) {
            if (j % 3 == 0)
                continue;
            rows[team * n + j - lo] += j;
        }
        FERRY_TEAM_FOR_2D(i, -1, height - 1, j, lo, hi) {
            if ((i + j) % 5 == 0)
                continue;
            planes[(team * height + i + 1) * n + j - lo] += 1000 * i + j;
        }
        FERRY_SINGLE visits[team] += team + 1;
    }
}

/* Each step reads what other lanes wrote, or overwrites what they read. */
FERRY_KERNEL(pass_along, (ferry_index, n), (FERRY_INOUT(int64_t), a), (FERRY_OUT(int64_t), b))
{
    FERRY_TEAMS(team) {
        FERRY_GLOBAL int64_t *from = a + team * n, *to = b + team * n;
        int64_t first = from[0];
        FERRY_TEAM_FOR(j, 0, n)
            from[j] += first;
        int64_t last = from[n - 1];
        FERRY_SINGLE from[n - 1] = last + from[n / 2];
        int64_t changed = from[n - 1];
        FERRY_TEAM_FOR_2D(i, 0, 1, j, 0, n)
            to[i + j] = from[n - 1 - j] + changed;
        int64_t middle = to[n / 2];
        FERRY_LANES(lane) {
            if (lane == ferry_team_size() - 1)
                to[n / 2] = -middle;
        }
        FERRY_TEAM_FOR(j, 0, n)
            from[j] = to[(j + 1) % n] + middle;
    }
}

/* The same steps, with barriers placed by hand until the block that dropped them ends. */
FERRY_KERNEL(pass_along_by_hand, (ferry_index, n), (FERRY_INOUT(int64_t), a),
             (FERRY_OUT(int64_t), b))
{
    FERRY_TEAMS(team) {
        FERRY_GLOBAL int64_t *from = a + team * n, *to = b + team * n;
        {
            FERRY_NO_BARRIERS;
            int64_t first = from[0];
            FERRY_BARRIER();
            FERRY_TEAM_FOR(j, 0, n / 2)
                from[j] += first;
            FERRY_TEAM_FOR(j, n / 2, n)
                from[j] += first;
            FERRY_BARRIER();
            FERRY_SINGLE from[n - 1] += from[n / 2];
            FERRY_BARRIER();
            FERRY_TEAM_FOR(j, 0, n)
                to[j] = from[n - 1 - j] + from[n - 1];
            FERRY_BARRIER();
        }
        int64_t middle = to[n / 2];
        FERRY_SINGLE to[n / 2] = -middle;
        FERRY_TEAM_FOR(j, 0, n)
            from[j] = to[(j + 1) % n] + middle;
    }
}

/* A program is a number whose digits in base 4 are steps, so each team takes its own path. */
FERRY_KERNEL(follow_program, (ferry_index, n), (FERRY_IN(int32_t), programs),
             (FERRY_INOUT(int64_t), x))
{
    FERRY_TEAMS(team) {
        FERRY_GLOBAL int64_t *row = x + team * n;
        if (programs[team] < 0)
            continue;
        for (int32_t rest = programs[team]; rest != 0; rest /= 4) {
            if (rest % 4 == 0)
                continue;
            /* Without braces, each `else` must find its own `if`. */
            if (rest % 4 == 1)
                FERRY_TEAM_FOR(j, 1, n)
                    row[j] += row[0];
            else if (rest % 4 == 2)
                FERRY_SINGLE row[0] -= row[n - 1];
            else if (row[n - 1] % 2 == 0)
                break;
        }
        FERRY_TEAM_FOR(j, 0, n)
            row[j] *= 2;
    }
}

FERRY_KERNEL(number_lanes, (ferry_index, stride), (int, width), (FERRY_OUT(int32_t), sizes),
             (FERRY_INOUT(int64_t), flat), (FERRY_INOUT(int64_t), grid))
{
    FERRY_TEAMS(team) {
        FERRY_SINGLE sizes[team] = (int32_t)ferry_team_size();
        FERRY_LANES(lane) {
            if (lane % 4 == 2)
                continue;
            flat[team * stride + lane] += lane + 1;
        }
        FERRY_LANES_2D(y, x, width)
            grid[team * stride + y * width + x] += 1000 * y + x + 1;
    }
}

FERRY_KERNEL(keep_private, (int, rounds), (FERRY_IN(int64_t), x), (FERRY_OUT(int64_t), out))
{
    FERRY_TEAMS(team) {
        ferry_index size = ferry_team_size();
        FERRY_PRIVATE(int64_t, value);
        FERRY_PRIVATE(int32_t, table[2][3]);
        FERRY_PRIVATE(peak, best);
        FERRY_LANES(lane) {
            FERRY_MINE(value) = x[team * size + lane];
            FERRY_MINE(best) = no_peak();
            for (int k = 0; k < 6; k++)
                FERRY_MINE(table[k / 3][k % 3]) = (int32_t)(lane * k);
        }
        for (int round = 0; round < rounds; round++) {
            FERRY_LANES(lane) {
                int64_t other = x[team * size + (lane + round) % size];
                FERRY_MINE(value) += other;
                FERRY_MINE(table[round % 2][round % 3]) += 1;
                FERRY_MINE(best) = higher_peak(FERRY_MINE(best), peak_at(other, round));
            }
        }
        /* A lane is the same one whichever loop names it. */
        FERRY_LANES_2D(row, column, 2)
            FERRY_MINE(value) += 1000000 * (2 * row + column + 1);
        FERRY_LANES(lane) {
            FERRY_GLOBAL int64_t *results = out + (team * size + lane) * LANE_RESULTS;
            results[0] = FERRY_MINE(value);
            results[1] = FERRY_MINE(best).place;
            results[2] = 0;
            for (int k = 0; k < 6; k++)
                results[2] += (k + 1) * FERRY_MINE(table[k / 3][k % 3]);
        }
    }
}
