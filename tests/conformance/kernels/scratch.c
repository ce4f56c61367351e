#include "scratch.h"
#include "operators.h"

FERRY_KERNEL(share_arrays, (ferry_index, n), (FERRY_IN(int32_t), x), (FERRY_OUT(int64_t), out),
             (FERRY_OUT(int32_t), misalignments))
{
    FERRY_SCRATCH(uint8_t, low_bytes, n);
    FERRY_SCRATCH(peak, peaks, n);
    FERRY_TEAMS(team) {
        FERRY_SCRATCH(int16_t, first, 1);
        FERRY_SCRATCH(float, halves, n);
        FERRY_SINGLE *first = (int16_t)x[team * n];
        FERRY_TEAM_FOR(j, 0, n) {
            low_bytes[j] = (uint8_t)x[team * n + j];
            peaks[j] = peak_at(x[team * n + j], team);
            halves[j] = (float)x[team * n + j] / 2;
        }
        FERRY_TEAM_FOR(j, 0, n)
            out[team * n + j] = low_bytes[n - 1 - j] + 3 * peaks[(j + 1) % n].value +
                                peaks[j].place + (int64_t)(10 * halves[(j + n / 2) % n]) + *first;
        uintptr_t addresses =
            (uintptr_t)low_bytes | (uintptr_t)peaks | (uintptr_t)first | (uintptr_t)halves;
        FERRY_SINGLE misalignments[team] = (int32_t)(addresses % 16);
    }
}

/* The reduction in the middle must find room of its own, however much scratch the kernel took. */
FERRY_KERNEL(reverse_and_sum, (ferry_index, n), (FERRY_INOUT(int64_t), x),
             (FERRY_RESULT(int64_t), sum))
{
    FERRY_SCRATCH(int64_t, staged, n);
    FERRY_TEAMS_REDUCE(team, FERRY_SUM(int64_t, sum)) {
        FERRY_TEAM_REDUCE(j, 0, n, FERRY_SUM(int64_t, sum)) {
            staged[j] = x[team * n + j];
            sum += staged[j];
        }
        FERRY_TEAM_FOR(j, 0, n)
            x[team * n + j] = staged[n - 1 - j];
    }
}

typedef FERRY_VECTOR(int32_t, 2) narrow;
typedef FERRY_VECTOR(int32_t, 8) wide;

/* n is a multiple of 16. */
FERRY_KERNEL(reverse_by_copies, (ferry_index, n), (FERRY_INOUT(int32_t), x))
{
    FERRY_SCRATCH(int32_t, staged, n);
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        FERRY_TEAM_FOR(v, 0, n / 4)
            FERRY_COPY_ASYNC(narrow, staged + 2 * v, x + team * n + 2 * v);
        FERRY_TEAM_FOR(v, n / 16, n / 8)
            FERRY_COPY_ASYNC(wide, staged + 8 * v, x + team * n + 8 * v);
        FERRY_AWAIT_COPIES();
        FERRY_TEAM_FOR(j, 0, n)
            x[team * n + j] = staged[n - 1 - j];
    }
}

/* Reverses each of a team's rows of n, while the next `ahead` of them are on their way. */
FERRY_KERNEL(reverse_in_a_pipeline, (ferry_index, n), (int, rows), (int, ahead),
             (FERRY_INOUT(int32_t), x))
{
    FERRY_SCRATCH(int32_t, slots, (ahead + 2) * n);
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        FERRY_GLOBAL int32_t *mine = x + team * rows * n;
        for (int coming = 0, ready = -ahead; ready < rows; coming++, ready++) {
            FERRY_TEAM_FOR(j, 0, coming < rows ? n : 0)
                FERRY_COPY_ASYNC(int32_t, slots + coming % (ahead + 2) * n + j,
                                 mine + coming * n + j);
            FERRY_AWAIT_OLDER_COPIES(ahead);
            FERRY_TEAM_FOR(j, 0, ready >= 0 ? n : 0)
                mine[ready * n + j] = slots[ready % (ahead + 2) * n + n - 1 - j];
        }
    }
}
