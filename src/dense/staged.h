/* The product for GPUs, for the type `real`. */
#include "dense/stages.h"

/* A team's tile of C, as far as it lies in the matrix, and its split of k. */
typedef struct {
    ferry_index top, left, split, first_step;
    int rows, columns, depth;
    int rows_above, columns_before; /* if the tile is moved back to lie in the matrix whole */
} team_share;

/* Teams that run at the same time cover a band of a few rows of tiles, and so share A and B. */
FERRY_FORCE_INLINE team_share share_of_team(gemm_problem p, uint32_t team, bool is_whole)
{
    const uint32_t band_height = 8, down = (uint32_t)p.teams_down,
                   across = (uint32_t)p.teams_across;
    uint32_t split = team / (down * across), tile = team % (down * across);
    uint32_t above = tile / across / band_height * band_height, in_band = tile - above * across;
    uint32_t height = down - above < band_height ? down - above : band_height;
    ferry_index top = (above + in_band % height) * p.team_rows;
    ferry_index left = in_band / height * p.team_columns, first_step = split * p.team_depth;
    team_share share = {top,
                        left,
                        split,
                        first_step,
                        (int)lesser(p.team_rows, p.m - top),
                        (int)lesser(p.team_columns, p.n - left),
                        (int)lesser(p.team_depth, p.k - first_step),
                        0,
                        0};
    if (is_whole) {
        share.rows_above = (int)p.team_rows - share.rows;
        share.columns_before = (int)p.team_columns - share.columns;
    }
    return share;
}

/* A lane's way through A and B. */
typedef struct {
    cursor a, b;
} cursors;

FERRY_FORCE_INLINE void copy_both(FERRY_LOCAL real *stages, stage_shape a, stage_shape b,
                                  cursors at, int part, int parts, int live_steps)
{
    copy_turn turn = {part, parts, live_steps};
    copy_stage(stages, a, at.a, turn);
    copy_stage(stages + start_after(a), b, at.b, turn);
}

FERRY_FORCE_INLINE cursors both_moved(stage_shape a, stage_shape b, cursors at, int steps,
                                      int in_scratch)
{
    cursors next = {moved(at.a, a, steps, in_scratch), moved(at.b, b, steps, in_scratch)};
    return next;
}

/* Updates `count` elements of a column of C. A load after a store would wait for it, so the loads
 * come in batches. */
FERRY_FORCE_INLINE void update_column(FERRY_GLOBAL real *c, ferry_index stride,
                                      FERRY_LOCAL const real *sums, int pitch, int count,
                                      real alpha, real beta)
{
    enum { BATCH = 16 };
    for (; count >= BATCH; count -= BATCH, c += BATCH * stride, sums += BATCH * pitch) {
        real values[BATCH];
        FERRY_UNROLL
        for (int n = 0; n < BATCH; n++)
            values[n] = alpha * sums[n * pitch];
        if (beta != 0) {
            FERRY_UNROLL
            for (int n = 0; n < BATCH; n++)
                values[n] += beta * c[n * stride];
        }
        FERRY_UNROLL
        for (int n = 0; n < BATCH; n++)
            c[n * stride] = values[n];
    }
    for (int n = 0; n < count; n++)
        update(c + n * stride, alpha, sums[n * pitch], beta);
}

FERRY_FORCE_INLINE void prefetch_tile(FERRY_GLOBAL const real *c, ferry_index stride, int rows,
                                      int columns, int lane, int lanes)
{
    enum { LINE_ELEMENTS = 128 / sizeof(real) };
    int across = columns / LINE_ELEMENTS;
    for (int i = lane / across; i < rows; i += lanes / across)
        FERRY_PREFETCH(c + i * stride + lane % across * LINE_ELEMENTS);
}

/* With the barrier inside the loop's body, a compiler can keep tensor cores busy across it. Floats
 * have no registers to spare for that. */
enum { IS_ROTATED = sizeof(real) == 8 };

