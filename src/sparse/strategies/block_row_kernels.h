DEFINE_SCRATCH_FOLD(fold_by_team, FERRY_TEAM_FOR)

FERRY_KERNEL(TYPED(ferry_spmv_team_rows), LANE_ROWS(scalar))
{
    GATHER_CSR(a);
    FERRY_SCRATCH(scalar, sums, ferry_team_size());
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        EACH_TURN(row, team, teams, 1, 0, rows) {
            scalar sum = fold_by_team(ferry_context, a, row, ferry_team_size(), sums);
            FERRY_SINGLE update(y + row, factors, sum);
        }
    }
}
