FERRY_KERNEL(TYPED(ferry_spmv_paired_entries), GROUP_ROWS(scalar))
{
    GATHER_CSR(a);
    const int waves = ferry_team_size() / width;
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        EACH_TURN(first, team, teams, waves, 0, rows) {
            FERRY_GROUPS(row, first, lesser(first + waves, rows), width) {
                ferry_index begin = start_of(a, row), end = start_of(a, row + 1);
                scalar sum = zero();
                FERRY_GROUP_REDUCE(pair, 0, (end - begin + 1) >> 1, SCALAR_SUM(sum)) {
                    ferry_index k = begin + 2 * pair;
                    scalar left = product_at(a, k), right = product_at(a, k + (k + 1 < end));
                    sum = plus(sum, k + 1 < end ? plus(left, right) : left);
                }
                FERRY_GROUP_SINGLE update(y + row, factors, sum);
            }
        }
    }
}

DEFINE_SCRATCH_FOLD(fold_by_group, FERRY_GROUP_FOR)

FERRY_KERNEL(TYPED(ferry_spmv_scratch_fold), GROUP_ROWS(scalar))
{
    GATHER_CSR(a);
    const int waves = ferry_team_size() / width;
    FERRY_SCRATCH(scalar, sums, ferry_team_size());
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        EACH_TURN(first, team, teams, waves, 0, rows) {
            FERRY_GROUPS(wave, 0, lesser(waves, rows - first), width) {
                scalar sum =
                    fold_by_group(ferry_context, a, first + wave, width, sums + wave * width);
                FERRY_GROUP_SINGLE update(y + first + wave, factors, sum);
            }
        }
    }
}

/* At the level of a wavefront, of which each `width` lanes sum one of the rows from `first`. */
FERRY_FORCE_INLINE void fold_by_shuffles(FERRY_CONTEXT, csr a, ferry_index first, ferry_index rows,
                                         int width, spmv_factors factors, FERRY_GLOBAL scalar *y)
{
    FERRY_NO_BARRIERS;
    int width_bits = 0;
    while (1 << width_bits < width)
        width_bits++;
    FERRY_GROUP_PRIVATE(scalar, sum);
    FERRY_GROUP_PRIVATE(scalar, further);
    FERRY_GROUP_LANES(lane) {
        ferry_index row = first + (lane >> width_bits);
        FERRY_MINE(sum) = row < rows ? sum_entries(a, start_of(a, row) + (lane & (width - 1)),
                                                   start_of(a, row + 1), width)
                                     : zero();
    }
    for (int distance = width / 2; distance > 0; distance /= 2) {
        FERRY_GROUP_SHUFFLE(scalar, further, sum, lane, lane + distance);
        FERRY_GROUP_LANES(lane)
            FERRY_MINE(sum) = plus(FERRY_MINE(sum), FERRY_MINE(further));
    }
    FERRY_GROUP_LANES(lane) {
        ferry_index row = first + (lane >> width_bits);
        if ((lane & (width - 1)) == 0 && row < rows)
            update(y + row, factors, FERRY_MINE(sum));
    }
}

/* At the same level: the first of `count` rows that no other wavefront has. */
FERRY_FORCE_INLINE ferry_index claim_rows(FERRY_CONTEXT, FERRY_GLOBAL uint32_t *counter, int count)
{
    FERRY_NO_BARRIERS;
    uint32_t first = 0;
    FERRY_GROUP_BROADCAST(uint32_t, first)
        first = ferry_atomic_add(counter, (uint32_t)count);
    return first;
}

FERRY_FORCE_INLINE void run_waves(FERRY_CONTEXT, csr a, ferry_index rows, ferry_index team,
                                  int teams, int width, int wave_width,
                                  FERRY_GLOBAL uint32_t *counter, spmv_factors factors,
                                  FERRY_GLOBAL scalar *y)
{
    FERRY_NO_BARRIERS;
    const int waves = ferry_team_size() / wave_width, wave_rows = wave_width / width;
    EACH_TURN(turn, team, teams, waves, 0, counter ? (ferry_index)teams * waves : rows) {
        FERRY_GROUPS(wave, turn, turn + waves, wave_width) {
            ferry_index first;
            do {
                first = counter ? claim_rows(ferry_context, counter, wave_rows) : wave;
                fold_by_shuffles(ferry_context, a, first, rows, width, factors, y);
            } while (counter && first + wave_rows < rows);
        }
    }
}

/* Wavefronts claim their rows from `counter`. If that is NULL they stride, a row each at a time. */
FERRY_KERNEL(TYPED(ferry_spmv_shuffle_fold), WAVE_ROWS(scalar))
{
    GATHER_CSR(a);
    FERRY_TEAMS(team) {
        /* A constant width spares each shuffle a division. */
        if (wave_width == 32)
            run_waves(ferry_context, a, rows, team, teams, width, 32, counter, factors, y);
        else
            run_waves(ferry_context, a, rows, team, teams, width, wave_width, counter, factors, y);
    }
}
