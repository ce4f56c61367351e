/* Included once for each T. */
FERRY_KERNEL(TYPED(scale), (T, factor), (FERRY_INOUT(T), x))
{
    FERRY_FOR(i)
        x[i] = (T)(x[i] * factor);
}

#undef T
#undef TYPED
