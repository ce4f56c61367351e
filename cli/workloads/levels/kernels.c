/* The rotation is known only at run time, so no pass can be merged with another. */
#include "kernels.h"

enum { WIDTH = FERRY_VECTOR_BYTES / sizeof(uint64_t), PARTS = 4 };
typedef FERRY_VECTOR(uint64_t, WIDTH) word_vector;

FERRY_FUNCTION ferry_index next_slice(level_sweep sweep, ferry_index slice)
{
    slice += sweep.rotation;
    return slice < sweep.slices ? slice : slice - sweep.slices;
}

FERRY_KERNEL(level_fill, (level_sweep, sweep), (FERRY_OUT(uint64_t), words),
             (FERRY_OUT(uint64_t), sums))
{
    FERRY_TEAMS(team) {
        FERRY_TEAM_FOR(k, team * sweep.slice_length, (team + 1) * sweep.slice_length)
            words[k] = level_word_at(k);
        FERRY_SINGLE sums[team] = 0;
    }
}

FERRY_KERNEL(level_read, (level_sweep, sweep), (FERRY_IN(uint64_t), words),
             (FERRY_OUT(uint64_t), sums))
{
    FERRY_TEAMS(team) {
        ferry_index part = sweep.slice_length / PARTS, hop = ferry_team_size() * WIDTH;
        uint64_t sum = 0;
        FERRY_TEAM_REDUCE(lane, 0, ferry_team_size(), FERRY_SUM(uint64_t, sum)) {
            word_vector total = FERRY_SPLAT(word_vector, 0);
            ferry_index slice = team;
            for (ferry_index pass = 0; pass < sweep.passes; pass++) {
                FERRY_GLOBAL const uint64_t *at = words + slice * sweep.slice_length;
                for (ferry_index k = lane * WIDTH; k < part; k += hop)
                    total +=
                        (FERRY_LOAD(word_vector, at + k) + FERRY_LOAD(word_vector, at + part + k)) +
                        (FERRY_LOAD(word_vector, at + 2 * part + k) +
                         FERRY_LOAD(word_vector, at + 3 * part + k));
                slice = next_slice(sweep, slice);
            }
            for (int k = 0; k < WIDTH; k++)
                sum += total[k];
        }
        FERRY_SINGLE sums[team] = sum;
    }
}

FERRY_KERNEL(level_write, (level_sweep, sweep), (FERRY_OUT(uint64_t), words))
{
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        ferry_index part = sweep.slice_length / PARTS, hop = ferry_team_size() * WIDTH;
        FERRY_LANES(lane) {
            ferry_index slice = team;
            for (ferry_index pass = 1; pass <= sweep.passes; pass++) {
                FERRY_GLOBAL uint64_t *at = words + slice * sweep.slice_length;
                for (ferry_index k = lane * WIDTH; k < part; k += hop) {
                    FERRY_UNROLL
                    for (int p = 0; p < PARTS; p++)
                        FERRY_STORE(word_vector, at + p * part + k,
                                    FERRY_SPLAT(word_vector, (uint64_t)pass));
                }
                slice = next_slice(sweep, slice);
            }
        }
    }
}
