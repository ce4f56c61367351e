/* The first teams have the upper rows, and any others the lower. */
FERRY_KERNEL(TYPED(ferry_spmv_vector_rows), SHARED_ROWS(scalar))
{
    GATHER_CSR(a);
    FERRY_SCRATCH(scalar, sums, ferry_team_size());
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        const row_share share = team < upper.teams ? upper : lower;
        const ferry_index rank = team < upper.teams ? team : team - upper.teams;
        const int groups = ferry_team_size() / share.width;
        EACH_TURN(first, rank, share.teams, groups, share.rows.first, share.rows.end) {
            int count = clamped(share.rows.end, first, groups);
            sum_rows_by_groups(ferry_context, a, first, count, share.width, sums);
            FERRY_BARRIER();
            FERRY_TEAM_FOR(i, 0, count)
                update(y + first + i, factors, sums[i]);
            FERRY_BARRIER();
        }
    }
}
