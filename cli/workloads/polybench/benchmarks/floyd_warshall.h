/* Shortest paths: for each k in turn, path[i][j] becomes at most path[i][k] + path[k][j]. */
#include "workloads/polybench/typed.h"

/* Without negative cycles, row and column k get no shorter, so nothing stores to them. */
FERRY_KERNEL(TYPED(floyd_step), (ferry_index, n), (ferry_index, k), (FERRY_INOUT(real), path))
{
    FERRY_FOR(i, j) {
        real through = path[i * n + k] + path[k * n + j];
        if (through < path[i * n + j])
            path[i * n + j] = through;
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index N;
    real *path;
} floyd_data;

UNTIMED cost floyd_cost(const double *sizes)
{
    double n = sizes[0];
    return (cost){2 * n * n * n, 2 * n * n};
}

UNTIMED void floyd_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    floyd_data *d = data;
    fill_bilinear(d->path, d->N, d->N, 1, 1, 0, d->N);
}

UNTIMED void floyd_condition(void *data)
{
    floyd_data *d = data;
    for (ferry_index at = 0; at < d->N * d->N; at++)
        d->path[at] = 513 + 512 * d->path[at];
}

static void floyd_reference(const void *data)
{
    const floyd_data *d = data;
    ferry_index n = d->N;
    for (ferry_index k = 0; k < n; k++) {
        for (ferry_index i = 0; i < n; i++) {
            real *row = d->path + i * n, first_leg = row[k];
            for (ferry_index j = 0; j < n; j++) {
                real through = first_leg + d->path[k * n + j];
                row[j] = through < row[j] ? through : row[j];
            }
        }
    }
}

static ferry_status floyd_naive(ferry_queue *queue, const void *data)
{
    const floyd_data *d = data;
    for (ferry_index k = 0; k < d->N; k++)
        FERRY_TRY(TYPED(floyd_step)(queue, ferry_range(d->N, d->N), d->N, k, d->path));
    return FERRY_OK;
}

enum { FLOYD_SAMPLED_ROWS = 128 };

static ferry_index floyd_row_spacing(const floyd_data *d)
{
    return d->N > FLOYD_SAMPLED_ROWS ? d->N / FLOYD_SAMPLED_ROWS : 1;
}

/* One row by Bellman and Ford's method. */
static ferry_status floyd_check_row(const void *before, const void *after, double tolerance,
                                    ferry_index part)
{
    const floyd_data *d = before, *got = after;
    ferry_index n = d->N, spacing = floyd_row_spacing(d);
    ferry_index i = (part * spacing + sample_below(spacing, part)) % n;
    double *best;
    FERRY_TRY(allocate_zeros(&best, 2 * n, sizeof *best));
    double *followed = best + n;
    for (ferry_index j = 0; j < n; j++) {
        best[j] = d->path[i * n + j];
        followed[j] = INFINITY;
    }
    bool is_settled = false;
    for (ferry_index round = 0; round < n && !is_settled; round++) {
        is_settled = true;
        for (ferry_index k = 0; k < n; k++) {
            if (best[k] == followed[k])
                continue;
            is_settled = false;
            double first_leg = followed[k] = best[k];
            for (ferry_index j = 0; j < n; j++) {
                double through = first_leg + d->path[k * n + j];
                best[j] = through < best[j] ? through : best[j];
            }
        }
    }
    double longest = 0;
    for (ferry_index j = 0; j < n; j++)
        longest = fmax(longest, fabs(best[j]));
    ferry_status status = FERRY_OK;
    for (ferry_index j = 0; j < n && status == FERRY_OK; j++)
        status = expect_near("path", i, j, got->path[i * n + j], best[j], tolerance * longest);
    free(best);
    return status;
}

UNTIMED ferry_status floyd_check(const void *before, const void *after, double tolerance)
{
    const floyd_data *d = before;
    ferry_index spacing = floyd_row_spacing(d);
    return check_parts((d->N + spacing - 1) / spacing, floyd_check_row, before, after, tolerance);
}

#define DATA floyd_data
const benchmark TYPED(floyd_warshall) = {
    IDENTITY("floyd-warshall"),
    .sizes = {SIZE(N, MATRIX_SIZES)},
    .blocks = {ARRAY(path, UPDATED, "N N")},
    .quick = {"sampled rows", floyd_check},
    .cost = floyd_cost,
    .stock = floyd_stock,
    .condition = floyd_condition,
    .reference = floyd_reference,
    .naive = {.launch = floyd_naive},
};
#undef DATA
#endif
