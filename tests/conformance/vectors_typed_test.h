/* Vectors of one type T, at every width. */

static void TYPED(fill_column)(T *column, T s, const T *a, T y, int k)
{
    T x = a[0];
    column[ROW_SUM * STRIP] = x + y;
    column[ROW_DIFFERENCE * STRIP] = x - y;
    column[ROW_PRODUCT * STRIP] = x * y;
    column[ROW_QUOTIENT * STRIP] = x / y;
    column[ROW_NEGATED * STRIP] = -x;
    column[ROW_SCALAR_RIGHT * STRIP] = (x + s) * s + (y - s) / s;
    column[ROW_SCALAR_LEFT * STRIP] = s * (s - x) + (s + s / y);
    column[ROW_ASSIGNED * STRIP] = ((((x + y) * x - y) / y + s) / s - s) * s;
    column[ROW_SPLAT * STRIP] = s + 1;
    column[ROW_ELEMENTS * STRIP] = x + (T)k;
    column[ROW_STREAMED * STRIP] = x + s;
    column[ROW_STREAMED_NUMBERS * STRIP] = y;
    column[ROW_FROM_SCRATCH * STRIP] = 2 * y;
    column[ROW_FROM_SCRATCH_UNALIGNED * STRIP] = 3 * x;
    column[ROW_UNALIGNED * STRIP + 1] = a[3];
}

TEST(TYPED(arithmetic_loads_and_stores_at_every_width))
{
    ferry_index teams = tiny_run ? 1 : team_count(), strips_per_team = 5;
    ferry_index n = teams * strips_per_team * STRIP;
    T s = 4, *a = new_input(T, n + 3), *b = new_input(T, n),
      *out = new_output(T, n * WIDTHS * ROWS);
    /* Dividing by powers of two keeps the floating types exact. */
    for (ferry_index i = 0; i < n + 3; i++)
        a[i] = (T)((2 * random_between(-200, 200) + 1) * (sizeof(T) == 8 ? 4001 : 1));
    for (ferry_index i = 0; i < n; i++)
        b[i] = (T)(INT64_C(1) << random_between(0, 3));

    size_t scratch_bytes = (size_t)strips_per_team * STRIP_SCRATCH * sizeof(T);
    assert_ok(TYPED(use_vectors)(queue, ferry_with_scratch(ferry_teams(teams, 3), scratch_bytes),
                                 strips_per_team, STRIP, s, twin(a), twin(b), twin(out)));

    for (ferry_index at = 0; at < n; at += STRIP)
        for (int width = 0; width < WIDTHS; width++, out += ROWS * STRIP)
            for (int k = 0; k < STRIP; k++)
                TYPED(fill_column)(out + k, s, a + at + k, b[at + k], k);
    assert_twins_agree();
}
