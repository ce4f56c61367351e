/* Not the BLAS operation, but a recurrence in place: in row-major order, B[i][j] gains alpha times
 * the sum over k < i of A[i][k] B[j][k]. */
#include "workloads/polybench/blocks/product.h"
#include "workloads/polybench/blocks/serial_rows.h"

FERRY_KERNEL(TYPED(trmm_row), (ferry_index, n), (ferry_index, i), (ferry_index, left_out),
             (real, alpha), (FERRY_IN(real), a), (FERRY_INOUT(real), b))
{
    FERRY_FOR(j) {
        if (j == left_out)
            continue;
        real sum = 0;
        for (ferry_index k = 0; k < i; k++)
            sum += a[i * n + k] * b[j * n + k];
        b[i * n + j] += alpha * sum;
    }
}

FERRY_KERNEL(TYPED(trmm_operands), (ferry_index, n), (real, alpha), (FERRY_IN(real), a),
             (FERRY_IN(real), b), (FERRY_OUT(real), factors), (FERRY_OUT(real), upper))
{
    FERRY_FOR(i, k) {
        factors[i * n + k] = k < i ? alpha * a[i * n + k] : 0;
        upper[i * n + k] = b[i * n + k];
    }
}

FERRY_KERNEL(TYPED(trmm_restore), (ferry_index, n), (FERRY_IN(real), upper), (FERRY_OUT(real), b))
{
    FERRY_FOR(i, j) {
        if (j > i)
            b[i * n + j] = upper[i * n + j];
    }
}

enum { TRMM_LEAF = 32, TRMM_PITCH = TRMM_LEAF + 1 };

/* The recurrence in a small square, a column at a time: its diagonal element, and then the rest. */
FERRY_KERNEL(TYPED(trmm_leaf), (int, side), (ferry_index, n), (FERRY_IN(real), factors),
             (FERRY_INOUT(real), b))
{
    FERRY_SCRATCH(real, weights, TRMM_LEAF * TRMM_PITCH);
    FERRY_SCRATCH(real, square, TRMM_LEAF * TRMM_PITCH);
    FERRY_TEAMS(team) {
        FERRY_TEAM_FOR_2D(i, 0, side, j, 0, side) {
            weights[i * TRMM_PITCH + j] = factors[i * n + j];
            square[i * TRMM_PITCH + j] = b[i * n + j];
        }
        for (int step = 0; step < 2 * side; step++) {
            int j = step / 2;
            FERRY_TEAM_FOR(i, j + step % 2, step % 2 ? side : j + 1) {
                real sum = 0;
                for (int k = 0; k < i; k++)
                    sum += weights[i * TRMM_PITCH + k] * square[j * TRMM_PITCH + k];
                square[i * TRMM_PITCH + j] += sum;
            }
        }
        FERRY_TEAM_FOR_2D(i, 0, side, j, 0, side)
            b[i * n + j] = square[i * TRMM_PITCH + j];
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index NI;
    real alpha, *A, *B;
    real *factors, *upper;
} trmm_data;

UNTIMED cost trmm_cost(const double *sizes)
{
    double n = sizes[0];
    return (cost){n * n * n, 2.5 * n * n};
}

UNTIMED void trmm_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    trmm_data *d = data;
    fill_bilinear(d->A, d->NI, d->NI, 0, 0, 0, d->NI);
    fill_bilinear(d->B, d->NI, d->NI, 0, 0, 0, d->NI);
}

UNTIMED void trmm_condition(void *data)
{
    trmm_data *d = data;
    rescale(d->A, d->NI * d->NI, 0, d->NI, 0);
}

static void trmm_reference(const void *data)
{
    const trmm_data *d = data;
    ferry_index n = d->NI;
    for (ferry_index i = 1; i < n; i++)
        for (ferry_index j = 0; j < n; j++)
            d->B[i * n + j] += d->alpha * serial_dot(i, d->A + i * n, d->B + j * n);
}

static ferry_status trmm_naive(ferry_queue *queue, const void *data)
{
    const trmm_data *d = data;
    ferry_index n = d->NI;
    for (ferry_index i = 1; i < n; i++) {
        /* The diagonal element reads its own row, so it goes last. */
        FERRY_TRY(TYPED(trmm_row)(queue, ferry_range(n), n, i, i, d->alpha, d->A, d->B));
        FERRY_TRY(TYPED(trmm_row)(queue, ferry_bounds(i, i + 1), n, i, -1, d->alpha, d->A, d->B));
    }
    return FERRY_OK;
}

