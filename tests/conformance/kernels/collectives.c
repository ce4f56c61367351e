#include "collectives.h"

FERRY_KERNEL(summarise_rows, ROW_PARAMETERS, (FERRY_IN(int64_t), x),
             (FERRY_INOUT(summary), summaries))
{
    FERRY_TEAMS(team) {
        FERRY_GLOBAL const int64_t *row = x + team * n;
        summary start = summaries[team];
        double sum = start.sum;
        int64_t product = start.product;
        float lowest = start.lowest;
        int32_t highest = start.highest, all = start.all, any = start.any;
        uint64_t bit_and = start.bit_and, bit_or = start.bit_or, bit_xor = start.bit_xor;
        FERRY_TEAM_REDUCE(j, lo, hi, FERRY_SUM(double, sum), FERRY_PRODUCT(int64_t, product),
                          FERRY_MIN(float, lowest), FERRY_MAX(int32_t, highest)) {
            if (row[j] % 7 == 0)
                continue;
            sum += (double)row[j];
            product *= j % 200 == 5 ? -2 : 1;
            lowest = (float)row[j] < lowest ? (float)row[j] : lowest;
            highest = -row[j] > highest ? (int32_t)-row[j] : highest;
        }
        FERRY_TEAM_REDUCE(j, lo, hi, FERRY_ALL(int32_t, all), FERRY_ANY(int32_t, any),
                          FERRY_BIT_AND(uint64_t, bit_and), FERRY_BIT_OR(uint64_t, bit_or),
                          FERRY_BIT_XOR(uint64_t, bit_xor)) {
            all = all && row[j] != 1;
            any = any || row[j] == 1;
            bit_and &= ~((uint64_t)row[j] << 28);
            bit_or |= (uint64_t)row[j] << 28;
            bit_xor ^= (uint64_t)row[j] << 28;
        }
        /* The last lane stores them, since every lane must have the results. */
        FERRY_LANES(lane) {
            summary result = {sum, product, lowest, highest, all, any, bit_and, bit_or, bit_xor};
            if (lane == ferry_team_size() - 1)
                summaries[team] = result;
        }
    }
}

FERRY_KERNEL(reduce_and_reuse, ROW_PARAMETERS, (FERRY_INOUT(int64_t), x),
             (FERRY_OUT(histogram), counts))
{
    FERRY_TEAMS(team) {
        FERRY_GLOBAL int64_t *row = x + team * n;
        int64_t sum = row[n / 2];
        /* The body stores too, so a reduction needs the barriers of any team loop. */
        for (int round = 0; round < 2; round++) {
            FERRY_TEAM_REDUCE(j, lo, hi, FERRY_SUM(int64_t, sum)) {
                ferry_index at = round == 0 ? j : n - 1 - j;
                row[at] += j;
                sum += row[at];
            }
        }
        histogram bins = empty_histogram();
        bins.bins[3] = 1000;
        FERRY_TEAM_REDUCE(j, lo, hi,
                          FERRY_CUSTOM(histogram, bins, add_histograms, empty_histogram()))
            bins.bins[row[j] % BINS] += 1;
        FERRY_TEAM_FOR(j, 0, n)
            row[j] = sum + bins.bins[j % BINS];
        FERRY_SINGLE counts[team] = bins;
    }
}

FERRY_KERNEL(scan_numbers, ROW_PARAMETERS, (FERRY_INOUT(double), x),
             (FERRY_OUT(int32_t), highest_before), (FERRY_INOUT(double), totals))
{
    FERRY_TEAMS(team) {
        FERRY_GLOBAL double *row = x + team * n;
        double total = totals[2 * team];
        int32_t highest = (int32_t)totals[2 * team + 1];
        FERRY_TEAM_SCAN(j, lo, hi, FERRY_SUM(double, total), prefix, row[j]) {
            if (j % 4 == 3)
                continue;
            row[j] = prefix;
        }
        FERRY_TEAM_EXCLUSIVE_SCAN(j, lo, hi, FERRY_MAX(int32_t, highest), before,
                                  (int32_t)row[n - 1 - j])
            highest_before[team * n + j] = before;
        FERRY_TEAM_FOR(k, 0, 2)
            totals[2 * team + k] = k == 0 ? total : highest;
    }
}

FERRY_KERNEL(scan_maps, ROW_PARAMETERS, (FERRY_IN(affine), maps), (FERRY_OUT(affine), inclusive),
             (FERRY_OUT(affine), exclusive), (FERRY_INOUT(affine), totals))
{
    FERRY_TEAMS(team) {
        affine total = totals[team];
        FERRY_TEAM_SCAN(j, lo, hi, FERRY_CUSTOM(affine, total, compose, affine_of(1, 0)), prefix,
                        maps[team * n + j])
            inclusive[team * n + j] = prefix;
        FERRY_TEAM_EXCLUSIVE_SCAN(j, lo, hi, FERRY_CUSTOM(affine, total, compose, affine_of(1, 0)),
                                  prefix, maps[team * n + j])
            exclusive[team * n + j] = prefix;
        FERRY_LANES(lane) {
            if (lane == ferry_team_size() / 2)
                totals[team] = total;
        }
    }
}

FERRY_KERNEL(broadcast_values, (ferry_index, n), (FERRY_INOUT(int64_t), counters),
             (FERRY_OUT(int64_t), out))
{
    FERRY_TEAMS(team) {
        int64_t drawn = 0;
        for (int round = 0; round < 3; round++) {
            FERRY_TEAM_BROADCAST(int64_t, drawn)
                drawn = 10 * drawn + counters[team]++;
        }
        peak found = peak_at(-1, -2);
        FERRY_TEAM_BROADCAST(peak, found) {
            if (team % 2 == 0)
                found = peak_at(counters[team], team);
        }
        int8_t narrow = 0;
        FERRY_TEAM_BROADCAST(int8_t, narrow)
            narrow = (int8_t)(counters[team] % 100);
        FERRY_TEAM_FOR(j, 0, n)
            out[team * n + j] = j + drawn + 3 * found.value + 5 * found.place + 7 * narrow;
    }
}

FERRY_KERNEL(rank_twice, (FERRY_IN(int32_t), bins), (FERRY_INOUT(uint32_t), counts),
             (FERRY_OUT(uint32_t), ranks))
{
    const int size = ferry_team_size(), length = (size + 31) / 32 << BIN_BITS;
    FERRY_SCRATCH(uint32_t, counters, length);
    FERRY_TEAMS(team) {
        FERRY_PRIVATE(uint32_t, own[2]);
        FERRY_TEAM_FOR(k, 0, length)
            counters[k] = counts[team * length + k];
        FERRY_RANK_LANES(own[0], lane, bins[team * size + lane], BIN_BITS, counters);
        FERRY_RANK_LANES(own[1], lane, FERRY_MINE(own[0]) / 2, BIN_BITS, counters);
        FERRY_LANES(lane)
            ranks[team * size + lane] = FERRY_MINE(own[0]) << 16 | FERRY_MINE(own[1]);
        FERRY_TEAM_FOR(k, 0, length)
            counts[team * length + k] = counters[k];
    }
}