/* Pieces of the kernel below. A tile cannot be handed to a function. */
#define MULTIPLY_STEPS(first, count)                                                              \
    FERRY_TILE_MULTIPLY(sums, count, stages + ready + (first)*step_pitch(of_a), line_pitch(of_a), \
                        step_pitch(of_a),                                                         \
                        stages + ready + start_after(of_a) + (first)*step_pitch(of_b),            \
                        step_pitch(of_b), line_pitch(of_b))

#define MULTIPLY_AND_COPY(part, DEPTH, PARTS)                                      \
    do {                                                                           \
        MULTIPLY_STEPS((part) * ((DEPTH) / (PARTS)), (DEPTH) / (PARTS));           \
        if (ahead > 1)                                                             \
            FERRY_LANES(lane)                                                      \
                copy_both(stages, of_a, of_b, FERRY_MINE(at), part, PARTS, DEPTH); \
    } while (0)

#define BEGIN_STAGE(stages_left, DEPTH, PARTS)                                 \
    do {                                                                       \
        FERRY_AWAIT_OLDER_COPIES(ahead - 1);                                   \
        FERRY_LANES(lane) {                                                    \
            if ((stages_left) < ahead)                                         \
                FERRY_MINE(at).a.lines_left = FERRY_MINE(at).b.lines_left = 0; \
            if (ahead == 1)                                                    \
                copy_both(stages, of_a, of_b, FERRY_MINE(at), 0, 1, DEPTH);    \
        }                                                                      \
        MULTIPLY_AND_COPY(0, DEPTH, PARTS);                                    \
    } while (0)

/* The last stage of k, which may be short, is taken first. So the main loop copies only whole ones,
 * a part after each part of the multiplication. The sums leave through scratch, since lanes that
 * store their own would write parts of cache lines. */