UNTIMED void trmm_plan_tuned(workspace *space, void *data)
{
    trmm_data *d = data;
    RESERVE(space, d->factors, d->NI * d->NI);
    RESERVE(space, d->upper, d->NI * d->NI);
}

/* Rows `top` on of `to` gain terms `first` to `last`, in the columns from `left` on. */
static ferry_status trmm_terms(ferry_queue *queue, const trmm_data *d, real *to, ferry_index top,
                               ferry_index rows, ferry_index left, ferry_index cols,
                               ferry_index first, ferry_index last)
{
    ferry_index n = d->NI;
    return real_gemm(queue, FERRY_NO_TRANSPOSE, FERRY_TRANSPOSE, rows, cols, last - first, 1,
                     d->factors + top * n + first, n, d->B + left * n + first, n, 1,
                     to + top * n + left, n);
}

/* Finishes a square on the diagonal, whose lower triangle has all terms before `first`. Products
 * spoil what is above the diagonal, so each row gets that back when its turn comes. */
static ferry_status trmm_square(ferry_queue *queue, const trmm_data *d, ferry_index first,
                                ferry_index last)
{
    if (last - first <= TRMM_LEAF) {
        ferry_shape one_team =
            ferry_with_scratch(ferry_teams(1, FERRY_AUTO), bytes_of(2 * TRMM_LEAF * TRMM_PITCH));
        ferry_index n = d->NI, corner = first * (n + 1);
        FERRY_TRY(
            TYPED(trmm_restore)(queue, ferry_bounds(first, last, first, n), n, d->upper, d->B));
        return TYPED(trmm_leaf)(queue, one_team, (int)(last - first), n, d->factors + corner,
                                d->B + corner);
    }
    ferry_index half = divide_up(last - first, 2 * TRMM_LEAF) * TRMM_LEAF, middle = first + half;
    ferry_index rest = last - middle;
    FERRY_TRY(trmm_square(queue, d, first, middle));
    FERRY_TRY(trmm_terms(queue, d, d->B, middle, rest, first, half, first, last));
    FERRY_TRY(trmm_terms(queue, d, d->B, middle, rest, middle, rest, first, middle));
    return trmm_square(queue, d, middle, last);
}

/* Above the diagonal only the input is read, so that is one triangle of a product. */
static ferry_status trmm_tuned(ferry_queue *queue, const void *data)
{
    const trmm_data *d = data;
    ferry_index n = d->NI, height = band_width(queue, n);
    FERRY_TRY(TYPED(trmm_operands)(queue, ferry_range(n, n), n, d->alpha, d->A, d->B, d->factors,
                                   d->upper));
    for (ferry_index top = 0; top < n; top += height) {
        ferry_index rows = lesser(height, n - top);
        FERRY_TRY(trmm_terms(queue, d, d->upper, top, rows, top, n - top, 0, top + rows));
    }
    return trmm_square(queue, d, 0, n);
}

static balance trmm_equation(const void *before, const void *after, ferry_index i, ferry_index j)
{
    const trmm_data *d = before, *got = after;
    ferry_index n = d->NI;
    const real *row = (j <= i ? got->B : d->B) + j * n;
    balance b = {0, 0};
    add_term(&b, -got->B[i * n + j]);
    add_term(&b, d->B[i * n + j]);
    for (ferry_index k = 0; k < i; k++)
        add_term(&b, (double)d->alpha * d->A[i * n + k] * row[k]);
    return b;
}

UNTIMED ferry_status trmm_check(const void *before, const void *after, double tolerance)
{
    const trmm_data *d = before;
    return sample_equations("B", d->NI, d->NI, trmm_equation, before, after, tolerance);
}

#define DATA trmm_data
const benchmark TYPED(trmm) = {
    IDENTITY("trmm"),
    .sizes = {SIZE(NI, MATRIX_SIZES)},
    .blocks = {SCALAR(alpha, 1.5, 32412), ARRAY(A, INPUT, "NI NI"), ARRAY(B, UPDATED, "NI NI")},
    .stock_defect = "it overflows",
    .quick = {"sampled residuals", trmm_check},
    .cost = trmm_cost,
    .stock = trmm_stock,
    .condition = trmm_condition,
    .reference = trmm_reference,
    .naive = {.launch = trmm_naive},
    .tuned = {.launch = trmm_tuned, .plan = trmm_plan_tuned},
};
#undef DATA
#endif
