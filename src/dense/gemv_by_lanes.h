/* The matrix-vector product for GPUs, for the type `real`. A team's lanes are rows of `p.width`,
 * and a lane loads 16 bytes from each of a few rows of the matrix at once. In an aligned matrix
 * those are neighbours. In any other they are `p.width` apart, so that a warp reads neighbours. */

FERRY_FORCE_INLINE int first_column(int across, bool is_aligned)
{
    return is_aligned ? across * RUN : across;
}

/* The first element stands in for those that are `count` or more columns on. */
FERRY_FORCE_INLINE run load_run(FERRY_GLOBAL const real *from, int width, int count,
                                bool is_aligned)
{
    if (is_aligned)
        return FERRY_LOAD_STREAMING(run, from);
    run some;
    FERRY_UNROLL
    for (int e = 0; e < RUN; e++)
        some[e] = FERRY_LOAD_STREAMING(real, from + (e * width < count ? e * width : 0));
    return some;
}

/* Beyond the matrix, its last row stands in. */
FERRY_FORCE_INLINE void dot_rows(FERRY_LOCAL real *dots, gemv_problem p, gemv_share share,
                                 FERRY_GLOBAL const real *a, FERRY_GLOBAL const real *x, int down,
                                 int across, bool is_aligned)
{
    int length = (int)(share.right - share.left);
    ferry_index top = share.top + down * LANE_DOT_ROWS, x_stride = is_aligned ? 1 : p.x_stride;
    FERRY_GLOBAL const real *row[LANE_DOT_ROWS];
    real sums[LANE_DOT_ROWS] = {0};
    FERRY_UNROLL
    for (int r = 0; r < LANE_DOT_ROWS; r++)
        row[r] = a + lesser(top + r, p.rows - 1) * p.stride + share.left;
    x += share.left * x_stride;
    for (int j = first_column(across, is_aligned); j < length; j += p.width * RUN) {
        run of_a[LANE_DOT_ROWS], of_x = FERRY_SPLAT(run, 0);
        FERRY_UNROLL
        for (int r = 0; r < LANE_DOT_ROWS; r++)
            of_a[r] = load_run(row[r] + j, p.width, length - j, is_aligned);
        if (is_aligned)
            of_x = FERRY_LOAD(run, x + j);
        FERRY_UNROLL
        for (int e = 0; e < RUN; e++) {
            bool exists = is_aligned || e * p.width < length - j;
            if (!is_aligned)
                of_x[e] = x[(exists ? j + e * p.width : j) * x_stride];
            FERRY_UNROLL
            for (int r = 0; r < LANE_DOT_ROWS; r++)
                sums[r] = exists ? sums[r] + of_a[r][e] * of_x[e] : sums[r];
        }
    }
    FERRY_UNROLL
    for (int r = 0; r < LANE_DOT_ROWS; r++)
        dots[(down * LANE_DOT_ROWS + r) * (p.width + 1) + across] = sums[r];
}

/* Scratch has a row of `terms` for each of `count` elements of y. A spare term spreads the banks.
 */
FERRY_FORCE_INLINE void finish_sums(FERRY_CONTEXT, FERRY_GLOBAL real *y, ferry_index y_stride,
                                    int count, FERRY_LOCAL const real *scratch, int terms,
                                    real alpha, real beta)
{
    FERRY_NO_BARRIERS;
    FERRY_BARRIER();
    if (terms <= 32) {
        FERRY_TEAM_FOR(i, 0, count) {
            real sum = 0;
            for (int term = 0; term < terms; term++)
                sum += scratch[(int)i * (terms + 1) + term];
            update(y + i * y_stride, alpha, sum, beta);
        }
    } else {
        FERRY_GROUPS(i, 0, count, 16) {
            real sum = 0;
            FERRY_GROUP_REDUCE(term, 0, terms, FERRY_SUM(real, sum))
                sum += scratch[(int)i * (terms + 1) + (int)term];
            FERRY_GROUP_SINGLE update(y + i * y_stride, alpha, sum, beta);
        }
    }
}

