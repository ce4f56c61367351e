/* Each step sweeps the rows and then the columns: a forward elimination of X and B, a division at
 * the far end, and an update of X from its old values. That is no back substitution, and it divides
 * by the previous B along a row, but by the element's own along a column. */
#include "workloads/polybench/blocks/wavefronts.h"

FERRY_KERNEL(TYPED(adi_lines), (ferry_index, n), (ferry_index, across), (ferry_index, along),
             (ferry_index, divisor_lag), (FERRY_IN(real), a), (FERRY_INOUT(real), x),
             (FERRY_INOUT(real), b))
{
    FERRY_FOR(line) {
        ferry_index first = line * across, last = first + (n - 1) * along;
        for (ferry_index at = first + along; at <= last; at += along) {
            x[at] -= x[at - along] * a[at] / b[at - along];
            b[at] -= a[at] * a[at] / b[at - along];
        }
        x[last] /= b[last];
        for (ferry_index at = last - along; at > first; at -= along)
            x[at] = (x[at] - x[at - along] * a[at - along]) / b[at - divisor_lag];
    }
}

/* What a sweep remembers of a cell: X and B after the elimination, A, and the reciprocal of B. */
typedef struct {
    real x, b, a, inverse;
} adi_carry;

/* B may nearly cancel, so a double is corrected to what a division would have given. */
FERRY_FORCE_INLINE real adi_quotient(real dividend, real divisor, real inverse)
{
    real guess = dividend * inverse;
    if (sizeof(real) < sizeof(double))
        return guess;
    return (real)fma(fma(-guess, divisor, dividend), inverse, guess);
}

/* All three phases of a sweep for one cell, with one division. Zeros come before the first. */
FERRY_FORCE_INLINE adi_carry adi_cell(adi_carry before, real a, real *x, real *b, bool along_row,
                                      bool is_first, bool is_last)
{
    *b -= adi_quotient(a * a, before.b, before.inverse);
    adi_carry own = {*x - a * before.inverse * before.x, *b, a, ferry_quick_reciprocal(*b)};
    real inner = (own.x - before.x * before.a) * (along_row ? before.inverse : own.inverse);
    *x = is_last ? own.x * own.inverse : is_first ? own.x : inner;
    return own;
}

/* For GPUs, a team sweeps ADI_LINES lines with a lane each. Its other lanes move chunks of those
 * lines through scratch, so that the recurrences never wait for memory. A chunk has A, X and B for
 * one position after another, padded so that both directions spread over the banks. */
enum {
    ADI_LINES = 32,
    ADI_MOVERS = 8 * ADI_LINES,
    ADI_X = ADI_LINES,
    ADI_B = 2 * ADI_LINES,
    ADI_PITCH = 3 * ADI_LINES + 1,
    ADI_BATCH = 8
};

typedef struct {
    ferry_index n;
    int along_rows, length; /* of a chunk: a multiple of ADI_LINES */
} adi_sweep;

/* Takes one line of a chunk through the `count` positions from `start` on. */
FERRY_FORCE_INLINE adi_carry adi_advance(adi_sweep s, adi_carry carry, ferry_index start, int count,
                                         FERRY_LOCAL real *cell)
{
    bool has_first = start == 0, has_last = start + count == s.n;
    for (int k = 0; k < count;) {
        real a[ADI_BATCH], x[ADI_BATCH], b[ADI_BATCH];
        if (k >= has_first && k + ADI_BATCH <= count - has_last) {
            FERRY_UNROLL
            for (int e = 0; e < ADI_BATCH; e++) {
                a[e] = cell[e * ADI_PITCH];
                x[e] = cell[e * ADI_PITCH + ADI_X];
                b[e] = cell[e * ADI_PITCH + ADI_B];
            }
            FERRY_UNROLL
            for (int e = 0; e < ADI_BATCH; e++, k++, cell += ADI_PITCH) {
                carry = adi_cell(carry, a[e], x + e, b + e, s.along_rows, false, false);
                cell[ADI_X] = x[e];
                cell[ADI_B] = b[e];
            }
        } else {
            x[0] = cell[ADI_X];
            b[0] = cell[ADI_B];
            carry = adi_cell(carry, cell[0], x, b, s.along_rows, has_first && k == 0,
                             has_last && k == count - 1);
            cell[ADI_X] = x[0];
            cell[ADI_B] = b[0];
            k++;
            cell += ADI_PITCH;
        }
    }
    return carry;
}

/* A mover's share of the square of ADI_LINES positions from `start` on. It goes from `square` to X
 * and B or, if `fetches`, comes from all three. */
