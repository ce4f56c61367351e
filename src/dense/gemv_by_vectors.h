/* The matrix-vector product for CPUs, for the type `real`. A team has one lane. */

enum { WIDTH = FERRY_VECTOR_BYTES / sizeof(real) };
typedef FERRY_VECTOR(real, WIDTH) reals;

FERRY_FORCE_INLINE real total(const reals *terms)
{
    run sums = FERRY_SPLAT(run, 0);
    FERRY_UNROLL
    for (int first = 0; first < WIDTH; first += RUN) {
        run some;
        FERRY_UNROLL
        for (int e = 0; e < RUN; e++)
            some[e] = (*terms)[first + e];
        sums += some;
    }
    real sum = 0;
    FERRY_UNROLL
    for (int e = 0; e < RUN; e++)
        sum += sums[e];
    return sum;
}

/* Adds to the dot products of up to THREAD_ROWS rows. The last stands in for any others. */
FERRY_FORCE_INLINE void dot_some_rows(real *dots, FERRY_GLOBAL const real *a, ferry_index stride,
                                      ferry_index rows, FERRY_GLOBAL const real *x,
                                      ferry_index x_stride, ferry_index length)
{
    FERRY_GLOBAL const real *row[THREAD_ROWS];
    reals sums[THREAD_ROWS];
    FERRY_UNROLL
    for (int r = 0; r < THREAD_ROWS; r++) {
        row[r] = a + lesser(r, rows - 1) * stride;
        sums[r] = FERRY_SPLAT(reals, 0);
    }
    ferry_index j = 0;
    for (; x_stride == 1 && j + WIDTH <= length; j += WIDTH) {
        reals of_x = FERRY_LOAD_UNALIGNED(reals, x + j);
        FERRY_UNROLL
        for (int r = 0; r < THREAD_ROWS; r++)
            sums[r] += FERRY_LOAD_UNALIGNED(reals, row[r] + j) * of_x;
    }
    FERRY_UNROLL
    for (int r = 0; r < THREAD_ROWS; r++)
        dots[r] = total(&sums[r]);
    for (; j < length; j++) {
        FERRY_UNROLL
        for (int r = 0; r < THREAD_ROWS; r++)
            dots[r] += row[r][j] * x[j * x_stride];
    }
}

/* A core does not guess the way through several short rows at once. */
FERRY_FORCE_INLINE void prefetch_short_rows(FERRY_GLOBAL const real *a, ferry_index stride,
                                            ferry_index length)
{
    enum {
        SHORT_ROW = 1024 / sizeof(real),
        ROWS_AHEAD = 2 * THREAD_ROWS,
        STEP = 64 / sizeof(real)
    };
    for (int r = ROWS_AHEAD; length <= SHORT_ROW && r < ROWS_AHEAD + THREAD_ROWS; r++) {
        for (ferry_index j = 0; j < length; j += STEP)
            FERRY_PREFETCH(a + r * stride + j);
    }
}

FERRY_SIZED_KERNEL(TYPED(ferry_dot_rows_by_vectors), 1, GEMV_PARAMETERS(real))
{
    FERRY_TEAMS(team) {
        gemv_share share = gemv_share_of(p, (uint32_t)team);
        FERRY_GLOBAL real *of_y = y + share.strip * p.part_stride;
        FERRY_SINGLE
        for (ferry_index i = share.top; i < share.bottom; i += THREAD_ROWS) {
            real dots[THREAD_ROWS];
            prefetch_short_rows(a + i * p.stride + share.left, p.stride, share.right - share.left);
            dot_some_rows(dots, a + i * p.stride + share.left, p.stride, share.bottom - i,
                          x + share.left * p.x_stride, p.x_stride, share.right - share.left);
            for (int r = 0; r < lesser(THREAD_ROWS, share.bottom - i); r++)
                update(of_y + (i + r) * p.y_stride, alpha, dots[r], beta);
        }
    }
}

FERRY_FORCE_INLINE void add_some_rows(FERRY_LOCAL real *sums, gemv_problem p,
                                      FERRY_GLOBAL const real *a, FERRY_GLOBAL const real *x,
                                      ferry_index top, int rows, ferry_index length)
{
    real weights[THREAD_ROWS];
    FERRY_UNROLL
    for (int r = 0; r < rows; r++)
        weights[r] = x ? x[(top + r) * p.x_stride] : 1;
    a += top * p.stride;
    ferry_index j = 0;
    for (; j + WIDTH <= length; j += WIDTH) {
        reals some = FERRY_LOAD_SCRATCH(reals, sums + j);
        FERRY_UNROLL
        for (int r = 0; r < rows; r++)
            some += FERRY_LOAD_UNALIGNED(reals, a + r * p.stride + j) * weights[r];
        FERRY_STORE_SCRATCH(reals, sums + j, some);
    }
    for (; j < length; j++) {
        real sum = sums[j];
        FERRY_UNROLL
        for (int r = 0; r < rows; r++)
            sum += a[r * p.stride + j] * weights[r];
        sums[j] = sum;
    }
}

FERRY_SIZED_KERNEL(TYPED(ferry_sum_columns_by_vectors), 1, GEMV_PARAMETERS(real))
{
    FERRY_SCRATCH(real, sums, p.strip_columns);
    FERRY_TEAMS(team) {
        gemv_share share = gemv_share_of(p, (uint32_t)team);
        ferry_index length = share.right - share.left;
        FERRY_GLOBAL const real *of_a = a + share.sheet * p.columns + share.left;
        FERRY_GLOBAL real *of_y = y + share.sheet * p.sheet_stride + share.band * p.part_stride;
        FERRY_TEAM_FOR(j, 0, length)
            sums[j] = 0;
        FERRY_SINGLE
        {
            ferry_index i = share.top;
            for (; i + THREAD_ROWS <= share.bottom; i += THREAD_ROWS)
                add_some_rows(sums, p, of_a, x, i, THREAD_ROWS, length);
            for (; i < share.bottom; i++)
                add_some_rows(sums, p, of_a, x, i, 1, length);
        }
        FERRY_TEAM_FOR(j, 0, length)
            update(of_y + (share.left + j) * p.y_stride, alpha, sums[j], beta);
    }
}