FERRY_FOR_GPUS
FERRY_KERNEL(TYPED(ferry_dot_rows_by_lanes), (FERRY_CONSTANT_ARG(int), is_aligned),
             GEMV_PARAMETERS(real))
{
    FERRY_SCRATCH(real, dots, LANE_DOT_ROWS * ferry_team_size() + p.band_rows);
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        gemv_share share = gemv_share_of(p, (uint32_t)team);
        FERRY_LANES_2D(down, across, p.width)
            dot_rows(dots, p, share, a, x, (int)down, (int)across, is_aligned);
        finish_sums(ferry_context, y + share.strip * p.part_stride + share.top * p.y_stride,
                    p.y_stride, (int)(share.bottom - share.top), dots, p.width, alpha, beta);
    }
}

/* A lane's way down some columns. */
typedef struct {
    FERRY_GLOBAL const real *a, *x;
    ferry_index a_stride, x_stride;
    int width, columns_left;
} descent;

FERRY_FORCE_INLINE run add_rows(run sums, descent at, int rows, bool is_aligned)
{
    run of_a[LANE_SUM_ROWS];
    real weights[LANE_SUM_ROWS];
    FERRY_UNROLL
    for (int r = 0; r < LANE_SUM_ROWS; r++) {
        of_a[r] = FERRY_SPLAT(run, 0);
        if (r < rows)
            of_a[r] = load_run(at.a + r * at.a_stride, at.width, at.columns_left, is_aligned);
        weights[r] = at.x && r < rows ? at.x[r * at.x_stride] : 1;
    }
    FERRY_UNROLL
    for (int r = 0; r < LANE_SUM_ROWS; r++)
        sums += of_a[r] * weights[r];
    return sums;
}

FERRY_FORCE_INLINE run sum_columns(descent at, int rows, bool is_aligned, bool is_frugal)
{
    run sums = FERRY_SPLAT(run, 0);
    const int batch = is_frugal ? LANE_SUM_ROWS / 2 : LANE_SUM_ROWS;
    for (; rows >= batch; rows -= batch) {
        sums = add_rows(sums, at, batch, is_aligned);
        at.a += batch * at.a_stride;
        at.x = at.x ? at.x + batch * at.x_stride : at.x;
    }
    return rows > 0 ? add_rows(sums, at, rows, is_aligned) : sums;
}

FERRY_FOR_GPUS
FERRY_KERNEL(TYPED(ferry_sum_columns_by_lanes), (FERRY_CONSTANT_ARG(int), is_aligned),
             (FERRY_CONSTANT_ARG(int), is_frugal), GEMV_PARAMETERS(real))
{
    FERRY_SCRATCH(real, sums, RUN * (ferry_team_size() + p.width));
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        gemv_share share = gemv_share_of(p, (uint32_t)team);
        int length = (int)(share.right - share.left), rows = (int)(share.bottom - share.top);
        int height = (int)((unsigned)ferry_team_size() / (unsigned)p.width);
        FERRY_LANES_2D(down, across, p.width) {
            int j = first_column((int)across, is_aligned), apart = is_aligned ? 1 : p.width;
            if (j >= length)
                continue;
            ferry_index top = share.top + down;
            descent at = {a + top * p.stride + share.sheet * p.columns + share.left + j,
                          x ? x + top * p.x_stride : x,
                          height * p.stride,
                          height * p.x_stride,
                          p.width,
                          length - j};
            unsigned mine = (unsigned)(rows - (int)down + height - 1) / (unsigned)height;
            run some = sum_columns(at, (int)mine, is_aligned, is_frugal);
            FERRY_UNROLL
            for (int e = 0; e < RUN; e++)
                sums[(j + e * apart) * (height + 1) + (int)down] = some[e];
        }
        FERRY_GLOBAL real *of_y = y + share.sheet * p.sheet_stride + share.band * p.part_stride;
        finish_sums(ferry_context, of_y + share.left * p.y_stride, p.y_stride, length, sums, height,
                    alpha, beta);
    }
}