FERRY_FORCE_INLINE void adi_move(adi_sweep s, bool fetches, int mover, ferry_index first_line,
                                 ferry_index start, FERRY_LOCAL real *square,
                                 FERRY_GLOBAL const real *a, FERRY_GLOBAL real *x,
                                 FERRY_GLOBAL real *b)
{
    enum { STRIDE = ADI_MOVERS / ADI_LINES };
    int row = mover / ADI_LINES, col = mover % ADI_LINES, down = s.along_rows ? 1 : ADI_PITCH;
    ferry_index i = (s.along_rows ? first_line : start) + row,
                j = (s.along_rows ? start : first_line) + col;
    if (start < 0 || j >= s.n)
        return;
    int cell = row * down + col * (s.along_rows ? ADI_PITCH : 1);
    ferry_index at = i * s.n + j;
    FERRY_UNROLL
    for (int k = 0; k < ADI_LINES; k += STRIDE, cell += STRIDE * down, at += STRIDE * s.n) {
        if (i + k < s.n && fetches) {
            FERRY_COPY_ASYNC(real, square + cell, a + at);
            FERRY_COPY_ASYNC(real, square + cell + ADI_X, x + at);
            FERRY_COPY_ASYNC(real, square + cell + ADI_B, b + at);
        } else if (i + k < s.n) {
            real new_x = square[cell + ADI_X], new_b = square[cell + ADI_B];
            x[at] = new_x;
            b[at] = new_b;
        }
    }
}

FERRY_FOR_GPUS
FERRY_SIZED_KERNEL(TYPED(adi_staged), ADI_LINES + ADI_MOVERS, (adi_sweep, s), (FERRY_IN(real), a),
                   (FERRY_INOUT(real), x), (FERRY_INOUT(real), b))
{
    FERRY_SCRATCH(real, chunks, 2 * s.length * ADI_PITCH);
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        FERRY_PRIVATE(adi_carry, carry);
        FERRY_LANES(lane) {
            adi_carry zeros = {0, 0, 0, 0};
            FERRY_MINE(carry) = zeros;
        }
        ferry_index first_line = team * ADI_LINES;
        int size = s.length * ADI_PITCH, swept = 0;
        for (ferry_index start = -s.length; start < s.n + s.length; start += s.length) {
            FERRY_LANES(lane) {
                /* The chunk that comes next replaces the one that has just been swept. */
                for (int k = 0; lane >= ADI_LINES && k < s.length; k += ADI_LINES) {
                    FERRY_LOCAL real *square = chunks + size - swept + k * ADI_PITCH;
                    int mover = (int)lane - ADI_LINES;
                    adi_move(s, false, mover, first_line, start - s.length + k, square, a, x, b);
                    adi_move(s, true, mover, first_line, start + s.length + k, square, a, x, b);
                }
                if (lane < ADI_LINES && start >= 0 && first_line + lane < s.n)
                    FERRY_MINE(carry) =
                        adi_advance(s, FERRY_MINE(carry), start, (int)lesser(s.length, s.n - start),
                                    chunks + swept + lane);
            }
            FERRY_AWAIT_COPIES();
            swept = size - swept;
        }
    }
}

/* A step's carries are arrays of X, B and the reciprocal: for the rows, and then for the columns,
 * the last first. A band is long enough to pay for the compiler's tests of overlap. */
enum { ADI_CARRIED = 3, ADI_BAND = 2048 / sizeof(real) };

FERRY_FORCE_INLINE adi_carry adi_recall(FERRY_GLOBAL const real *carried, ferry_index pitch, real a)
{
    adi_carry carry = {carried[0], carried[pitch], a, carried[2 * pitch]};
    return carry;
}

FERRY_FORCE_INLINE void adi_keep(FERRY_GLOBAL real *carried, ferry_index pitch, adi_carry carry)
{
    carried[0] = carry.x;
    carried[pitch] = carry.b;
    carried[2 * pitch] = carry.inverse;
}

/* Both sweeps of a step for one cell of a wave. */
FERRY_FORCE_INLINE void adi_wave_cell(skewing s, ferry_index wave, ferry_index i, bool is_end,
                                      ferry_index line, ferry_index line_before,
                                      FERRY_GLOBAL const real *a, FERRY_GLOBAL real *x,
                                      FERRY_GLOBAL real *b, FERRY_GLOBAL real *carried)
{
    ferry_index j = wave - i, last = s.n - 1;
    FERRY_GLOBAL real *of_row = carried + i,
                      *of_column = carried + ADI_CARRIED * s.pitch + last - j;
    adi_carry left = {0, 0, 0, 0}, above = {0, 0, 0, 0};
    if (!is_end || j > 0)
        left = adi_recall(of_row, s.pitch, a[line_before + i]);
    if (!is_end || i > 0)
        above = adi_recall(of_column, s.pitch, a[line_before + i - 1]);
    real own_a = a[line + i], own_x = x[line + i], own_b = b[line + i];
    left = adi_cell(left, own_a, &own_x, &own_b, true, is_end && j == 0, is_end && j == last);
    above = adi_cell(above, own_a, &own_x, &own_b, false, is_end && i == 0, is_end && i == last);
    x[line + i] = own_x;
    b[line + i] = own_b;
    adi_keep(of_row, s.pitch, left);
    adi_keep(of_column, s.pitch, above);
}

