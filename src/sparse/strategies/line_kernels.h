/* Scratch takes the products of a team's rows if they fit, and otherwise the rows' sums. */
FERRY_KERNEL(TYPED(ferry_spmv_line_rows), LINE_ROWS(scalar))
{
    GATHER_CSR(a);
    const int room = LINE_PRODUCTS * ferry_team_size();
    FERRY_SCRATCH(scalar, terms, room);
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        ferry_index first = team * team_rows;
        int count = clamped(rows, first, team_rows);
        ferry_index begin = start_of(a, first), entries = start_of(a, first + count) - begin;
        bool fits = entries <= room;
        if (fits)
            stage_products(ferry_context, a, begin, (int)entries, LINE_PRODUCTS, terms);
        else
            sum_rows_by_groups(ferry_context, a, first, count, width, terms);
        FERRY_BARRIER();
        FERRY_TEAM_FOR(i, 0, count) {
            ferry_index row = first + i;
            update(y + row, factors,
                   fits ? sum_scratch(terms, (int)(start_of(a, row) - begin),
                                      (int)(start_of(a, row + 1) - begin), 1)
                        : terms[i]);
        }
    }
}
