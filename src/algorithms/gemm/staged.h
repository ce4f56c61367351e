/* The product for GPUs, for the type `real`. */

enum { RUN = 16 / sizeof(real) };
typedef FERRY_VECTOR(real, RUN) run;

/* Starts copying `rows` by `columns` of a matrix to scratch, with zeros where the matrix ends. */
FERRY_FORCE_INLINE void stage(FERRY_CONTEXT, FERRY_LOCAL real *to, int rows, int columns,
                              FERRY_GLOBAL const real *from, gemm_layout layout,
                              ferry_index rows_left, ferry_index columns_left)
{
    FERRY_NO_BARRIERS;
    const int stride = columns + STAGE_PADDING, lanes = ferry_team_size();
    if (layout.is_in_runs && rows_left >= rows && columns_left >= columns) {
        FERRY_LANES_2D(top, left, columns / RUN) {
            FERRY_GLOBAL const real *first = from + top * layout.down + left * RUN;
            FERRY_UNROLL
            for (int i = 0; i < rows; i += lanes / (columns / RUN))
                FERRY_COPY_ASYNC(run, to + ((int)top + i) * stride + (int)left * RUN,
                                 first + i * layout.down);
        }
        return;
    }
    /* Each warp takes 8 by 4 elements at a time, with its 8 along the axis that is contiguous. */
    const int height = layout.across == 1 ? 4 : 8, width = 32 / height;
    const int live_rows = (int)lesser(rows_left, rows),
              live_columns = (int)lesser(columns_left, columns);
    FERRY_LANES(lane) {
        int in_warp = (int)lane & 31, warp = (int)lane / 32;
        int top = layout.across == 1 ? in_warp / 8 : in_warp % 8;
        int left = layout.across == 1 ? in_warp % 8 : in_warp / 8;
        bool warps_go_down = rows > columns;
        top += warps_go_down ? warp * height : 0;
        left += warps_go_down ? 0 : warp * width;
        for (int i = top; i < rows; i += warps_go_down ? lanes / 32 * height : height) {
            for (int j = left; j < columns; j += warps_go_down ? width : lanes / 32 * width) {
                if (i < live_rows && j < live_columns)
                    FERRY_COPY_ASYNC(real, to + i * stride + j,
                                     from + i * layout.down + j * layout.across);
                else
                    to[i * stride + j] = 0;
            }
        }
    }
}

/* Teams that run at the same time cover a band of a few rows of tiles, and so share A and B. */
FERRY_FORCE_INLINE void place_team(gemm_problem p, ferry_index team, ferry_index *top,
                                   ferry_index *left)
{
    enum { BAND = 8 };
    ferry_index band = team / (BAND * p.teams_across), in_band = team % (BAND * p.teams_across);
    ferry_index height = lesser(BAND, p.teams_down - band * BAND);
    *top = (band * BAND + in_band % height) * p.team_rows;
    *left = in_band / height * p.team_columns;
}

#define DEFINE_STAGED_PRODUCT(name, shape) DEFINE_STAGED_PRODUCT_OF(name, shape)
#define DEFINE_STAGED_PRODUCT_OF(name, ROWS, COLUMNS, DEPTH, LANES)                              \
    FERRY_SIZED_KERNEL(name, LANES, GEMM_PARAMETERS(real))                                       \
    {                                                                                            \
        enum {                                                                                   \
            STAGE = STAGE_ELEMENTS(ROWS, COLUMNS, DEPTH),                                        \
            OF_A = ROWS * (DEPTH + STAGE_PADDING)                                                \
        };                                                                                       \
        FERRY_SCRATCH(real, stages, 2 * STAGE);                                                  \
        FERRY_TEAMS(team) {                                                                      \
            FERRY_NO_BARRIERS;                                                                   \
            ferry_index top, left;                                                               \
            place_team(p, team, &top, &left);                                                    \
            FERRY_TILE(real, sums, ROWS, COLUMNS, LANES);                                        \
            int filling = 0;                                                                     \
            for (ferry_index next = 0; next < p.k + DEPTH;                                       \
                 next += DEPTH, filling = STAGE - filling) {                                     \
                FERRY_LOCAL real *full = stages + STAGE - filling;                               \
                FERRY_AWAIT_COPIES();                                                            \
                if (next < p.k) {                                                                \
                    stage(ferry_context, stages + filling, ROWS, DEPTH,                          \
                          a + top * p.a.down + next * p.a.across, p.a, p.m - top, p.k - next);   \
                    stage(ferry_context, stages + filling + OF_A, DEPTH, COLUMNS,                \
                          b + next * p.b.down + left * p.b.across, p.b, p.k - next, p.n - left); \
                }                                                                                \
                if (next > 0)                                                                    \
                    FERRY_TILE_MULTIPLY(sums, DEPTH, full, DEPTH + STAGE_PADDING, full + OF_A,   \
                                        COLUMNS + STAGE_PADDING);                                \
            }                                                                                    \
            FERRY_TILE_FOR(sums, i, j, sum) {                                                    \
                if (top + i < p.m && left + j < p.n)                                             \
                    update(c + (top + i) * p.c_stride + left + j, alpha, sum, beta);             \
            }                                                                                    \
        }                                                                                        \
    }

DEFINE_STAGED_PRODUCT(TYPED(ferry_gemm_large_tiles), TYPED(LARGE_TILES))
DEFINE_STAGED_PRODUCT(TYPED(ferry_gemm_small_tiles), TYPED(SMALL_TILES))
