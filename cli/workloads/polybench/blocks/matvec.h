/* A x and A'w from one pass over A. */
#ifndef POLYBENCH_MATVEC_H
#define POLYBENCH_MATVEC_H

#include "workloads/polybench/blocks/column_sums.h"
#include "workloads/polybench/blocks/matvec_kernels.h"
#include "workloads/polybench/blocks/real_gemm.h"

#if FERRY_HOST_CODE
enum { MATVEC_IN_CACHE, MATVEC_IN_REGISTERS };
enum { FEWEST_MATVEC_LANES = 64, MOST_BANDS_PER_UNIT = 8, FEWEST_BAND_ROWS = 8 };
FERRY_TUNABLE(matvec_variant, MATVEC_IN_CACHE, MATVEC_IN_REGISTERS);
FERRY_TUNABLE(matvec_lanes, FEWEST_MATVEC_LANES, 128, 256, 512, 1024);
FERRY_TUNABLE(matvec_lanes_per_unit, 512, 1024, 1536, 2048, 4096);

/* A matrix's size, and the teams' parts of the last pass's results. */
typedef struct {
    ferry_index rows, cols;
    real *dots, *sums;
} matvec_work;

static ferry_index most_matvec_bands(const ferry_device *device, ferry_index rows)
{
    return lesser(divide_up(rows, FEWEST_BAND_ROWS),
                  (ferry_index)device->compute_units * MOST_BANDS_PER_UNIT);
}

UNTIMED void plan_matvec(workspace *space, matvec_work *work, ferry_index rows, ferry_index cols)
{
    *work = (matvec_work){.rows = rows, .cols = cols};
    RESERVE(space, work->dots, divide_up(cols, FEWEST_MATVEC_LANES * MATVEC_HELD) * rows);
    RESERVE(space, work->sums, most_matvec_bands(space->device, rows) * cols);
}

/* Equal strips no wider than `widest`, in bands that make at most about `teams` in all. */
static matvec_grid cut_matrix(const ferry_device *device, const matvec_work *work, int weighing,
                              ferry_index widest, ferry_index teams)
{
    ferry_index strips = divide_up(work->cols, widest);
    ferry_index bands = lesser(greater(teams / strips, 1), most_matvec_bands(device, work->rows));
    ferry_index strip_cols = lesser(divide_up(work->cols, strips * 32) * 32, widest);
    ferry_index band_rows = divide_up(work->rows, bands * FEWEST_BAND_ROWS) * FEWEST_BAND_ROWS;
    return (matvec_grid){
        work->rows, work->cols, band_rows, strip_cols, divide_up(work->cols, strip_cols), weighing};
}

static ferry_index bands_of(matvec_grid grid)
{
    return divide_up(grid.rows, grid.band_rows);
}

typedef struct {
    matvec_grid grid;
    int lanes; /* 0 for the kernel that uses the cache */
} matvec_pass;

static size_t matvec_scratch(int lanes)
{
    return bytes_of((ferry_index)lanes * (1 + MATVEC_HELD));
}

static matvec_pass choose_pass(ferry_queue *queue, const matvec_work *work, int weighing)
{
    const char *name =
        weighing == GIVEN_WEIGHTS ? TUNED_AS("both matvecs") : TUNED_AS("chained matvecs");
    const ferry_device *device = ferry_queue_device(queue);
    ferry_index size = work->rows * work->cols, units = device->compute_units;
    int usual = device->device_class == FERRY_CPU ? MATVEC_IN_CACHE : MATVEC_IN_REGISTERS;
    if (ferry_tuned(queue, name, &matvec_variant, size, usual) == MATVEC_IN_CACHE)
        return (matvec_pass){cut_matrix(device, work, weighing, work->cols, units), 0};

    int lanes =
        weighing == DOTS_AS_WEIGHTS ? 1024 : ferry_tuned(queue, name, &matvec_lanes, size, 128);
    /* In larger teams of AMD's wide groups, a row of doubles would spill. */
    int most = sizeof(real) == 8 && device->group_width > 32 ? 256 : 1024;
    while (lanes > FEWEST_MATVEC_LANES && (lanes > lesser(most, device->max_team_size) ||
                                           matvec_scratch(lanes) > device->max_scratch_bytes))
        lanes /= 2;
    ferry_index widest = (ferry_index)lanes * MATVEC_HELD;
    lanes =
        (int)divide_up(cut_matrix(device, work, weighing, widest, 1).strip_cols, 32 * MATVEC_HELD) *
        32;
    ferry_index per_unit = ferry_tuned(queue, name, &matvec_lanes_per_unit, size, 1024) / lanes;
    return (matvec_pass){cut_matrix(device, work, weighing, widest, units * greater(per_unit, 1)),
                         lanes};
}

static ferry_status run_pass(ferry_queue *queue, const matvec_work *work, matvec_pass pass,
                             const real *a, const real *x, const real *weights)
{
    ferry_index teams = bands_of(pass.grid) * pass.grid.strips;
    if (!pass.lanes)
        return TYPED(matvec_in_cache)(queue, ferry_teams(teams, FERRY_AUTO), pass.grid, a, x,
                                      weights, work->dots, work->sums);
    ferry_shape shape =
        ferry_with_scratch(ferry_teams(teams, pass.lanes), matvec_scratch(pass.lanes));
    return TYPED(matvec_in_registers)(queue, shape, pass.grid, a, x, weights, work->dots,
                                      work->sums);
}

/* y = A x + beta y, and z = A'w + beta z. */
static ferry_status both_matvecs(ferry_queue *queue, const matvec_work *work, const real *a,
                                 const real *x, const real *w, real beta, real *y, real *z)
{
    matvec_pass pass = choose_pass(queue, work, GIVEN_WEIGHTS);
    FERRY_TRY(run_pass(queue, work, pass, a, x, w));
    FERRY_TRY(
        sum_columns(queue, OF_ELEMENTS, pass.grid.strips, work->rows, 1, work->dots, beta, y));
    return sum_columns(queue, OF_ELEMENTS, bands_of(pass.grid), work->cols, 1, work->sums, beta, z);
}

/* z = A'(A x). Rows too long for a team take two passes, with A x in `between`. */
static ferry_status chained_matvecs(ferry_queue *queue, const matvec_work *work, const real *a,
                                    const real *x, real *between, real *z)
{
    matvec_pass pass = choose_pass(queue, work, DOTS_AS_WEIGHTS);
    if (pass.grid.strips > 1) {
        ferry_index m = work->rows, n = work->cols;
        FERRY_TRY(real_gemv(queue, FERRY_NO_TRANSPOSE, m, n, 1, a, n, x, 1, 0, between, 1));
        return real_gemv(queue, FERRY_TRANSPOSE, m, n, 1, a, n, between, 1, 0, z, 1);
    }
    FERRY_TRY(run_pass(queue, work, pass, a, x, NULL));
    return sum_columns(queue, OF_ELEMENTS, bands_of(pass.grid), work->cols, 1, work->sums, 0, z);
}
#endif

#endif