#define DEFINE_STAGED_PRODUCT(name, shape) DEFINE_STAGED_PRODUCT_OF(name, shape)
#define DEFINE_STAGED_PRODUCT_OF(name, ROWS, COLUMNS, DEPTH, LANES, PARTS, IS_WHOLE)              \
    FERRY_FOR_GPUS                                                                                \
    FERRY_SIZED_KERNEL(name, LANES, (FERRY_CONSTANT_ARG(gemm_form), form), GEMM_PARAMETERS(real)) \
    {                                                                                             \
        enum { STAGE = STAGE_ELEMENTS(sizeof(real), ROWS, COLUMNS, DEPTH) };                      \
        enum { PITCH = COLUMNS + STAGE_PADDING, DOWN = (LANES) / (COLUMNS) };                     \
        const stage_shape of_a =                                                                  \
            shape_of(form, ROWS, DEPTH, LANES, form.a_is_along_k, p.a_stride, IS_WHOLE);          \
        const stage_shape of_b =                                                                  \
            shape_of(form, COLUMNS, DEPTH, LANES, form.b_is_along_k, p.b_stride, IS_WHOLE);       \
        const int ahead = form.stages - 1, room = form.stages * STAGE / PITCH;                    \
        const int band = room >= (ROWS) ? (ROWS) : room >= (ROWS) / 2 ? (ROWS) / 2 : (ROWS) / 4;  \
        FERRY_SCRATCH(real, stages, form.stages *STAGE);                                          \
        FERRY_TEAMS(team) {                                                                       \
            FERRY_NO_BARRIERS;                                                                    \
            const team_share my = share_of_team(p, (uint32_t)team, IS_WHOLE);                     \
            const int whole = (my.depth - 1) / (DEPTH), last_step = whole * (DEPTH);              \
            FERRY_GLOBAL real *corner = c + (my.split * p.m + my.top) * p.c_stride + my.left;     \
            FERRY_PRIVATE(cursors, at);                                                           \
            FERRY_LANES(lane) {                                                                   \
                ferry_index step = my.first_step + last_step;                                     \
                cursors last = {                                                                  \
                    first_piece(of_a, a, my.top - my.rows_above, step, my.rows, (unsigned)lane),  \
                    first_piece(of_b, b, my.left - my.columns_before, step, my.columns,           \
                                (unsigned)lane)};                                                 \
                copy_both(stages, of_a, of_b, last, 0, 1, my.depth - last_step);                  \
                FERRY_MINE(at) = both_moved(of_a, of_b, last, -last_step, STAGE);                 \
            }                                                                                     \
            for (int stage = 1; stage < ahead; stage++) {                                         \
                FERRY_AWAIT_OLDER_COPIES(ahead - 1);                                              \
                FERRY_LANES(lane) {                                                               \
                    if (stage <= whole)                                                           \
                        copy_both(stages, of_a, of_b, FERRY_MINE(at), 0, 1, DEPTH);               \
                    FERRY_MINE(at) = both_moved(of_a, of_b, FERRY_MINE(at), DEPTH, STAGE);        \
                }                                                                                 \
            }                                                                                     \
            if (beta != 0)                                                                        \
                FERRY_LANES(lane)                                                                 \
                    prefetch_tile(corner, p.c_stride, my.rows, COLUMNS, (int)lane, LANES);        \
            FERRY_TILE(real, sums, ROWS, COLUMNS, LANES);                                         \
            int ready = 0;                                                                        \
            if (IS_ROTATED)                                                                       \
                BEGIN_STAGE(whole, DEPTH, PARTS);                                                 \
            for (int left = whole; left >= IS_ROTATED; left--) {                                  \
                if (!IS_ROTATED)                                                                  \
                    BEGIN_STAGE(left, DEPTH, PARTS);                                              \
                FERRY_UNROLL                                                                      \
                for (int part = 1; part < (PARTS); part++)                                        \
                    MULTIPLY_AND_COPY(part, DEPTH, PARTS);                                        \
                FERRY_LANES(lane)                                                                 \
                    FERRY_MINE(at) = both_moved(of_a, of_b, FERRY_MINE(at), DEPTH,                \
                                                ready == 0 ? -ahead * STAGE : STAGE);             \
                ready = ready == ahead * STAGE ? 0 : ready + STAGE;                               \
                if (IS_ROTATED)                                                                   \
                    BEGIN_STAGE(left - 1, DEPTH, PARTS);                                          \
            }                                                                                     \
            for (int k = (DEPTH) / (PARTS); IS_ROTATED && k < (DEPTH); k += (DEPTH) / (PARTS))    \
                MULTIPLY_STEPS(k, (DEPTH) / (PARTS));                                             \
            for (int top = 0; top < my.rows; top += band) {                                       \
                FERRY_BARRIER();                                                                  \
                FERRY_TILE_FOR(sums, i, j, sum) {                                                 \
                    int row = (int)i - my.rows_above - top;                                       \
                    if ((unsigned)row < (unsigned)band)                                           \
                        stages[row * PITCH + (int)j] = sum;                                       \
                }                                                                                 \
                FERRY_BARRIER();                                                                  \
                FERRY_LANES_2D(i, j, COLUMNS) {                                                   \
                    int rows = (int)lesser(band, my.rows - top) - (int)i;                         \
                    if (j < my.columns)                                                           \
                        update_column(corner + (top + i) * p.c_stride + j, DOWN * p.c_stride,     \
                                      stages + (int)i * PITCH + (int)j + my.columns_before,       \
                                      DOWN * PITCH, (rows + DOWN - 1) / DOWN, alpha, beta);       \
                }                                                                                 \
            }                                                                                     \
        }                                                                                         \
    }

DEFINE_STAGED_PRODUCT(TYPED(ferry_gemm_large_tiles), TYPED(LARGE_TILES))
DEFINE_STAGED_PRODUCT(TYPED(ferry_gemm_medium_tiles), TYPED(MEDIUM_TILES))
DEFINE_STAGED_PRODUCT(TYPED(ferry_gemm_small_tiles), TYPED(SMALL_TILES))
