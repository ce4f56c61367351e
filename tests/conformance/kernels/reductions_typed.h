/* Included once for each T. */
FERRY_KERNEL(TYPED(reduce_arithmetic), (FERRY_IN(T), x), (FERRY_IN(T), factors),
             (FERRY_RESULT(T), sum), (FERRY_RESULT(T), product), (FERRY_RESULT(T), lowest),
             (FERRY_RESULT(T), highest))
{
    FERRY_REDUCE(i, FERRY_SUM(T, sum), FERRY_PRODUCT(T, product), FERRY_MIN(T, lowest),
                 FERRY_MAX(T, highest)) {
        sum += x[i];
        product *= factors[i];
        lowest = x[i] < lowest ? x[i] : lowest;
        highest = x[i] > highest ? x[i] : highest;
    }
}

#if T_IS_INTEGER
FERRY_KERNEL(TYPED(reduce_logic), (FERRY_IN(T), x), (FERRY_RESULT(T), all_zero),
             (FERRY_RESULT(T), any_set), (FERRY_RESULT(T), never_set), (FERRY_RESULT(T), ever_set),
             (FERRY_RESULT(T), parity))
{
    FERRY_REDUCE(i, FERRY_ALL(T, all_zero), FERRY_ANY(T, any_set), FERRY_BIT_AND(T, never_set),
                 FERRY_BIT_OR(T, ever_set), FERRY_BIT_XOR(T, parity)) {
        all_zero = all_zero && x[i] == 0;
        any_set = any_set || x[i] != 0;
        never_set &= ~x[i];
        ever_set |= x[i];
        parity ^= x[i];
    }
}
#endif

#undef T
#undef TYPED
