/* The product for GPUs, for the type `real`. */

enum { RUN = 16 / sizeof(real) };
typedef FERRY_VECTOR(real, RUN) run;

/* A stage holds `depth` steps along k of some rows of A, or of some columns of B: its lines. */
typedef struct {
    int lines, depth;
    int line_pitch, step_pitch; /* in scratch */
} stage_shape;

/* What one lane copies of each stage: an element or a run, and then others at even distances. */
typedef struct {
    ferry_index from;
    int to, line, step;
} lane_share;

/* A team's way along A or B. */
typedef struct {
    FERRY_GLOBAL const real *next;
    ferry_index line_stride, step_stride;
    int live_lines;
    bool is_in_runs;
} source;

FERRY_FORCE_INLINE lane_share share_at(stage_shape shape, source matrix, int line, int step)
{
    lane_share share = {line * matrix.line_stride + step * matrix.step_stride,
                        line * shape.line_pitch + step * shape.step_pitch, line, step};
    return share;
}

FERRY_FORCE_INLINE lane_share share_of_runs(stage_shape shape, source matrix, int lane)
{
    int runs = (shape.step_pitch == 1 ? shape.depth : shape.lines) / RUN;
    return shape.step_pitch == 1 ? share_at(shape, matrix, lane / runs, lane % runs * RUN)
                                 : share_at(shape, matrix, lane % runs * RUN, lane / runs);
}

/* Eight neighbouring lanes go along the axis that is contiguous, and the next eight beside them. */
FERRY_FORCE_INLINE lane_share share_of_elements(stage_shape shape, source matrix, int lane)
{
    if (matrix.step_stride == 1)
        return share_at(shape, matrix, lane / 8 % 4 + lane / (4 * shape.depth) * 4,
                        lane % 8 + lane / 32 % (shape.depth / 8) * 8);
    return share_at(shape, matrix, lane % 8 + lane / (8 * shape.depth) * 8, lane / 8 % shape.depth);
}

FERRY_FORCE_INLINE void copy_runs(FERRY_LOCAL real *stage, stage_shape shape, source matrix,
                                  lane_share share, int lanes)
{
    bool goes_by_lines = shape.step_pitch == 1;
    int apart = lanes * RUN / (goes_by_lines ? shape.depth : shape.lines);
    FERRY_GLOBAL const real *from = matrix.next + share.from;
    FERRY_UNROLL
    for (int n = 0; n < shape.lines * shape.depth / RUN / lanes; n++) {
        FERRY_COPY_ASYNC(run,
                         stage + share.to +
                             n * apart * (goes_by_lines ? shape.line_pitch : shape.step_pitch),
                         from);
        from += apart * (goes_by_lines ? matrix.line_stride : matrix.step_stride);
    }
}

/* Steps beyond the matrix must be zeros. Lines beyond it only reach sums that are not stored. */
FERRY_FORCE_INLINE void copy_elements(FERRY_LOCAL real *stage, stage_shape shape, source matrix,
                                      lane_share share, int lanes, ferry_index steps_left)
{
    int apart = lanes / shape.depth;
    FERRY_GLOBAL const real *from = matrix.next + share.from;
    if (share.step >= steps_left) {
        for (int line = 0; line < shape.lines; line += apart)
            stage[share.to + line * shape.line_pitch] = 0;
        return;
    }
    FERRY_UNROLL
    for (int line = 0; line < shape.lines; line += apart) {
        if (line < matrix.live_lines - share.line)
            FERRY_COPY_ASYNC(real, stage + share.to + line * shape.line_pitch, from);
        from += apart * matrix.line_stride;
    }
}

FERRY_FORCE_INLINE source source_of(FERRY_GLOBAL const real *matrix, ferry_index line_stride,
                                    ferry_index step_stride, bool is_aligned,
                                    ferry_index first_line, ferry_index all_lines,
                                    stage_shape shape)
{
    int live_lines = (int)lesser(all_lines - first_line, shape.lines);
    bool lies_alike = (shape.step_pitch == 1 ? step_stride : line_stride) == 1;
    source way = {matrix + first_line * line_stride, line_stride, step_stride, live_lines,
                  is_aligned && lies_alike && live_lines == shape.lines};
    return way;
}

FERRY_FORCE_INLINE lane_share usual_share(stage_shape shape, source matrix, ferry_index lane)
{
    return matrix.is_in_runs ? share_of_runs(shape, matrix, (int)lane & 1023)
                             : share_of_elements(shape, matrix, (int)lane & 1023);
}

