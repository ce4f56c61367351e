/* The product for CPUs, for the type `real`. */

/* A tile of 6 rows by this many columns fills the vector registers. */
enum { PANEL_COLUMNS = (FERRY_VECTOR_BYTES == 64 ? WIDEST_PANEL_BYTES : 64) / sizeof(real) };
enum { LINE = 64 / sizeof(real) };

/* Element (i, j) of a matrix is i * down + j * across from its first. */
typedef struct {
    ferry_index down, across;
} gemm_layout;

FERRY_FORCE_INLINE gemm_layout layout_of(ferry_index stride, bool is_transposed)
{
    gemm_layout layout = {is_transposed ? 1 : stride, is_transposed ? stride : 1};
    return layout;
}

/* Copies `rows` by `columns` of a matrix to the start of `padded_rows` by `padded_columns`, and
 * zeroes the rest. */
FERRY_FORCE_INLINE void pack(FERRY_LOCAL real *restrict to, ferry_index stride,
                             ferry_index padded_rows, ferry_index padded_columns,
                             FERRY_GLOBAL const real *restrict from, gemm_layout layout,
                             ferry_index rows, ferry_index columns)
{
    for (ferry_index i = 0; i < padded_rows; i++) {
        for (ferry_index j = i < rows ? columns : 0; j < padded_columns; j++)
            to[i * stride + j] = 0;
    }
    if (layout.across == 1) {
        typedef FERRY_VECTOR(real, LINE) line;
        for (ferry_index i = 0; i < rows; i++) {
            ferry_index j = 0;
            for (; j + LINE <= columns; j += LINE)
                FERRY_STORE_SCRATCH(line, to + i * stride + j,
                                    FERRY_LOAD_UNALIGNED(line, from + i * layout.down + j));
            for (; j < columns; j++)
                to[i * stride + j] = from[i * layout.down + j];
        }
    } else if (rows == STRIP_ROWS) {
        for (ferry_index j = 0; j < columns; j++) {
            FERRY_UNROLL
            for (ferry_index i = 0; i < STRIP_ROWS; i++)
                to[i * stride + j] = from[i + j * layout.across];
        }
    } else {
        for (ferry_index j = 0; j < columns; j++) {
            for (ferry_index i = 0; i < rows; i++)
                to[i * stride + j] = from[i + j * layout.across];
        }
    }
}

/* A few rows of all panels at a time, so that B is read along its rows. */
FERRY_FUNCTION void pack_block(FERRY_LOCAL real *panels, ferry_index padded_depth,
                               FERRY_GLOBAL const real *b, gemm_layout layout, ferry_index depth,
                               ferry_index columns)
{
    ferry_index step = layout.across == 1 ? 4 : padded_depth;
    for (ferry_index k = 0; k < padded_depth; k += step) {
        for (ferry_index j = 0; j < columns; j += PANEL_COLUMNS)
            pack(panels + j * BLOCK_DEPTH + k * PANEL_COLUMNS, PANEL_COLUMNS, step, PANEL_COLUMNS,
                 b + k * layout.down + j * layout.across, layout, lesser(step, depth - k),
                 lesser(PANEL_COLUMNS, columns - j));
    }
}

/* Asks for a panel's share of the next strip of A, and for the tile of C that it will update. */
FERRY_FORCE_INLINE void look_ahead(FERRY_GLOBAL const real *next_strip, gemm_layout layout,
                                   ferry_index panel, FERRY_GLOBAL const real *c,
                                   ferry_index c_stride)
{
    enum { SHARE = 2 * PANEL_COLUMNS };
    for (ferry_index i = 0; i < STRIP_ROWS; i++) {
        for (ferry_index j = 0; j <= PANEL_COLUMNS; j += LINE)
            FERRY_PREFETCH(c + i * c_stride + j);
    }
    if (panel * SHARE >= BLOCK_DEPTH)
        return;
    for (ferry_index i = 0; i < STRIP_ROWS; i++) {
        for (ferry_index k = 0; layout.across == 1 && k < SHARE; k += LINE)
            FERRY_PREFETCH(next_strip + i * layout.down + panel * SHARE + k);
    }
    for (ferry_index k = 0; layout.across != 1 && k < SHARE; k++)
        FERRY_PREFETCH(next_strip + (panel * SHARE + k) * layout.across + STRIP_ROWS - 1);
}

FERRY_SIZED_KERNEL(TYPED(ferry_gemm_packed), 1, (gemm_form, form), GEMM_PARAMETERS(real))
{
    const gemm_layout in_a = layout_of(p.a_stride, !form.a_is_along_k);
    const gemm_layout in_b = layout_of(p.b_stride, form.b_is_along_k != 0);
    FERRY_SCRATCH(real, panels, BLOCK_DEPTH * p.team_columns);
    FERRY_SCRATCH(real, strip, STRIP_ROWS * BLOCK_DEPTH);
    FERRY_TEAMS(team) {
        ferry_index split = team / p.teams_across / p.teams_down;
        ferry_index begin = split * p.team_depth, end = lesser(begin + p.team_depth, p.k);
        ferry_index top = team / p.teams_across % p.teams_down * p.team_rows;
        ferry_index left = team % p.teams_across * p.team_columns;
        ferry_index bottom = lesser(top + p.team_rows, p.m);
        ferry_index columns = lesser(p.team_columns, p.n - left);
        for (ferry_index first = begin; first < end; first += BLOCK_DEPTH) {
            ferry_index depth = lesser(BLOCK_DEPTH, end - first),
                        padded_depth = (depth + 3) / 4 * 4;
            real kept = first == begin ? beta : 1;
            FERRY_SINGLE pack_block(panels, padded_depth,
                                    b + first * in_b.down + left * in_b.across, in_b, depth,
                                    columns);
            for (ferry_index row = top; row < bottom; row += STRIP_ROWS) {
                FERRY_GLOBAL const real *of_a = a + row * in_a.down + first * in_a.across;
                ferry_index rows = lesser(STRIP_ROWS, bottom - row);
                FERRY_SINGLE pack(strip, BLOCK_DEPTH, STRIP_ROWS, padded_depth, of_a, in_a, rows,
                                  depth);
                for (ferry_index column = 0; column < columns; column += PANEL_COLUMNS) {
                    FERRY_GLOBAL real *of_c = c + (split * p.m + row) * p.c_stride + left + column;
                    look_ahead(of_a + STRIP_ROWS * in_a.down, in_a, column / PANEL_COLUMNS, of_c,
                               p.c_stride);
                    FERRY_TILE(real, sums, STRIP_ROWS, PANEL_COLUMNS, 1);
                    FERRY_TILE_MULTIPLY(sums, padded_depth, strip, BLOCK_DEPTH, 1,
                                        panels + column * BLOCK_DEPTH, PANEL_COLUMNS);
                    bool is_whole = rows == STRIP_ROWS && column + PANEL_COLUMNS <= columns;
                    if (is_whole && kept == 0) {
                        FERRY_TILE_FOR(sums, i, j, sum)
                            of_c[i * p.c_stride + j] = alpha * sum;
                    } else if (is_whole) {
                        FERRY_TILE_FOR(sums, i, j, sum)
                            of_c[i * p.c_stride + j] =
                                alpha * sum + kept * of_c[i * p.c_stride + j];
                    } else {
                        FERRY_TILE_FOR(sums, i, j, sum) {
                            if (i < rows && column + j < columns)
                                update(of_c + i * p.c_stride + j, alpha, sum, kept);
                        }
                    }
                }
            }
        }
    }
}
