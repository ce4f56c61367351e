/* How a team's lanes copy A or B to scratch, for the type `real`. A stage holds `depth` steps along
 * k of some rows of A, or of some columns of B: its lines. */

/* A version of the kernel knows all of this but the stride. */
typedef struct {
    int lines, depth, lanes;
    bool is_along_k, is_in_runs; /* the matrix in device memory */
    ferry_index stride;
    bool is_whole;  /* no line is beyond the matrix */
    bool is_paired; /* each line of A is followed by one of B, and they share their padding */
} stage_shape;

/* A stride that is known to be short takes fewer instructions to multiply. */
FERRY_FORCE_INLINE stage_shape shape_of(gemm_form form, int lines, int depth, int lanes,
                                        int is_along_k, ferry_index stride, bool is_whole)
{
    stage_shape shape = {lines,
                         depth,
                         lanes,
                         is_along_k != 0,
                         form.is_in_runs != 0,
                         form.has_long_strides ? stride : (uint32_t)stride,
                         is_whole,
                         form.a_is_along_k && form.b_is_along_k && !TURNS_STAGES(sizeof(real))};
    return shape;
}

FERRY_FORCE_INLINE bool keeps_lines_whole(stage_shape shape)
{
    return shape.is_along_k && !TURNS_STAGES(sizeof(real));
}

FERRY_FORCE_INLINE int line_pitch(stage_shape shape)
{
    return keeps_lines_whole(shape) ? (shape.depth << shape.is_paired) + STAGE_PADDING : 1;
}

FERRY_FORCE_INLINE int step_pitch(stage_shape shape)
{
    return keeps_lines_whole(shape) ? 1 : shape.lines + STAGE_PADDING;
}

/* Where B begins in a stage. */
FERRY_FORCE_INLINE int start_after(stage_shape of_a)
{
    if (of_a.is_paired)
        return of_a.depth;
    return keeps_lines_whole(of_a) ? of_a.lines * line_pitch(of_a) : of_a.depth * step_pitch(of_a);
}

FERRY_FORCE_INLINE int piece_width(stage_shape shape)
{
    return shape.is_in_runs && (!shape.is_along_k || keeps_lines_whole(shape)) ? RUN : 1;
}

/* Neighbouring lanes copy neighbouring pieces of a stored row. In a turned stage, eight steps of
 * four lines fall in different banks. */
FERRY_FORCE_INLINE int lanes_across(stage_shape shape)
{
    int length = shape.is_along_k ? shape.depth : shape.lines;
    int pieces = piece_width(shape) == 1 ? length : length / RUN;
    return (int)lesser(pieces, shape.is_along_k ? 8 : 32);
}

/* Where a lane's first piece of the next stage is, and where it goes. */
typedef struct {
    FERRY_GLOBAL const real *from;
    int to, step;
    int lines_left; /* from the piece's line to the matrix's last */
} cursor;

FERRY_FORCE_INLINE cursor first_piece(stage_shape shape, FERRY_GLOBAL const real *matrix,
                                      ferry_index first_line, ferry_index first_step,
                                      int live_lines, unsigned lane)
{
    unsigned across = (unsigned)lanes_across(shape);
    int row = (int)(lane / across), column = (int)(lane % across) * piece_width(shape);
    int line = shape.is_along_k ? row : column, step = shape.is_along_k ? column : row;
    cursor at = {matrix + (shape.is_along_k
                               ? (first_line + line) * shape.stride + first_step + step
                               : (first_step + step) * shape.stride + first_line + line),
                 line * line_pitch(shape) + step * step_pitch(shape), step,
                 shape.is_whole ? 1 : live_lines - line};
    return at;
}

FERRY_FORCE_INLINE cursor moved(cursor at, stage_shape shape, int steps, int in_scratch)
{
    at.from += shape.is_along_k ? steps : steps * shape.stride;
    at.to += in_scratch;
    return at;
}

/* Which of a lane's copies to start, so that they can be spread among the multiplications. */
typedef struct {
    int part, parts, live_steps;
} copy_turn;

/* Steps beyond the matrix must be zeros. Lines beyond it only reach sums that are not stored. */
FERRY_FORCE_INLINE void copy_pieces(FERRY_LOCAL real *stages, stage_shape shape, cursor at,
                                    copy_turn turn, bool is_along_k, bool is_in_runs)
{
    shape.is_along_k = is_along_k;
    shape.is_in_runs = is_in_runs;
    int width = piece_width(shape), across = lanes_across(shape), down = shape.lanes / across;
    int per_row = (is_along_k ? shape.depth : shape.lines) / (across * width);
    int count = shape.lines * shape.depth / (shape.lanes * width);
    FERRY_UNROLL
    for (int n = 0; n < count; n++) {
        int rows_on = n / per_row * down, columns_on = n % per_row * across * width;
        int lines_on = is_along_k ? rows_on : columns_on;
        int steps_on = is_along_k ? columns_on : rows_on;
        FERRY_LOCAL real *to =
            stages + at.to + (lines_on * line_pitch(shape) + steps_on * step_pitch(shape));
        FERRY_GLOBAL const real *piece = at.from + rows_on * shape.stride + columns_on;
        if (n * turn.parts / count != turn.part || (shape.is_whole ? 0 : lines_on) >= at.lines_left)
            continue;
        if (turn.live_steps < shape.depth && at.step + steps_on >= turn.live_steps) {
            for (int e = 0; e < width; e++)
                to[e] = 0;
        } else if (width == 1) {
            FERRY_COPY_ASYNC(real, to, piece);
        } else {
            FERRY_COPY_ASYNC(run, to, piece);
        }
    }
}

/* Each branch has constant sizes, even in the kernel's general code. */
FERRY_FORCE_INLINE void copy_stage(FERRY_LOCAL real *stages, stage_shape shape, cursor at,
                                   copy_turn turn)
{
    if (keeps_lines_whole(shape) && shape.is_in_runs)
        copy_pieces(stages, shape, at, turn, true, true);
    else if (shape.is_along_k)
        copy_pieces(stages, shape, at, turn, true, false);
    else if (shape.is_in_runs)
        copy_pieces(stages, shape, at, turn, false, true);
    else
        copy_pieces(stages, shape, at, turn, false, false);
}
