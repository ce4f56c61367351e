/* Included once for each T and each WIDTH. */
FERRY_FUNCTION void OF_WIDTH(fill_rows)(int strip, T s, FERRY_GLOBAL const T *a,
                                        FERRY_GLOBAL const T *b, FERRY_GLOBAL T *rows,
                                        FERRY_LOCAL T *scratch)
{
    typedef FERRY_VECTOR(T, WIDTH) V;
    /* No more alignment than scratch vectors are promised to need. */
    FERRY_LOCAL T *aligned = scratch + (sizeof(V) < 16 ? sizeof(V) : 16) / sizeof(T);
    FERRY_LOCAL T *unaligned = scratch + STRIP + 5;

    for (int at = 0; at < strip; at += WIDTH) {
        FERRY_GLOBAL T *out = rows + at;
        FERRY_PREFETCH(b + at);
        V x = FERRY_LOAD(V, a + at), y = FERRY_LOAD(V, b + at);
        FERRY_STORE(V, out + ROW_SUM * STRIP, x + y);
        FERRY_STORE(V, out + ROW_DIFFERENCE * STRIP, x - y);
        FERRY_STORE(V, out + ROW_PRODUCT * STRIP, x * y);
        FERRY_STORE(V, out + ROW_QUOTIENT * STRIP, x / y);
        FERRY_STORE(V, out + ROW_NEGATED * STRIP, -x);
        FERRY_STORE(V, out + ROW_SCALAR_RIGHT * STRIP, (x + s) * s + (y - s) / s);
        FERRY_STORE(V, out + ROW_SCALAR_LEFT * STRIP, s * (s - x) + (s + s / y));
        FERRY_STORE(V, out + ROW_SPLAT * STRIP, FERRY_SPLAT(V, s + 1));

        V z = x;
        z += y, z *= x, z -= y, z /= y;
        z += s, z /= s, z -= s, z *= s;
        FERRY_STORE(V, out + ROW_ASSIGNED * STRIP, z);
        FERRY_UNROLL
        for (int k = 0; k < WIDTH; k++)
            z[k] = x[k] + (T)(at + k);
        FERRY_STORE(V, out + ROW_ELEMENTS * STRIP, z);

        FERRY_STORE_STREAMING(V, out + ROW_STREAMED * STRIP, FERRY_LOAD_STREAMING(V, a + at) + s);
        FERRY_STORE_UNALIGNED(V, out + ROW_UNALIGNED * STRIP + 1,
                              FERRY_LOAD_UNALIGNED(V, a + at + 3));

        FERRY_STORE_SCRATCH(V, aligned + at, x);
        FERRY_STORE_UNALIGNED(V, unaligned + at, y);
    }
    for (int k = 0; k < strip; k++)
        FERRY_STORE_STREAMING(T, rows + ROW_STREAMED_NUMBERS * STRIP + k,
                              FERRY_LOAD_STREAMING(T, b + k));
    /* Scratch is read and written as numbers too, which must alias the vectors. */
    for (int k = 0; k < strip; k++) {
        T was = aligned[k];
        aligned[k] = 2 * unaligned[k];
        unaligned[k] = 3 * was;
    }
    for (int at = 0; at < strip; at += WIDTH) {
        FERRY_STORE(V, rows + ROW_FROM_SCRATCH * STRIP + at, FERRY_LOAD_SCRATCH(V, aligned + at));
        FERRY_STORE(V, rows + ROW_FROM_SCRATCH_UNALIGNED * STRIP + at,
                    FERRY_LOAD_UNALIGNED(V, unaligned + at));
    }
}

#undef WIDTH
#undef OF_WIDTH
