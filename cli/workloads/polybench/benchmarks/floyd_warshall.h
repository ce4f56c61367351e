/* Shortest paths: for each k in turn, path[i][j] becomes at most path[i][k] + path[k][j]. */
#include "workloads/polybench/blocks/min_plus.h"

/* Without negative cycles, row and column k get no shorter, so nothing stores to them. */
FERRY_KERNEL(TYPED(floyd_step), (ferry_index, n), (ferry_index, k), (FERRY_INOUT(real), path))
{
    FERRY_TEAMS(i) {
        real to_k = path[i * n + k];
        FERRY_TEAM_FOR(j, 0, n) {
            real through = to_k + path[k * n + j];
            if (through < path[i * n + j])
                path[i * n + j] = through;
        }
    }
}

/* Every step for one block of nodes among themselves, from one copy in scratch to the other. */
FERRY_KERNEL(TYPED(floyd_close_block), (ferry_index, n), (int, nodes), (FERRY_INOUT(real), corner))
{
    int count = nodes * nodes;
    FERRY_SCRATCH(real, copies, 2 * count);
    FERRY_TEAMS(team) {
        FERRY_TEAM_FOR_2D(i, 0, nodes, j, 0, nodes)
            copies[i * nodes + j] = corner[i * n + j];
        for (int k = 0; k < nodes; k++) {
            FERRY_LOCAL real *from = copies + k % 2 * count, *to = copies + (k + 1) % 2 * count;
            FERRY_TEAM_FOR_2D(i, 0, nodes, j, 0, nodes)
                to[i * nodes + j] =
                    shorter(from[i * nodes + k] + from[k * nodes + j], from[i * nodes + j]);
        }
        FERRY_TEAM_FOR_2D(i, 0, nodes, j, 0, nodes)
            corner[i * n + j] = copies[nodes % 2 * count + i * nodes + j];
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index N;
    real *path;
    packed_legs legs;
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
        FERRY_TRY(TYPED(floyd_step)(queue, ferry_teams(d->N, FERRY_AUTO), d->N, k, d->path));
    return FERRY_OK;
}

enum { FLOYD_LARGEST_BLOCK = 64 };
FERRY_TUNABLE(floyd_block, 8, 16, 32, FLOYD_LARGEST_BLOCK);

UNTIMED void floyd_plan_tuned(workspace *space, void *data)
{
    floyd_data *d = data;
    reserve_legs(space, &d->legs, d->N, FLOYD_LARGEST_BLOCK);
}

/* For each block of nodes: the paths among them, then those that start there, then all. */
static ferry_status floyd_tuned(ferry_queue *queue, const void *data)
{
    const floyd_data *d = data;
    ferry_index n = d->N;
    int block = ferry_tuned(queue, TUNED_AS("floyd-warshall"), &floyd_block, n, 32);
    for (ferry_index first = 0; first < n; first += block) {
        int nodes = (int)lesser(block, n - first);
        ferry_shape team =
            ferry_with_scratch(ferry_teams(1, FERRY_AUTO), bytes_of(2 * nodes * nodes));
        FERRY_TRY(TYPED(floyd_close_block)(queue, team, n, nodes, d->path + first * n + first));
        FERRY_TRY(relax_through(queue, d->legs, n, d->path, first, nodes, first, first + nodes));
        FERRY_TRY(relax_through(queue, d->legs, n, d->path, first, nodes, 0, n));
    }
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
    .tuned = {.launch = floyd_tuned, .plan = floyd_plan_tuned},
};
#undef DATA
#endif
