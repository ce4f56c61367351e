/* A team has one of `ranges`, or `team_rows` rows if that is NULL, and `width` lanes for each row.
 */
FERRY_KERNEL(TYPED(ferry_spmv_rounds), ROUND_ROWS(scalar))
{
    GATHER_CSR(a);
    FERRY_SCRATCH(scalar, terms, round_entries);
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        ferry_index first = ranges ? ranges[team].first : team * team_rows;
        int count = clamped(ranges ? ranges[team].end : rows, first, team_rows);
        FERRY_PRIVATE(scalar, sum);
        FERRY_PRIVATE(entry_range, row);
        FERRY_LANES(lane) {
            FERRY_MINE(sum) = zero();
            FERRY_MINE(row).begin = FERRY_MINE(row).end = 0;
            if (lane < (ferry_index)count * width) {
                ferry_index mine = first + (uint32_t)lane / (uint32_t)width;
                FERRY_MINE(row).begin = start_of(a, mine);
                FERRY_MINE(row).end = start_of(a, mine + 1);
            }
        }
        ferry_index end = start_of(a, first + count);
        for (ferry_index begin = start_of(a, first); begin < end; begin += round_entries) {
            int staged = clamped(end, begin, round_entries);
            stage_products(ferry_context, a, begin, staged, LANE_PRODUCTS, terms);
            FERRY_BARRIER();
            FERRY_LANES(lane) {
                int from =
                    clamped(FERRY_MINE(row).begin, begin, staged) + ((int)lane & (width - 1));
                int to = clamped(FERRY_MINE(row).end, begin, staged);
                FERRY_MINE(sum) = plus(FERRY_MINE(sum), sum_scratch(terms, from, to, width));
            }
            FERRY_BARRIER();
        }
        FERRY_LANES(lane)
            terms[lane] = FERRY_MINE(sum);
        FERRY_BARRIER();
        FERRY_GROUPS(i, 0, count, width) {
            scalar total =
                group_sum_scratch(ferry_context, terms, (int)i * width, (int)(i + 1) * width);
            FERRY_GROUP_SINGLE update(y + first + i, factors, total);
        }
    }
}
