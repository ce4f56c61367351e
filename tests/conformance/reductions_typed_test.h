/* The built-in reducers on one type T. */

static void TYPED(check_arithmetic)(ferry_index n, int64_t sign)
{
    describe_case("%ld terms of sign %ld", n, sign);
    T *x = new_input(T, n), *factors = new_input(T, n);
    for (ferry_index i = 0; i < n; i++) {
        x[i] = (T)(sign * random_between(3, 12) * T_SPREAD);
        factors[i] = 1;
    }
    if (n > 0) {
        x[random_below(&seed, n)] = (T)(sign * 2 * T_SPREAD);
        x[random_below(&seed, n)] = (T)(sign * 99 * T_SPREAD);
        for (int k = 0; k < 12; k++)
            factors[random_below(&seed, n)] = (T)(sign * random_between(2, 3));
    }
    T *on_host = new_input(T, 4), *out = new_output(T, 4), *on_device = twin(out);

    assert_ok(TYPED(reduce_arithmetic)(queue, ferry_range(n), twin(x), twin(factors), on_device,
                                       on_device + 1, on_device + 2, on_device + 3));
    assert_ok(TYPED(reduce_arithmetic)(queue, ferry_range(n), twin(x), twin(factors), on_host,
                                       on_host + 1, on_host + 2, on_host + 3));

    out[0] = 0, out[1] = 1, out[2] = T_HIGHEST, out[3] = T_LOWEST;
    for (ferry_index i = 0; i < n; i++) {
        out[0] += x[i];
        out[1] *= factors[i];
        out[2] = x[i] < out[2] ? x[i] : out[2];
        out[3] = x[i] > out[3] ? x[i] : out[3];
    }
    assert_memory_equal(on_host, out, 5 * sizeof(T)); /* with the first guard element */
    assert_twins_agree();
    release_arrays();
}

TEST(TYPED(sum_product_min_and_max))
{
    TYPED(check_arithmetic)(0, 1);
    TYPED(check_arithmetic)(1, -1);
    TYPED(check_arithmetic)(range_length(), 1);
    TYPED(check_arithmetic)(range_length(), -1);
}

#if T_IS_INTEGER
static void TYPED(check_logic)(ferry_index n, int terms_set)
{
    describe_case("%d of %ld terms set", terms_set, n);
    T *x = new_input(T, n), *out = new_output(T, 5), *results = twin(out);
    for (ferry_index i = 0; i < n; i++)
        x[i] = 0;
    for (int k = 0; k < terms_set; k++)
        x[k == 0 ? n - 1 : random_below(&seed, n)] = (T)random_bits(&seed);

    assert_ok(TYPED(reduce_logic)(queue, ferry_range(n), twin(x), results, results + 1, results + 2,
                                  results + 3, results + 4));

    out[0] = terms_set == 0, out[1] = terms_set != 0, out[3] = out[4] = 0;
    for (ferry_index i = 0; i < n; i++) {
        out[3] |= x[i];
        out[4] ^= x[i];
    }
    out[2] = ~out[3];
    assert_twins_agree();
    release_arrays();
}

TEST(TYPED(logical_and_bitwise_reducers))
{
    TYPED(check_logic)(0, 0);
    TYPED(check_logic)(range_length(), 0);
    TYPED(check_logic)(range_length(), 1);
    TYPED(check_logic)(range_length(), 3);
}
#endif
