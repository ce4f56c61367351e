/* A group looks at each mark, and adds up the carries of a row that it marks. */
FERRY_KERNEL(TYPED(ferry_spmv_add_carries), CARRIES(scalar))
{
    const int groups = ferry_team_size() / width;
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        FERRY_GROUPS(first, team * groups, lesser((team + 1) * groups, count), width) {
            const carry_mark mark = marks[first];
            scalar sum = zero();
            FERRY_GROUP_REDUCE(k, first, first + mark.carries, SCALAR_SUM(sum))
                sum = plus(sum, carries[k]);
            FERRY_GROUP_SINGLE
            {
                if (mark.carries > 0)
                    update(y + mark.row, factors, sum);
            }
        }
    }
}