FERRY_FORCE_INLINE void copy_stage(FERRY_LOCAL real *stage, stage_shape shape, source matrix,
                                   lane_share usual, ferry_index lane, int lanes,
                                   ferry_index steps_left)
{
    if (matrix.is_in_runs && steps_left >= shape.depth) {
        copy_runs(stage, shape, matrix, usual, lanes);
        return;
    }
    if (matrix.is_in_runs)
        usual = share_of_elements(shape, matrix, (int)lane & 1023);
    copy_elements(stage, shape, matrix, usual, lanes, steps_left);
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

/* Floats are multiplied in registers, which are filled fastest from a transposed stage of A. */
enum { TRANSPOSES_A = sizeof(real) == 4 };

/* A device with wider vectors is a CPU, which gains nothing from loading all of C first. The
 * compiler of PoCL 5 crashes on that branch. */
enum { LOADS_FIRST = FERRY_VECTOR_BYTES == 16 };

#define DEFINE_STAGED_PRODUCT(name, shape) DEFINE_STAGED_PRODUCT_OF(name, shape)
#define DEFINE_STAGED_PRODUCT_OF(name, ROWS, COLUMNS, DEPTH, LANES)                                \
    FERRY_FOR_GPUS                                                                                 \
    FERRY_SIZED_KERNEL(name, LANES, GEMM_PARAMETERS(real))                                         \
    {                                                                                              \
        enum {                                                                                     \
            A_DOWN = TRANSPOSES_A ? 1 : DEPTH + STAGE_PADDING,                                     \
            A_ACROSS = TRANSPOSES_A ? ROWS + STAGE_PADDING : 1,                                    \
            B_PITCH = COLUMNS + STAGE_PADDING                                                      \
        };                                                                                         \
        enum { STAGE = STAGE_ELEMENTS(ROWS, COLUMNS, DEPTH), B_START = STAGE - DEPTH * B_PITCH };  \
        const stage_shape a_shape = {ROWS, DEPTH, A_DOWN, A_ACROSS},                               \
                          b_shape = {COLUMNS, DEPTH, 1, B_PITCH};                                  \
        FERRY_SCRATCH(real, stages, 2 * STAGE);                                                    \
        FERRY_TEAMS(team) {                                                                        \
            FERRY_NO_BARRIERS;                                                                     \
            ferry_index top, left;                                                                 \
            place_team(p, team, &top, &left);                                                      \
            source of_a = source_of(a, p.a.down, p.a.across, p.a.is_aligned, top, p.m, a_shape);   \
            source of_b = source_of(b, p.b.across, p.b.down, p.b.is_aligned, left, p.n, b_shape);  \
            FERRY_PRIVATE(lane_share, a_share);                                                    \
            FERRY_PRIVATE(lane_share, b_share);                                                    \
            FERRY_LANES(lane) {                                                                    \
                FERRY_MINE(a_share) = usual_share(a_shape, of_a, lane);                            \
                FERRY_MINE(b_share) = usual_share(b_shape, of_b, lane);                            \
            }                                                                                      \
            FERRY_TILE(real, sums, ROWS, COLUMNS, LANES);                                          \
            int filling = 0;                                                                       \
            for (ferry_index left_of_k = p.k; left_of_k > -DEPTH; left_of_k -= DEPTH) {            \
                FERRY_AWAIT_COPIES();                                                              \
                if (left_of_k > 0) {                                                               \
                    FERRY_LANES(lane) {                                                            \
                        copy_stage(stages + filling, a_shape, of_a, FERRY_MINE(a_share), lane,     \
                                   LANES, left_of_k);                                              \
                        copy_stage(stages + filling + B_START, b_shape, of_b, FERRY_MINE(b_share), \
                                   lane, LANES, left_of_k);                                        \
                    }                                                                              \
                    of_a.next += DEPTH * of_a.step_stride;                                         \
                    of_b.next += DEPTH * of_b.step_stride;                                         \
                }                                                                                  \
                filling = STAGE - filling;                                                         \
                if (left_of_k < p.k)                                                               \
                    FERRY_TILE_MULTIPLY(sums, DEPTH, stages + filling, A_DOWN, A_ACROSS,           \
                                        stages + filling + B_START, B_PITCH);                      \
            }                                                                                      \
            FERRY_GLOBAL real *corner = c + top * p.c_stride + left;                               \
            if (LOADS_FIRST && beta != 0 && of_a.live_lines == ROWS &&                             \
                of_b.live_lines == COLUMNS) {                                                      \
                /* A load after a store would wait for it, so all the loads come first. */         \
                FERRY_TILE_FOR(sums, i, j, sum)                                                    \
                    sum = alpha * sum + beta * corner[i * p.c_stride + j];                         \
                FERRY_TILE_FOR(sums, i, j, sum)                                                    \
                    corner[i * p.c_stride + j] = sum;                                              \
                continue;                                                                          \
            }                                                                                      \
            FERRY_TILE_FOR(sums, i, j, sum) {                                                      \
                if ((int)i < of_a.live_lines && (int)j < of_b.live_lines)                          \
                    update(corner + i * p.c_stride + j, alpha, sum, beta);                         \
            }                                                                                      \
        }                                                                                          \
    }

DEFINE_STAGED_PRODUCT(TYPED(ferry_gemm_large_tiles), TYPED(LARGE_TILES))
DEFINE_STAGED_PRODUCT(TYPED(ferry_gemm_small_tiles), TYPED(SMALL_TILES))
