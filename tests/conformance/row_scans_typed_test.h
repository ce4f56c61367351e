/* Included once for each T. */
static void TYPED(assert_near)(T got, T expected, ferry_index column)
{
    double epsilon = T_IS_INTEGER ? 0 : sizeof(T) == 4 ? FLT_EPSILON : DBL_EPSILON;
    if (got != expected)
        assert_true(fabs((double)got - (double)expected) <
                    (double)(column + 1) * epsilon * (double)expected);
}

static void TYPED(check_rows)(ferry_index m, ferry_index n, int team_size, bool with_totals)
{
    describe_case("%ld rows of %ld, team size %d, totals %d", (long)m, (long)n, team_size,
                  with_totals);
    T *sums = new_output(T, m * n), *totals = new_output(T, m);
    assert_ok(TYPED(fill_and_scan)(queue, ferry_teams(m, team_size), n, new_bare(T, m * n),
                                   twin(sums), with_totals ? twin(totals) : NULL));
    fetch(sums);
    fetch(totals);
    for (ferry_index r = 0; r < m; r++) {
        T sum = 0;
        for (ferry_index i = 0; i < n; i++) {
            sum += (T)(r * n + i);
            TYPED(assert_near)(sums[r * n + i], sum, i);
        }
        if (with_totals)
            TYPED(assert_near)(totals[r], sum, n - 1);
    }
    release_arrays();
}
