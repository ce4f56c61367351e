/* Included once for each T. Small whole numbers add up exactly in every type. */
static void TYPED(check_sums)(ferry_index n, ferry_scan_kind kind, bool in_place)
{
    describe_case("%ld numbers, kind %d, in place %d", (long)n, kind, in_place);
    T *in = new_input(T, n + 2), *out = in_place ? in : new_output(T, n + 2), total, sum = 0;
    for (ferry_index i = 0; i < n + 2; i++)
        in[i] = (T)(random_between(-3, 3) * (T_IS_INTEGER ? T_SPREAD : 1));
    assert_ok(TYPED(ferry_scan)(queue, kind, n, twin(in) + 1, twin(out) + 1, &total));
    for (ferry_index i = 1; i <= n; i++) {
        T through = sum + in[i];
        out[i] = kind == FERRY_INCLUSIVE ? through : sum;
        sum = through;
    }
    assert_true(total == sum);
    assert_twins_agree();
    release_arrays();
}

TEST(TYPED(sums))
{
    TYPED(check_sums)(0, FERRY_INCLUSIVE, false);
    TYPED(check_sums)(1, FERRY_EXCLUSIVE, false);
    TYPED(check_sums)(random_between(2, range_length()), FERRY_EXCLUSIVE, true);
    TYPED(check_sums)(4 * range_length(), FERRY_INCLUSIVE, false);
}