/* Only a wave's two ends lie on the grid's edge. */
FERRY_FORCE_INLINE void adi_step_waves(FERRY_CONTEXT, skewing s, span waves, span rows,
                                       FERRY_GLOBAL const real *a, FERRY_GLOBAL real *x,
                                       FERRY_GLOBAL real *b, FERRY_GLOBAL real *carried)
{
    ferry_index line = line_of(s, waves.first);
    for (ferry_index wave = waves.first; wave < waves.end; wave++, line = line_beside(s, line, 1)) {
        ferry_index top = greater(wave - s.n + 1, 0), bottom = lesser(wave, s.n - 1);
        ferry_index before = line_beside(s, line, -1);
        FERRY_TEAM_FOR(i, greater(rows.first, top + 1), lesser(rows.end, bottom))
            adi_wave_cell(s, wave, i, false, line, before, a, x, b, carried);
        FERRY_SINGLE
        {
            for (ferry_index i = top; i <= bottom; i += greater(bottom - top, 1))
                if (is_in(rows, i))
                    adi_wave_cell(s, wave, i, true, line, before, a, x, b, carried);
        }
    }
}

/* For CPUs. With its own carries, a step needs only the same cell of the step before, so a band of
 * a block of waves goes through many steps in cache. */
FERRY_KERNEL(TYPED(adi_stages), (skewing, s), (pipeline, p), (FERRY_IN(real), a),
             (FERRY_INOUT(real), x), (FERRY_INOUT(real), b), (FERRY_INOUT(real), carries))
{
    FERRY_TEAMS(stage) {
        span steps = stage_steps_of(p, stage), waves = stage_waves(p, stage, 0);
        if (waves.first >= waves.end)
            continue;
        span reached = overlap(span_of(waves.first - s.n + 1, waves.end), span_of(0, s.n));
        for (ferry_index top = reached.first / ADI_BAND * ADI_BAND; top < reached.end;
             top += ADI_BAND)
            for (ferry_index step = steps.first; step < steps.end; step++)
                adi_step_waves(ferry_context, s, waves, span_of(top, top + ADI_BAND), a, x, b,
                               carries + step * 2 * ADI_CARRIED * s.pitch);
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index TSTEPS, N;
    real *X, *A, *B;
    real *skewed_x, *skewed_a, *skewed_b, *carries;
} adi_data;

UNTIMED cost adi_cost(const double *sizes)
{
    double cells = sizes[1] * sizes[1];
    return (cost){18 * sizes[0] * cells, 5 * cells};
}

UNTIMED void adi_stock(void *data, bool is_gpu_tree)
{
    adi_data *d = data;
    ferry_index n = d->N;
    fill_bilinear(d->X, n, n, 0, 1, 1, n);
    fill_bilinear(d->A, n, n, is_gpu_tree ? -1 : 0, is_gpu_tree ? 4 : 2, 2, n);
    fill_bilinear(d->B, n, n, is_gpu_tree ? 3 : 0, is_gpu_tree ? 7 : 3, 3, n);
}

UNTIMED void adi_condition(void *data)
{
    adi_data *d = data;
    rescale(d->A, d->N * d->N, 0, 4 * d->TSTEPS, 0);
    rescale(d->B, d->N * d->N, 1, 2 * d->TSTEPS, 1);
}

static void adi_reference(const void *data)
{
    const adi_data *d = data;
    ferry_index n = d->N, last_row = (n - 1) * n;
    real *restrict x = d->X, *restrict a = d->A, *restrict b = d->B;
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        for (ferry_index row = 0; row <= last_row; row += n) {
            for (ferry_index at = row + 1; at < row + n; at++) {
                x[at] -= x[at - 1] * a[at] / b[at - 1];
                b[at] -= a[at] * a[at] / b[at - 1];
            }
            x[row + n - 1] /= b[row + n - 1];
            for (ferry_index at = row + n - 2; at > row; at--)
                x[at] = (x[at] - x[at - 1] * a[at - 1]) / b[at - 1];
        }
        for (ferry_index at = n; at < n * n; at++) {
            x[at] -= x[at - n] * a[at] / b[at - n];
            b[at] -= a[at] * a[at] / b[at - n];
        }
        for (ferry_index at = last_row; at < n * n; at++)
            x[at] /= b[at];
        for (ferry_index at = last_row - 1; at >= n; at--)
            x[at] = (x[at] - x[at - n] * a[at - n]) / b[at];
    }
}

