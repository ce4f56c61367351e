/* Included once for each type T. */
FERRY_KERNEL(CHAINS_KERNEL, (int, count), (int, one), (FERRY_OUT(int32_t), counted))
{
    enum { WIDTH = FERRY_VECTOR_BYTES / sizeof(T), ELEMENTS = PEAK_CHAINS * WIDTH };
    typedef FERRY_VECTOR(T, WIDTH) vector;
    FERRY_FOR(i) {
        /* All elements start differently, or a compiler would compute only one. */
        vector chain[PEAK_CHAINS], ones = FERRY_SPLAT(vector, (T)one), ramp = ones;
        FERRY_UNROLL
        for (int e = 0; e < WIDTH; e++)
            ramp[e] = (T)((i & 1) + e);
        FERRY_UNROLL
        for (int c = 0; c < PEAK_CHAINS; c++)
            chain[c] = ramp + (T)(c * WIDTH);
        for (int done = 0; done < count; done += PEAK_UNROLLING * ELEMENTS) {
            FERRY_UNROLL
            for (int step = 0; step < PEAK_UNROLLING * PEAK_CHAINS; step++)
                chain[step % PEAK_CHAINS] = chain[step % PEAK_CHAINS] * ones + ones;
        }
        vector gained = FERRY_SPLAT(vector, 0);
        FERRY_UNROLL
        for (int c = 0; c < PEAK_CHAINS; c++)
            gained += chain[c] - ramp - (T)(c * WIDTH);
        T total = 0;
        FERRY_UNROLL
        for (int e = 0; e < WIDTH; e++)
            total += gained[e];
        counted[i] = (int32_t)total;
    }
}

/* A GPU gains nothing from vectors, and gcc's offloading keeps those of a loop in memory. */
FERRY_FOR_GPUS
FERRY_KERNEL(LANE_CHAINS_KERNEL, (int, count), (int, one), (FERRY_OUT(int32_t), counted))
{
    FERRY_FOR(i) {
        T chain[PEAK_CHAINS], unit = (T)one, total = 0;
        FERRY_UNROLL
        for (int c = 0; c < PEAK_CHAINS; c++)
            chain[c] = (T)((i & 1) + c);
        for (int done = 0; done < count; done += PEAK_LANE_UNROLLING * PEAK_CHAINS) {
            FERRY_UNROLL
            for (int step = 0; step < PEAK_LANE_UNROLLING; step++) {
                FERRY_UNROLL
                for (int c = 0; c < PEAK_CHAINS; c++)
                    chain[c] = chain[c] * unit + unit;
            }
        }
        FERRY_UNROLL
        for (int c = 0; c < PEAK_CHAINS; c++)
            total += chain[c] - (T)((i & 1) + c);
        counted[i] = (int32_t)total;
    }
}
#undef T
#undef CHAINS_KERNEL
#undef LANE_CHAINS_KERNEL
