/* All values are small whole numbers, so that sums and products are exact in any order. */
#include "scenarios.h"

#include <ferry/cg.h>
#include <ferry/gather.h>
#include <ferry/gemm.h>
#include <ferry/scan.h>
#include <ferry/sparse.h>

#include <math.h>

enum { COUNT = 300, SIDE = 5, ROWS = 40 };

static void play_scans(const fixture *on)
{
    double values[COUNT], sums[COUNT], total = 0, *out;
    for (int i = 0; i < COUNT; i++) {
        values[i] = i;
        sums[i] = i * (i + 1) * 0.5;
    }
    double *in = upload(on, values, sizeof values);
    STEP(FERRY_NEW(on->queue, &out, COUNT));
    STEP(ferry_scan_f64(on->queue, FERRY_INCLUSIVE, COUNT, in, out, &total));
    EXPECT(total == sums[COUNT - 1]);
    expect_and_free(on, out, sums, sizeof sums);
    LAST_STEP(ferry_free(on->queue, in));
}

static void play_gathers(const fixture *on)
{
    static const int32_t places[] = {2, 0, 1};
    static const float values[] = {5, 6, 7}, gathered[] = {7, 5, 6};
    int32_t *entries = upload(on, places, sizeof places);
    float *in = upload(on, values, sizeof values), *out, *back;
    ferry_indices indices = ferry_indices_i32(entries, 3, 3);
    STEP(FERRY_NEW(on->queue, &out, 3));
    STEP(FERRY_NEW(on->queue, &back, 3));
    STEP(ferry_gather_f32(on->queue, indices, in, out));
    STEP(ferry_scatter_f32(on->queue, FERRY_SCATTER_STORE, indices, out, back));
    expect_and_free(on, out, gathered, sizeof gathered);
    expect_and_free(on, back, values, sizeof values);
    LAST_STEP(ferry_free(on->queue, in));
    LAST_STEP(ferry_free(on->queue, entries));
}

static void play_dense_product(const fixture *on)
{
    double values[SIDE * SIDE], square[SIDE * SIDE] = {0}, *c;
    for (int i = 0; i < SIDE * SIDE; i++)
        values[i] = i % 7;
    for (int i = 0; i < SIDE * SIDE; i++)
        for (int k = 0; k < SIDE; k++)
            square[i] += values[i / SIDE * SIDE + k] * values[k * SIDE + i % SIDE];
    double *a = upload(on, values, sizeof values);
    STEP(FERRY_NEW(on->queue, &c, SIDE * SIDE));
    STEP(ferry_gemm_f64(on->queue, FERRY_NO_TRANSPOSE, FERRY_NO_TRANSPOSE, SIDE, SIDE, SIDE, 1, a,
                        SIDE, a, SIDE, 0, c, SIDE));
    expect_and_free(on, c, square, sizeof square);
    LAST_STEP(ferry_free(on->queue, a));
}

/* Row i has the first i columns, so there are empty, short and long rows. */
static void multiply(const fixture *on, ferry_operation operation)
{
    int32_t offsets[ROWS + 1] = {0}, columns[ROWS * ROWS];
    double values[ROWS * ROWS], doubled[ROWS * ROWS], vector[ROWS], product[ROWS] = {0}, *y;
    for (int i = 0, entry = 0; i < ROWS; offsets[++i] = entry) {
        vector[i] = i % 3;
        for (int j = 0; j < i; j++, entry++) {
            columns[entry] = j;
            values[entry] = entry % 5;
            doubled[entry] = 2 * values[entry];
            product[operation ? j : i] += doubled[entry] * vector[operation ? i : j];
        }
    }
    ferry_csr matrix = {ROWS, ROWS, offsets[ROWS], FERRY_I32, FERRY_F64, offsets, columns, values};
    ferry_spmv_options options = {.operation = operation, .strategy = on->detail};
    ferry_spmv_plan *plan;
    STEP(ferry_spmv_plan_create(on->queue, &matrix, &options, &plan));
    double *x = upload(on, vector, sizeof vector);
    STEP(FERRY_NEW(on->queue, &y, ROWS));
    STEP(ferry_spmv_f64(plan, 1, x, 0, y));
    STEP(ferry_spmv_refresh(plan, doubled));
    STEP(ferry_spmv_f64(plan, 1, x, 0, y));
    note("%s in %zu bytes", ferry_spmv_plan_report(plan)->description,
         ferry_spmv_plan_report(plan)->bytes);
    ferry_spmv_plan_destroy(plan);
    expect_and_free(on, y, product, sizeof product);
    LAST_STEP(ferry_free(on->queue, x));
}

static void play_sparse_product(const fixture *on)
{
    multiply(on, FERRY_NO_TRANSPOSE);
}

static void play_transposed_product(const fixture *on)
{
    multiply(on, FERRY_TRANSPOSE);
}

static void play_solver(const fixture *on)
{
    static const int32_t offsets[] = {0, 2, 4}, columns[] = {0, 1, 0, 1};
    static const double values[] = {2, 1, 1, 3}, right_side[] = {4, 7};
    ferry_csr matrix = {2, 2, 4, FERRY_I32, FERRY_F64, offsets, columns, values};
    ferry_spmv_plan *plan;
    ferry_cg *cg;
    const ferry_cg_report *report;
    double *b = upload(on, right_side, sizeof right_side), *x, found[2];
    STEP(FERRY_NEW(on->queue, &x, 2));
    STEP(ferry_spmv_plan_create(on->queue, &matrix, NULL, &plan));
    STEP(ferry_cg_create(plan, &(ferry_cg_options){.preconditioner = FERRY_CG_JACOBI}, &cg));
    STEP(ferry_cg_solve_f64(cg, b, x, 1e-12, 10, &report));
    EXPECT(report->solved);
    note("%s", report->description);
    STEP(ferry_copy(on->queue, found, x, sizeof found));
    EXPECT(fabs(found[0] - 1) + fabs(found[1] - 2) < 1e-10);
    ferry_cg_destroy(cg);
    ferry_spmv_plan_destroy(plan);
    LAST_STEP(ferry_free(on->queue, x));
    LAST_STEP(ferry_free(on->queue, b));
}

const scenario solver = {"conjugate gradients", play_solver, false},
               scans = {"scans", play_scans, false}, gathers = {"gathers", play_gathers, false},
               dense_product = {"a dense product", play_dense_product, false},
               sparse_product = {"a sparse product", play_sparse_product, false},
               transposed_product = {"a transposed product", play_transposed_product, false};
