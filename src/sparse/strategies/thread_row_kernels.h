FERRY_KERNEL(TYPED(ferry_spmv_lane_rows), LANE_ROWS(scalar))
{
    GATHER_CSR(a);
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        EACH_TURN(first, team, teams, ferry_team_size(), 0, rows) {
            FERRY_TEAM_FOR(row, first, lesser(first + ferry_team_size(), rows))
                update(y + row, factors, sum_entries(a, start_of(a, row), start_of(a, row + 1), 1));
        }
    }
}

/* Where y is also read, a streaming store would make a CPU fetch its line again for each row. */
FERRY_FORCE_INLINE void update_streaming(FERRY_GLOBAL scalar *y, spmv_factors factors, scalar sum)
{
    if (!is_zero(narrowed(factors.beta))) {
        update(y, factors, sum);
        return;
    }
    scalar scaled = times(narrowed(factors.alpha), sum);
#ifdef COMPLEX
    FERRY_STORE_STREAMING(real, &y->re, scaled.re);
    FERRY_STORE_STREAMING(real, &y->im, scaled.im);
#else
    FERRY_STORE_STREAMING(scalar, y, scaled);
#endif
}

/* A lane for each row. The team's entries pass through scratch, X_SLOTS a lane at a time, so that
 * neighbouring lanes can fetch x for the k-th entries of neighbouring rows. */
FERRY_KERNEL(TYPED(ferry_spmv_staged_rows), CSR_PRODUCT(scalar))
{
    GATHER_CSR(a);
    const int lanes = ferry_team_size(), room = X_SLOTS * lanes;
    FERRY_SCRATCH(scalar, staged_values, room);
    FERRY_SCRATCH(int32_t, staged_columns, room);
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        ferry_index first = team * lanes, end = start_of(a, lesser(first + lanes, rows));
        FERRY_PRIVATE(scalar, sum);
        FERRY_PRIVATE(scalar, slots[X_SLOTS]);
        FERRY_PRIVATE(int, from);
        FERRY_PRIVATE(int, to);
        FERRY_LANES(lane)
            FERRY_MINE(sum) = zero();
        for (ferry_index begin = start_of(a, first); begin < end; begin += room) {
            int count = clamped(end, begin, room);
            FERRY_LANES(lane) {
                FERRY_MINE(from) = clamped(start_of(a, lesser(first + lane, rows)), begin, count);
                FERRY_MINE(to) = clamped(start_of(a, lesser(first + lane + 1, rows)), begin, count);
                FERRY_UNROLL
                for (int k = 0; k < X_SLOTS; k++) {
                    int j = (int)lane + k * lanes;
                    if (j < count)
                        staged_columns[j] = FERRY_LOAD_STREAMING(int32_t, columns + begin + j);
                }
            }
            FERRY_BARRIER();
            FERRY_LANES(lane) {
                FERRY_UNROLL
                for (int k = 0; k < X_SLOTS; k++) {
                    int j = FERRY_MINE(from) + k;
                    FERRY_MINE(slots[k]) = j < FERRY_MINE(to) ? x[staged_columns[j]] : zero();
                }
                FERRY_UNROLL
                for (int k = 0; k < X_SLOTS; k++) {
                    int j = (int)lane + k * lanes;
                    if (j < count)
                        staged_values[j] = load_once(values + begin + j);
                }
            }
            FERRY_BARRIER();
            FERRY_LANES(lane) {
                scalar total = FERRY_MINE(sum);
                FERRY_UNROLL
                for (int k = 0; k < X_SLOTS; k++) {
                    int j = FERRY_MINE(from) + k;
                    if (j < FERRY_MINE(to))
                        total = plus(total, times(staged_values[j], FERRY_MINE(slots[k])));
                }
                for (int j = FERRY_MINE(from) + X_SLOTS; j < FERRY_MINE(to); j++)
                    total = plus(total, times(staged_values[j], x[staged_columns[j]]));
                FERRY_MINE(sum) = total;
            }
            FERRY_BARRIER();
        }
        FERRY_LANES(lane) {
            if (first + lane < rows)
                update_streaming(y + first + lane, factors, FERRY_MINE(sum));
        }
    }
}