static ferry_status adi_naive(ferry_queue *queue, const void *data)
{
    const adi_data *d = data;
    ferry_index n = d->N;
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        FERRY_TRY(TYPED(adi_lines)(queue, ferry_range(n), n, n, 1, 1, d->A, d->X, d->B));
        FERRY_TRY(TYPED(adi_lines)(queue, ferry_range(n), n, 1, n, 0, d->A, d->X, d->B));
    }
    return FERRY_OK;
}

FERRY_TUNABLE(adi_chunk, 32, 64, 128, 256);
FERRY_TUNABLE(adi_block, 8, 16, 32, 64);

static size_t adi_scratch_bytes(int chunk)
{
    return bytes_of(2 * chunk * ADI_PITCH);
}

static bool adi_suits_staging(const ferry_device *device)
{
    return device->device_class == FERRY_GPU && device->max_team_size >= ADI_LINES + ADI_MOVERS &&
           device->max_scratch_bytes >= adi_scratch_bytes(ADI_LINES);
}

UNTIMED void adi_plan(workspace *space, void *data)
{
    adi_data *d = data;
    if (adi_suits_staging(space->device))
        return;
    skewing s = skewing_of(d->N, 1);
    RESERVE(space, d->skewed_x, skewed_count(s));
    RESERVE(space, d->skewed_a, skewed_count(s));
    RESERVE(space, d->skewed_b, skewed_count(s));
    RESERVE(space, d->carries,
            start_pipeline(space->device, s, d->TSTEPS, 1, 0).steps * 2 * ADI_CARRIED * s.pitch);
}

static ferry_status adi_in_sweeps(ferry_queue *queue, const adi_data *d)
{
    /* The first chunk's loads and the last one's stores overlap with nothing. */
    size_t room = ferry_queue_device(queue)->max_scratch_bytes;
    int chunk = 256;
    while (chunk > ADI_LINES && (chunk > d->N / 8 || adi_scratch_bytes(chunk) > room))
        chunk /= 2;
    chunk = ferry_tuned(queue, TUNED_AS("adi"), &adi_chunk, d->N, chunk);
    ferry_shape teams = ferry_with_scratch(ferry_teams(divide_up(d->N, ADI_LINES), FERRY_AUTO),
                                           adi_scratch_bytes(chunk));
    for (ferry_index half = 0; half < 2 * d->TSTEPS; half++) {
        adi_sweep s = {d->N, half % 2 == 0, chunk};
        FERRY_TRY(TYPED(adi_staged)(queue, teams, s, d->A, d->X, d->B));
    }
    return FERRY_OK;
}

static ferry_status adi_tuned(ferry_queue *queue, const void *data)
{
    const adi_data *d = data;
    const ferry_device *device = ferry_queue_device(queue);
    if (adi_suits_staging(device))
        return adi_in_sweeps(queue, d);
    skewing s = skewing_of(d->N, 1);
    int block = ferry_tuned(queue, TUNED_AS("adi"), &adi_block, d->N, 32);
    FERRY_TRY(skew(queue, s, d->X, d->skewed_x));
    FERRY_TRY(skew(queue, s, d->A, d->skewed_a));
    FERRY_TRY(skew(queue, s, d->B, d->skewed_b));
    for (pipeline p = start_pipeline(device, s, d->TSTEPS, block, 0); p.steps; next_beat(&p))
        FERRY_TRY(TYPED(adi_stages)(queue, ferry_teams(p.stages, FERRY_AUTO), s, p, d->skewed_a,
                                    d->skewed_x, d->skewed_b, d->carries));
    FERRY_TRY(unskew(queue, s, d->skewed_x, d->X));
    return unskew(queue, s, d->skewed_b, d->B);
}

/* B's rounding errors add up over the steps, and each step divides X by B again. */
UNTIMED double adi_leeway(const void *data)
{
    const adi_data *d = data;
    return 1 + (double)d->TSTEPS * (double)d->TSTEPS / 64;
}

#define DATA adi_data
const benchmark TYPED(adi) = {
    IDENTITY("adi"),
    .sizes = {SIZE(TSTEPS, {2, 10, 50, 50, 100}, ALWAYS(1)),
              SIZE(N, {32, 500, 1024, 2000, 4000}, DOUBLING(256))},
    .blocks = {ARRAY(X, UPDATED, "N N"), ARRAY(A, INPUT, "N N"), ARRAY(B, UPDATED, "N N")},
    .stock_defect = "it is unstable",
    .cost = adi_cost,
    .stock = adi_stock,
    .condition = adi_condition,
    .reference = adi_reference,
    .naive = {.launch = adi_naive},
    .tuned = {.launch = adi_tuned, .plan = adi_plan},
    .leeway = adi_leeway,
};
#undef DATA
#endif
